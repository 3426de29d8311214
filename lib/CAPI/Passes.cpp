//===- Passes.cpp - C API for passes and pipelines ------------------------===//

#include "joinir-c/Passes.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Explain.h"
#include "joinir/Pipelines/Pipelines.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"

using namespace mlir;
using namespace mlir::joinir;

#include "joinir/Conversion/Passes.capi.cpp.inc"
#include "joinir/Dialect/JoinIR/Transforms/Passes.capi.cpp.inc"
#include "joinir/Pipelines/Passes.capi.cpp.inc"

void mlirJoinIRRegisterPasses() { registerPasses(); }

void mlirJoinIRAddToSCFPipeline(MlirOpPassManager manager) {
  buildToSCFPipeline(*unwrap(manager));
}

MlirLogicalResult mlirJoinIRAddToLLVMPipeline(MlirOpPassManager manager,
                                              MlirStringRef options,
                                              MlirStringCallback onError,
                                              void *userData) {
  mlir::detail::CallbackOstream errors(onError, userData);
  ToLLVMOptions parsed;
  if (failed(parsed.parseFromString(unwrap(options), errors)))
    return mlirLogicalResultFailure();
  buildToLLVMPipeline(*unwrap(manager), parsed);
  return mlirLogicalResultSuccess();
}
