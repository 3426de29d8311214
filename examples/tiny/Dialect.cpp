//===- Dialect.cpp - What Tiny's ops mean ---------------------------------===//

#include "Tiny.h"
#include "joinir/Interpreter/Interpreter.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace tiny;
using joinir::Frame;
using joinir::Outcome;

#include "TinyDialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "TinyTypes.cpp.inc"
#define GET_OP_CLASSES
#include "TinyOps.cpp.inc"

// With these four, loops over a text become scans.
Value ByteOp::getBuffer() { return getText(); }
Value ByteOp::getPosition() { return getAt(); }
bool ByteOp::isImmutable() { return true; }
Value ByteOp::createView(OpBuilder &builder, Value text) {
  auto bytes = MemRefType::get({ShapedType::kDynamic}, getType());
  return ViewOp::create(builder, getLoc(), bytes, text);
}

static Outcome passOn(Operation *op, Frame &frame) {
  frame.forward(op->getOperands(), op->getResults());
  return Outcome::next();
}

namespace {
/// In the interpreter, a text is a memref.
struct TinySemantics : joinir::SemanticsInterface {
  using SemanticsInterface::SemanticsInterface;

  void populate(joinir::Semantics &semantics) const override {
    semantics.add([](SizeOp op, Frame &frame) {
      int64_t size = frame.get(op.getText()).getMemRef().sizes[0];
      frame.set(op, joinir::RuntimeValue::index(size));
      return Outcome::next();
    });
    semantics.add([](DropOp op, Frame &frame) {
      joinir::MemRef text = frame.get(op.getText()).getMemRef();
      int64_t count = std::min<uint64_t>(frame.get(op.getCount()).getIndex(),
                                         text.sizes[0]);
      text.origin += count;
      text.sizes[0] -= count;
      frame.set(op, text);
      return Outcome::next();
    });
    semantics.add([](ByteOp op, Frame &frame) -> Outcome {
      FailureOr<joinir::RuntimeValue> byte =
          frame.get(op.getText())
              .getMemRef()
              .load(op, op.getType(), frame.get(op.getAt()).getIndex());
      if (succeeded(byte))
        frame.set(op, *byte);
      return success(succeeded(byte));
    });
    semantics.add(WrapOp::getOperationName(), passOn);
    semantics.add(ViewOp::getOperationName(), passOn);
  }
};
} // namespace

void TinyDialect::initialize() {
  addTypes<TextType>();
  addOperations<ByteOp, DropOp, SizeOp, ViewOp, WrapOp>();
  addInterfaces<TinySemantics>();
}
