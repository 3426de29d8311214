//===- IntegerOps.h - One view of integer arithmetic ------------*- C++ -*-===//
// `arith`, `index` and `llvm` spell the same integer operations differently.
// Analyses read them through this view, and so work on all three.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_ANALYSIS_INTEGEROPS_H
#define JOINIR_ANALYSIS_INTEGEROPS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

#include <optional>

namespace mlir::joinir {

enum class Opcode : uint8_t {
  Add,
  Sub,
  Mul,
  DivS,
  DivU,
  RemS,
  RemU,
  And,
  Or,
  Xor,
  Shl,
  ShrS,
  ShrU,
  MinS,
  MinU,
  MaxS,
  MaxU,
  /// Changes the width. Narrowing truncates, whichever of the two it is.
  CastS,
  CastU,
  /// Also compares pointers.
  Compare,
  /// Also selects between values that are not integers.
  Select,
};

/// What an op computes from its operands, which keep their order.
struct IntegerOp {
  Opcode opcode;
  /// Of a `Compare`.
  arith::CmpIPredicate predicate = arith::CmpIPredicate::eq;
  /// Whether the op gives poison on such an overflow.
  bool noSignedWrap = false, noUnsignedWrap = false;
};

/// What `op` computes, if it is scalar integer arithmetic. `op` may be null.
std::optional<IntegerOp> decodeIntegerOp(Operation *op);

/// The bits in a signless integer; 0 for a type that is no integer. For an
/// `index` it is the 64 bits that its constants have, whatever the target.
unsigned getIntegerWidth(Type type);

/// The bits in an `index` at `op`, from the data layout or else the target of
/// the modules around it. If they name neither, it may be 32 or 64.
std::optional<unsigned> getIndexWidth(Operation *op);

/// The value of an integer constant of any dialect, as wide as its type. An
/// `index` that the target truncates is sign-extended from there.
std::optional<APInt> getConstantInteger(Value value);

/// Computes `op` on constants, for a result of `width` bits. Gives nothing for
/// a division or shift that has no defined result. Ignores the overflow flags.
std::optional<APInt> evaluate(const IntegerOp &op, ArrayRef<APInt> operands,
                              unsigned width);

/// Computes the integer op `op` on constants. Also gives nothing if the result
/// depends on whether an `index` has 32 bits or 64, and that is not known.
std::optional<APInt> evaluate(Operation *op, ArrayRef<APInt> operands);

/// What is known of a value: one that equals it, its constant, both or neither.
struct Known {
  Value value;
  std::optional<APInt> constant;

  explicit operator bool() const { return value || constant; }
  bool operator==(const Known &other) const {
    return constant || other.constant ? constant == other.constant
                                      : value == other.value;
  }
};

/// What follows for the result of the integer op `op` from what `lookup` knows
/// of its operands.
Known foldIntegerOp(Operation *op, function_ref<Known(Value)> lookup);

/// Creates `op` in `arith`, without overflow flags, and folds it if it can.
Value createIntegerOp(OpBuilder &builder, Location loc, const IntegerOp &op,
                      Type type, ValueRange operands);

/// The predicate that holds for `b, a` when `predicate` holds for `a, b`.
arith::CmpIPredicate swapOperands(arith::CmpIPredicate predicate);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_INTEGEROPS_H
