//===- Dialect.h - C API for the joinir dialect -------------------*- C -*-===//
// Ops are built with `mlirOperationCreate`, as those of any dialect are.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_C_DIALECT_H
#define JOINIR_C_DIALECT_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(JoinIR, joinir);

// The dialect must be loaded before its types and attributes are made.

/// `!joinir.label`, the type of the first argument of a loop's or join's body.
MLIR_CAPI_EXPORTED MlirType mlirJoinIRLabelTypeGet(MlirContext context);
MLIR_CAPI_EXPORTED MlirTypeID mlirJoinIRLabelTypeGetTypeID(void);
MLIR_CAPI_EXPORTED bool mlirTypeIsAJoinIRLabel(MlirType type);

/// `!joinir.var<valueType>`, the type of a variable.
MLIR_CAPI_EXPORTED MlirType mlirJoinIRVarTypeGet(MlirType valueType);
MLIR_CAPI_EXPORTED MlirTypeID mlirJoinIRVarTypeGetTypeID(void);
MLIR_CAPI_EXPORTED bool mlirTypeIsAJoinIRVar(MlirType type);
MLIR_CAPI_EXPORTED MlirType mlirJoinIRVarTypeGetValueType(MlirType type);

/// `#joinir.bytes`, the set of the `count` bytes at `members`.
MLIR_CAPI_EXPORTED MlirAttribute mlirJoinIRByteSetAttrGet(
    MlirContext context, intptr_t count, const uint8_t *members);
MLIR_CAPI_EXPORTED MlirTypeID mlirJoinIRByteSetAttrGetTypeID(void);
MLIR_CAPI_EXPORTED bool mlirAttributeIsAJoinIRByteSet(MlirAttribute attribute);
MLIR_CAPI_EXPORTED bool mlirJoinIRByteSetAttrContains(MlirAttribute set,
                                                      uint8_t byte);

#ifdef __cplusplus
}
#endif

#endif // JOINIR_C_DIALECT_H
