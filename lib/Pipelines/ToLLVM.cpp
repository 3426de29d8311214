//===- ToLLVM.cpp - The joinir-to-llvm pipeline ---------------------------===//

#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Pipelines.h"

using namespace mlir;

void joinir::buildToLLVMPipeline(OpPassManager &pm,
                                 const ToLLVMOptions &options) {
  pm.addPass(createSetTargetPass({options.cpu, options.triple}));
  if (options.optimize)
    addScanFormationPasses(pm);
  else
    pm.addPass(createInferCarriersPass());
  // This pass starts by planning the scans.
  pm.addPass(createConvertJoinIRToVectorPass());
  if (options.via == Via::SCF)
    pm.addPass(createConvertJoinIRToSCFPass());
  else
    pm.addPass(createConvertJoinIRToCFPass());
  pm.addPass(createConvertUpstreamToLLVMPass());
}
