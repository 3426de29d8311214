//===- IntegerSemantics.cpp - Integer ops of arith, index and math --------===//
// A broken promise (`nsw`, `nuw`, `exact`) or too large a shift gives poison.
// Division by zero or by poison, and signed division that overflows, are
// errors.
//===----------------------------------------------------------------------===//

#include "BuiltinSemantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::joinir;
namespace APIntOps = llvm::APIntOps;

using Int = const APInt &;

static bool promisesNoSignedWrap(Operation *op) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flags && flags.hasNoSignedWrap();
}

static bool promisesNoUnsignedWrap(Operation *op) {
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flags && flags.hasNoUnsignedWrap();
}

static bool promisesExactness(Operation *op) {
  return op->getInherentAttr("isExact").value_or(Attribute()) != nullptr;
}

/// Gives each of `Ops` the result `compute(op, lhs, rhs)`.
template <typename... Ops, typename Fn>
static void addBinary(Semantics &semantics, Fn compute) {
  Semantics::Handler handler = [compute](Operation *op, Frame &frame) {
    return frame.give(op, compute(op, frame.get(op->getOperand(0)).getInteger(),
                                  frame.get(op->getOperand(1)).getInteger()));
  };
  (semantics.add(Ops::getOperationName(), handler), ...);
}

/// Gives each of `Ops` the result `compute(op, operand, width of the result)`.
template <typename... Ops, typename Fn>
static void addUnary(Semantics &semantics, Fn compute) {
  Semantics::Handler handler = [compute](Operation *op, Frame &frame) {
    Value result = op->getResult(0);
    return frame.give(op, compute(op, frame.get(op->getOperand(0)).getInteger(),
                                  getBitWidth(result.getType())));
  };
  (semantics.add(Ops::getOperationName(), handler), ...);
}

using CheckedFn = APInt (APInt::*)(Int, bool &) const;

/// Arithmetic that wraps, unless the op promises that it does not.
static RuntimeValue wrap(Operation *op, Int lhs, Int rhs, CheckedFn asSigned,
                         CheckedFn asUnsigned) {
  bool signedWrap = false;
  bool unsignedWrap = false;
  APInt result = (lhs.*asSigned)(rhs, signedWrap);
  result = (lhs.*asUnsigned)(rhs, unsignedWrap);
  if ((signedWrap && promisesNoSignedWrap(op)) ||
      (unsignedWrap && promisesNoUnsignedWrap(op)))
    return RuntimeValue::poison();
  return result;
}

static void addArithmetic(Semantics &semantics) {
  addBinary<arith::AddIOp, index::AddOp>(
      semantics, [](Operation *op, Int a, Int b) {
        return wrap(op, a, b, &APInt::sadd_ov, &APInt::uadd_ov);
      });
  addBinary<arith::SubIOp, index::SubOp>(
      semantics, [](Operation *op, Int a, Int b) {
        return wrap(op, a, b, &APInt::ssub_ov, &APInt::usub_ov);
      });
  addBinary<arith::MulIOp, index::MulOp>(
      semantics, [](Operation *op, Int a, Int b) {
        return wrap(op, a, b, &APInt::smul_ov, &APInt::umul_ov);
      });
  addBinary<arith::MaxSIOp, index::MaxSOp>(
      semantics, [](Operation *, Int a, Int b) { return a.sgt(b) ? a : b; });
  addBinary<arith::MaxUIOp, index::MaxUOp>(
      semantics, [](Operation *, Int a, Int b) { return a.ugt(b) ? a : b; });
  addBinary<arith::MinSIOp, index::MinSOp>(
      semantics, [](Operation *, Int a, Int b) { return a.slt(b) ? a : b; });
  addBinary<arith::MinUIOp, index::MinUOp>(
      semantics, [](Operation *, Int a, Int b) { return a.ult(b) ? a : b; });
  addUnary<math::AbsIOp>(semantics,
                         [](Operation *, Int a, unsigned) { return a.abs(); });
}

