//===- ToSCF.cpp - The joinir-to-scf pipeline -----------------------------===//

#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Pipelines.h"

using namespace mlir;

void joinir::buildToSCFPipeline(OpPassManager &pm) {
  pm.addPass(createInferCarriersPass());
  // This pass starts with the normal form.
  pm.addPass(
      createPromoteCarriersPass({/*strict=*/false, /*onlyIfCleaner=*/true}));
  pm.addPass(createConvertJoinIRToSCFPass());
}
