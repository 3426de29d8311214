//===- ToLLVM.cpp - The joinir-to-llvm pipeline ---------------------------===//

#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Pipelines.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"

using namespace mlir;

void joinir::buildToLLVMPipeline(OpPassManager &pm,
                                 const ToLLVMOptions &options) {
  if (options.optimize)
    pm.addPass(createInlineHelpersPass());
  if (options.via == Via::SCF)
    buildToSCFPipeline(pm);
  else
    pm.addPass(createConvertJoinIRToCFPass());
  pm.addPass(memref::createExpandStridedMetadataPass());
  pm.addPass(createLowerAffinePass());
  pm.addPass(createSCFToControlFlowPass());
  pm.addPass(createConvertToLLVMPass());
  pm.addPass(createReconcileUnrealizedCastsPass());
}