/// Ops whose second result holds what does not fit in the first.
template <typename Op, typename Fn>
static void addExtended(Semantics &semantics, Fn compute) {
  semantics.add([compute](Op op, Frame &frame) {
    frame.setAll(op.getResults(), compute(frame.get(op.getLhs()).getInteger(),
                                          frame.get(op.getRhs()).getInteger()));
    return Outcome::next();
  });
}

static void addExtendedArithmetic(Semantics &semantics) {
  addExtended<arith::AddUIExtendedOp>(semantics, [](Int a, Int b) {
    return RuntimeValues{a + b, RuntimeValue::boolean((a + b).ult(a))};
  });
  addExtended<arith::MulSIExtendedOp>(semantics, [](Int a, Int b) {
    return RuntimeValues{a * b, APIntOps::mulhs(a, b)};
  });
  addExtended<arith::MulUIExtendedOp>(semantics, [](Int a, Int b) {
    return RuntimeValues{a * b, APIntOps::mulhu(a, b)};
  });
}

using DivideFn = APInt (*)(Int, Int);

static Outcome divide(Operation *op, Frame &frame, bool isSigned,
                      DivideFn compute) {
  FailureOr<RuntimeValue> divisor =
      frame.getDefined(op->getOperand(1), op, "divides by");
  if (failed(divisor))
    return failure();
  Int b = divisor->getInteger();
  if (b.isZero())
    return op->emitOpError("divides by zero");

  RuntimeValue result = RuntimeValue::poison();
  if (RuntimeValue dividend = frame.get(op->getOperand(0));
      !dividend.isPoison()) {
    Int a = dividend.getInteger();
    if (isSigned && a.isMinSignedValue() && b.isAllOnes())
      return op->emitOpError("overflows: it divides the least integer by -1");
    if (!promisesExactness(op) || (isSigned ? a.srem(b) : a.urem(b)).isZero())
      result = compute(a, b);
  }
  return frame.give(op, result);
}

template <typename... Ops>
static void addDivision(Semantics &semantics, bool isSigned, DivideFn compute) {
  (semantics.addPoisonAware([=](Ops op, Frame &frame) {
    return divide(op, frame, isSigned, compute);
  }),
   ...);
}

static void addDivisions(Semantics &semantics) {
  constexpr bool asSigned = true;
  constexpr bool asUnsigned = false;
  addDivision<arith::DivSIOp, index::DivSOp>(
      semantics, asSigned, [](Int a, Int b) { return a.sdiv(b); });
  addDivision<arith::DivUIOp, index::DivUOp>(
      semantics, asUnsigned, [](Int a, Int b) { return a.udiv(b); });
  addDivision<arith::RemSIOp, index::RemSOp>(
      semantics, asSigned, [](Int a, Int b) { return a.srem(b); });
  addDivision<arith::RemUIOp, index::RemUOp>(
      semantics, asUnsigned, [](Int a, Int b) { return a.urem(b); });
  addDivision<arith::CeilDivSIOp, index::CeilDivSOp>(
      semantics, asSigned, [](Int a, Int b) {
        return APIntOps::RoundingSDiv(a, b, APInt::Rounding::UP);
      });
  addDivision<arith::CeilDivUIOp, index::CeilDivUOp>(
      semantics, asUnsigned, [](Int a, Int b) {
        return APIntOps::RoundingUDiv(a, b, APInt::Rounding::UP);
      });
  addDivision<arith::FloorDivSIOp, index::FloorDivSOp>(
      semantics, asSigned, [](Int a, Int b) {
        return APIntOps::RoundingSDiv(a, b, APInt::Rounding::DOWN);
      });
}

static bool canShiftRight(Operation *op, Int value, Int amount) {
  return amount.ult(value.getBitWidth()) &&
         (!promisesExactness(op) || amount.ule(value.countr_zero()));
}

