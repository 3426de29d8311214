//===- JoinIRDialect.cpp - The dialect, its types and attributes ----------===//

#include "BufferFlow.h"
#include "Bytecode.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::joinir;

#include "joinir/Dialect/JoinIR/IR/JoinIRDialect.cpp.inc"
#include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "joinir/Dialect/JoinIR/IR/JoinIRTypes.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "joinir/Dialect/JoinIR/IR/JoinIRAttributes.cpp.inc"

namespace {
struct JoinIRInliner final : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  // Exits name their targets, so an op means the same wherever it is put.
  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
  bool isLegalToInline(Region *destination, Region *source, bool,
                       IRMapping &) const final {
    // A callee that branches, or never returns, would split the one block.
    return isControlFlow(destination->getParentOp()) && source->hasOneBlock() &&
           source->front().back().hasTrait<OpTrait::ReturnLike>();
  }
};
} // namespace

// Upstream's greedy rewrites merge blocks whose ops are equivalent but for
// their operands, and pass those as block arguments. A variable must not become
// one, and MLIR has no trait to say so. So no `get` or `set` is equivalent to
// another. The price is that `--cse` leaves reads of variables to SSA
// construction.
template <>
bool RegisteredOperationName::Model<GetOp>::compareProperties(
    OpaqueProperties, OpaqueProperties) {
  return false;
}
template <>
bool RegisteredOperationName::Model<SetOp>::compareProperties(
    OpaqueProperties, OpaqueProperties) {
  return false;
}

void JoinIRDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "joinir/Dialect/JoinIR/IR/JoinIROps.cpp.inc"
      >();
  addTypes<LabelType, VarType>();
  addAttributes<ByteSetAttr, PlanAttr>();
  addInterfaces<JoinIRBytecode, JoinIRInliner>();
  attachBufferFlow(*getContext());
}

Operation *JoinIRDialect::materializeConstant(OpBuilder &builder,
                                              Attribute value, Type type,
                                              Location loc) {
  return arith::ConstantOp::materialize(builder, value, type, loc);
}

Attribute ByteSetAttr::parse(AsmParser &parser, Type) {
  if (parser.parseLess())
    return {};
  bool negated = succeeded(parser.parseOptionalKeyword("not"));
  SMLoc loc = parser.getCurrentLocation();
  std::string text;
  if (parser.parseString(&text) || parser.parseGreater())
    return {};
  std::optional<ByteSet> set = ByteSet::parse(text);
  if (!set) {
    parser.emitError(loc, "a range in this byte set ends before it starts");
    return {};
  }
  return get(parser.getContext(), negated ? ~*set : *set);
}

void ByteSetAttr::print(AsmPrinter &printer) const {
  printer << '<';
  getValue().print(printer.getStream());
  printer << '>';
}
