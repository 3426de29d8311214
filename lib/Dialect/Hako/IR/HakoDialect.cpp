//===- HakoDialect.cpp - The dialect and its generated code ---------------===//

#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "joinir/Dialect/JoinIR/IR/ThreadsInterface.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::hako;

#include "joinir/Dialect/Hako/IR/HakoDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "joinir/Dialect/Hako/IR/HakoTypes.cpp.inc"

/// `: type`, which is left out for a tagged value.
static ParseResult parseFieldType(OpAsmParser &parser, Type &type) {
  type = TaggedType::get(parser.getContext());
  return failed(parser.parseOptionalColon()) ? success()
                                             : parser.parseType(type);
}

static void printFieldType(OpAsmPrinter &printer, Operation *, Type type) {
  if (!isa<TaggedType>(type))
    printer << " : " << type;
}

#define GET_OP_CLASSES
#include "joinir/Dialect/Hako/IR/HakoOps.cpp.inc"

namespace {
struct HakoInliner final : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
};
} // namespace

void HakoDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "joinir/Dialect/Hako/IR/HakoOps.cpp.inc"
      >();
  addTypes<StringType, TaggedType>();
  addInterfaces<HakoInliner, joinir::DialectThreadsInterface>();
}

Operation *HakoDialect::materializeConstant(OpBuilder &builder, Attribute value,
                                            Type type, Location loc) {
  if (auto text = dyn_cast<StringAttr>(value); text && isa<StringType>(type))
    return LiteralOp::create(builder, loc, text);
  return arith::ConstantOp::materialize(builder, value, type, loc);
}
