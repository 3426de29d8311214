//===- JoinIROps.cpp - Generated op definitions, and source names ---------===//

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

#include "joinir/Support/Operations.h"

using namespace mlir;
using namespace mlir::joinir;

StringRef mlir::joinir::getSourceName(Value value) {
  auto named = dyn_cast<NameLoc>(withoutCallers(value.getLoc()));
  return named ? named.getName().getValue() : StringRef();
}

Location mlir::joinir::withSourceName(Location loc, StringRef name) {
  return NameLoc::get(StringAttr::get(loc.getContext(), name),
                      withoutSourceName(loc));
}

Location mlir::joinir::withoutSourceName(Location loc) {
  auto named = dyn_cast<NameLoc>(loc);
  return named ? named.getChildLoc() : loc;
}

/// Spells a variable's type as the type of its value.
static ParseResult parseValueType(OpAsmParser &parser, Type &varType) {
  Type valueType;
  if (parser.parseType(valueType))
    return failure();
  varType = VarType::get(valueType);
  return success();
}

static void printValueType(OpAsmPrinter &printer, Operation *, Type varType) {
  printer << cast<VarType>(varType).getValueType();
}

#define GET_OP_CLASSES
#include "joinir/Dialect/JoinIR/IR/JoinIROps.cpp.inc"
