//===- Passes.h - C API for passes and pipelines ------------------*- C -*-===//

#ifndef JOINIR_C_PASSES_H
#define JOINIR_C_PASSES_H

#include "mlir-c/Pass.h"

// A function that creates each pass, such as
// `mlirCreateJoinIRTransformsInferCarriersPass`, and one that registers it.
#include "joinir/Conversion/Passes.capi.h.inc"
#include "joinir/Dialect/JoinIR/Transforms/Passes.capi.h.inc"
#include "joinir/Pipelines/Passes.capi.h.inc"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes all of JoinIR's passes and pipelines known to `mlirParsePassPipeline`.
/// It may be called again.
MLIR_CAPI_EXPORTED void mlirJoinIRRegisterPasses(void);

/// Adds `--joinir-to-scf` to a pass manager on modules.
MLIR_CAPI_EXPORTED void mlirJoinIRAddToSCFPipeline(MlirOpPassManager manager);

/// Adds `--joinir-to-llvm` to a pass manager on modules, whose context must
/// have upstream's dialects from `mlirRegisterAllDialects`. `options` is text
/// such as "cpu=native via=scf", or empty. If it is wrong, `onError` gets a
/// message and nothing is added.
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirJoinIRAddToLLVMPipeline(MlirOpPassManager manager, MlirStringRef options,
                            MlirStringCallback onError, void *userData);

#ifdef __cplusplus
}
#endif

#endif // JOINIR_C_PASSES_H
