//===- ToSCF.cpp - The joinir-to-scf pipeline -----------------------------===//

#include "joinir/Conversion/Passes.h"
#include "joinir/Pipelines/Pipelines.h"

using namespace mlir;

void joinir::buildToSCFPipeline(OpPassManager &pm) {
  pm.addPass(createConvertJoinIRToSCFPass());
}
