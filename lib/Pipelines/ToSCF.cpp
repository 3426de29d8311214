//===- ToSCF.cpp - The joinir-to-scf pipeline -----------------------------===//

#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Pipelines.h"

using namespace mlir;

void joinir::buildToSCFPipeline(OpPassManager &pm) {
  buildToSCFPipeline(pm, ToSCFOptions());
}

void joinir::buildToSCFPipeline(OpPassManager &pm,
                                const ToSCFOptions &options) {
  pm.addPass(createInferCarriersPass());
  // Promotion starts with the normal form too, but hides a loop's counter.
  pm.addPass(options.earlyExit == EarlyExit::For
                 ? createCanonicalizeLoopsPass()
                 : createPromoteCarriersPass(
                       {/*strict=*/false, /*onlyIfCleaner=*/true}));
  pm.addPass(createConvertJoinIRToSCFPass({options.earlyExit}));
}
