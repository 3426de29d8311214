//===- Explain.h - C API for explaining loops ---------------------*- C -*-===//

#ifndef JOINIR_C_EXPLAIN_H
#define JOINIR_C_EXPLAIN_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum MlirJoinIRExplainFormat {
  MlirJoinIRExplainText,
  MlirJoinIRExplainJSON,
} MlirJoinIRExplainFormat;

/// Sends the report of `--joinir-explain` to `callback`, in pieces. `module`
/// does not change. If it does not verify, this fails with a diagnostic.
/// `cpu` and `triple` are those of `--joinir-to-llvm`, or empty.
MLIR_CAPI_EXPORTED MlirLogicalResult mlirJoinIRExplainLoops(
    MlirModule module, MlirJoinIRExplainFormat format, MlirStringRef cpu,
    MlirStringRef triple, MlirStringCallback callback, void *userData);

#ifdef __cplusplus
}
#endif

#endif // JOINIR_C_EXPLAIN_H
