//===- FloatSemantics.cpp - Floating-point ops of arith and math ----------===//
// IEEE 754 arithmetic, rounding to nearest; fast-math flags change nothing.
//===----------------------------------------------------------------------===//

#include "BuiltinSemantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/APSInt.h"

using namespace mlir;
using namespace mlir::joinir;

using Float = const APFloat &;

static constexpr APFloat::roundingMode nearest = APFloat::rmNearestTiesToEven;

template <typename Op>
static void addBinary(Semantics &semantics, APFloat (*compute)(Float, Float)) {
  semantics.add([compute](Op op, Frame &frame) {
    return frame.give(op, compute(frame.get(op.getLhs()).getFloat(),
                                  frame.get(op.getRhs()).getFloat()));
  });
}

/// Gives `Op` the result `compute(operand, type of the result)`.
template <typename Op>
static void addUnary(Semantics &semantics,
                     RuntimeValue (*compute)(const RuntimeValue &, Type)) {
  semantics.add([compute](Op op, Frame &frame) {
    return frame.give(op, compute(frame.get(op->getOperand(0)), op.getType()));
  });
}

static RuntimeValue resize(const RuntimeValue &value, Type type) {
  APFloat result = value.getFloat();
  bool losesInfo = false;
  result.convert(cast<FloatType>(type).getFloatSemantics(), nearest,
                 &losesInfo);
  return result;
}

template <bool IsSigned>
static RuntimeValue fromInteger(const RuntimeValue &value, Type type) {
  APFloat result(cast<FloatType>(type).getFloatSemantics());
  result.convertFromAPInt(value.getInteger(), IsSigned, nearest);
  return result;
}

/// A number that the integer cannot hold gives poison.
template <bool IsSigned>
static RuntimeValue toInteger(const RuntimeValue &value, Type type) {
  APSInt result(getBitWidth(type), /*isUnsigned=*/!IsSigned);
  bool isExact = false;
  if (value.getFloat().convertToInteger(result, APFloat::rmTowardZero,
                                        &isExact) == APFloat::opInvalidOp)
    return RuntimeValue::poison();
  return APInt(result);
}

static Outcome runBitcast(arith::BitcastOp op, Frame &frame) {
  if (!op.getType().isIntOrFloat())
    return op.emitOpError("is known to the interpreter only for scalars");
  const RuntimeValue &value = frame.get(op.getIn());
  APInt bits = isa<FloatType>(op.getIn().getType())
                   ? value.getFloat().bitcastToAPInt()
                   : value.getInteger();
  if (auto type = dyn_cast<FloatType>(op.getType()))
    return frame.give(op, APFloat(type.getFloatSemantics(), bits));
  return frame.give(op, bits);
}

void mlir::joinir::populateFloatSemantics(Semantics &semantics) {
  addBinary<arith::AddFOp>(semantics, [](Float a, Float b) { return a + b; });
  addBinary<arith::SubFOp>(semantics, [](Float a, Float b) { return a - b; });
  addBinary<arith::MulFOp>(semantics, [](Float a, Float b) { return a * b; });
  addBinary<arith::DivFOp>(semantics, [](Float a, Float b) { return a / b; });
  addBinary<arith::RemFOp>(semantics, [](Float a, Float b) {
    APFloat remainder = a;
    remainder.mod(b);
    return remainder;
  });
  addBinary<arith::MaximumFOp>(semantics, llvm::maximum);
  addBinary<arith::MinimumFOp>(semantics, llvm::minimum);
  addBinary<arith::MaxNumFOp>(semantics, llvm::maxnum);
  addBinary<arith::MinNumFOp>(semantics, llvm::minnum);
  addUnary<arith::NegFOp>(semantics, [](const RuntimeValue &a, Type) {
    return RuntimeValue(-a.getFloat());
  });
  addUnary<math::AbsFOp>(semantics, [](const RuntimeValue &a, Type) {
    return RuntimeValue(llvm::abs(a.getFloat()));
  });

  semantics.add([](arith::CmpFOp op, Frame &frame) {
    return frame.give(op,
                      RuntimeValue::boolean(arith::applyCmpPredicate(
                          op.getPredicate(), frame.get(op.getLhs()).getFloat(),
                          frame.get(op.getRhs()).getFloat())));
  });

  addUnary<arith::ExtFOp>(semantics, resize);
  addUnary<arith::TruncFOp>(semantics, resize);
  addUnary<arith::SIToFPOp>(semantics, fromInteger<true>);
  addUnary<arith::UIToFPOp>(semantics, fromInteger<false>);
  addUnary<arith::FPToSIOp>(semantics, toInteger<true>);
  addUnary<arith::FPToUIOp>(semantics, toInteger<false>);
  semantics.add(runBitcast);
}
