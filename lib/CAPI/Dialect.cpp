//===- Dialect.cpp - C API for the joinir dialect -------------------------===//

#include "joinir-c/Dialect.h"
#include "joinir/Dialect/JoinIR/IR/JoinIRDialect.h"
#include "mlir/CAPI/Registration.h"

using namespace mlir;
using namespace mlir::joinir;

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(JoinIR, joinir, JoinIRDialect)

MlirType mlirJoinIRLabelTypeGet(MlirContext context) {
  return wrap(LabelType::get(unwrap(context)));
}

MlirTypeID mlirJoinIRLabelTypeGetTypeID() {
  return wrap(LabelType::getTypeID());
}

bool mlirTypeIsAJoinIRLabel(MlirType type) {
  return isa<LabelType>(unwrap(type));
}

MlirType mlirJoinIRVarTypeGet(MlirType valueType) {
  return wrap(VarType::get(unwrap(valueType)));
}

MlirTypeID mlirJoinIRVarTypeGetTypeID() { return wrap(VarType::getTypeID()); }

bool mlirTypeIsAJoinIRVar(MlirType type) { return isa<VarType>(unwrap(type)); }

MlirType mlirJoinIRVarTypeGetValueType(MlirType type) {
  return wrap(cast<VarType>(unwrap(type)).getValueType());
}

MlirAttribute mlirJoinIRByteSetAttrGet(MlirContext context, intptr_t count,
                                       const uint8_t *members) {
  ByteSet set;
  for (uint8_t byte : ArrayRef(members, count))
    set.insert(byte);
  return wrap(ByteSetAttr::get(unwrap(context), set));
}

MlirTypeID mlirJoinIRByteSetAttrGetTypeID() {
  return wrap(ByteSetAttr::getTypeID());
}

bool mlirAttributeIsAJoinIRByteSet(MlirAttribute attribute) {
  return isa<ByteSetAttr>(unwrap(attribute));
}

bool mlirJoinIRByteSetAttrContains(MlirAttribute set, uint8_t byte) {
  return cast<ByteSetAttr>(unwrap(set)).getValue().contains(byte);
}