static void addBitOperations(Semantics &semantics) {
  addBinary<arith::AndIOp, index::AndOp>(
      semantics, [](Operation *, Int a, Int b) { return a & b; });
  addBinary<arith::OrIOp, index::OrOp>(
      semantics, [](Operation *, Int a, Int b) { return a | b; });
  addBinary<arith::XOrIOp, index::XOrOp>(
      semantics, [](Operation *, Int a, Int b) { return a ^ b; });
  addBinary<arith::ShLIOp, index::ShlOp>(
      semantics, [](Operation *op, Int a, Int b) {
        return b.ult(a.getBitWidth())
                   ? wrap(op, a, b, &APInt::sshl_ov, &APInt::ushl_ov)
                   : RuntimeValue::poison();
      });
  addBinary<arith::ShRSIOp, index::ShrSOp>(
      semantics, [](Operation *op, Int a, Int b) {
        return canShiftRight(op, a, b) ? a.ashr(b) : RuntimeValue::poison();
      });
  addBinary<arith::ShRUIOp, index::ShrUOp>(
      semantics, [](Operation *op, Int a, Int b) {
        return canShiftRight(op, a, b) ? a.lshr(b) : RuntimeValue::poison();
      });
  addUnary<math::CountLeadingZerosOp>(semantics,
                                      [](Operation *, Int a, unsigned width) {
                                        return APInt(width, a.countl_zero());
                                      });
  addUnary<math::CountTrailingZerosOp>(semantics,
                                       [](Operation *, Int a, unsigned width) {
                                         return APInt(width, a.countr_zero());
                                       });
  addUnary<math::CtPopOp>(semantics, [](Operation *, Int a, unsigned width) {
    return APInt(width, a.popcount());
  });
}

static void addComparisons(Semantics &semantics) {
  addBinary<arith::CmpIOp>(semantics, [](Operation *op, Int a, Int b) {
    return RuntimeValue::boolean(
        arith::applyCmpPredicate(cast<arith::CmpIOp>(op).getPredicate(), a, b));
  });
  addBinary<index::CmpOp>(semantics, [](Operation *op, Int a, Int b) {
    // The two dialects spell their predicates alike.
    StringRef name = index::stringifyEnum(cast<index::CmpOp>(op).getPred());
    std::optional<arith::CmpIPredicate> predicate =
        arith::symbolizeCmpIPredicate(name);
    return RuntimeValue::boolean(predicate &&
                                 arith::applyCmpPredicate(*predicate, a, b));
  });
}

/// Casts from and to `index` may change the width of a memref's elements too,
/// which no lowering implements.
template <typename... Ops>
static void addIndexCast(Semantics &semantics, bool isSigned) {
  Semantics::Handler handler = [=](Operation *op, Frame &frame) -> Outcome {
    Value result = op->getResult(0);
    if (!result.getType().isIntOrIndex())
      return op->emitOpError("is known to the interpreter only for scalars");
    Int a = frame.get(op->getOperand(0)).getInteger();
    unsigned width = getBitWidth(result.getType());
    return frame.give(op,
                      isSigned ? a.sextOrTrunc(width) : a.zextOrTrunc(width));
  };
  (semantics.add(Ops::getOperationName(), handler), ...);
}

static void addCasts(Semantics &semantics) {
  addIndexCast<arith::IndexCastOp, index::CastSOp>(semantics, true);
  addIndexCast<arith::IndexCastUIOp, index::CastUOp>(semantics, false);
  addUnary<arith::ExtSIOp>(semantics, [](Operation *, Int a, unsigned width) {
    return a.sext(width);
  });
  addUnary<arith::ExtUIOp>(semantics, [](Operation *, Int a, unsigned width) {
    return a.zext(width);
  });
  addUnary<arith::TruncIOp>(
      semantics, [](Operation *op, Int a, unsigned width) {
        bool broken = (promisesNoSignedWrap(op) && !a.isSignedIntN(width)) ||
                      (promisesNoUnsignedWrap(op) && !a.isIntN(width));
        return broken ? RuntimeValue::poison() : a.trunc(width);
      });
  semantics.add([](index::SizeOfOp op, Frame &frame) {
    return frame.give(op, RuntimeValue::index(getBitWidth(op.getType())));
  });
}

void mlir::joinir::populateIntegerSemantics(Semantics &semantics) {
  addArithmetic(semantics);
  addExtendedArithmetic(semantics);
  addDivisions(semantics);
  addBitOperations(semantics);
  addComparisons(semantics);
  addCasts(semantics);
}
