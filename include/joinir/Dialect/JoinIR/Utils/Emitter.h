//===- Emitter.h - Terse creation of ops ------------------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_EMITTER_H
#define JOINIR_DIALECT_JOINIR_UTILS_EMITTER_H

#include "joinir/Analysis/IntegerOps.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// A builder with a location, on which generated code reads like the program
/// that it is. Arithmetic works on scalars and vectors, and folds.
class Emitter : public OpBuilder {
public:
  using Predicate = arith::CmpIPredicate;

  /// Inserts before `op`, at its location.
  explicit Emitter(Operation *op) : OpBuilder(op), loc(op->getLoc()) {}

  /// From now on creates each constant once, here. All later ops must go where
  /// this place dominates them.
  void shareConstants();

  /// `value`, cut to the width of `type`, in each lane of `type`.
  Value constant(Type type, int64_t value);
  Value index(int64_t value) { return constant(getIndexType(), value); }
  Value boolean(bool value) { return constant(getI1Type(), value); }

  /// A value, or a constant that takes the type of the other operand.
  struct Operand {
    Operand(int64_t constant) : constant(constant) {}
    template <typename T, typename = std::enable_if_t<!std::is_arithmetic_v<T>>>
    Operand(T value) : value(value) {}
    Value value;
    int64_t constant = 0;
  };

  Value binary(Opcode opcode, Value a, Operand b);
  Value add(Value a, Operand b) { return binary(Opcode::Add, a, b); }
  Value sub(Value a, Operand b) { return binary(Opcode::Sub, a, b); }
  Value mul(Value a, Operand b) { return binary(Opcode::Mul, a, b); }
  Value bitAnd(Value a, Operand b) { return binary(Opcode::And, a, b); }
  Value bitOr(Value a, Operand b) { return binary(Opcode::Or, a, b); }
  Value bitXor(Value a, Operand b) { return binary(Opcode::Xor, a, b); }
  Value bitNot(Value a) { return bitXor(a, -1); }
  Value shl(Value a, Operand b) { return binary(Opcode::Shl, a, b); }
  Value shr(Value a, Operand b) { return binary(Opcode::ShrU, a, b); }
  Value min(Value a, Operand b) { return binary(Opcode::MinU, a, b); }

  Value compare(Predicate predicate, Value a, Operand b);
  Value eq(Value a, Operand b) { return compare(Predicate::eq, a, b); }
  Value ne(Value a, Operand b) { return compare(Predicate::ne, a, b); }
  Value ult(Value a, Operand b) { return compare(Predicate::ult, a, b); }
  Value ule(Value a, Operand b) { return compare(Predicate::ule, a, b); }
  Value select(Value condition, Value a, Operand b);

  /// Zero-extends or truncates a scalar.
  Value resize(Value value, Type type);

  /// `value`, made safe to branch on even if it is poison.
  Value freeze(Value value);

  /// Whether `value`, a scalar or a vector, is in `set`; by ranges.
  Value inSet(Value value, const ByteSet &set);

  /// The address of an element behind a raw pointer.
  Value elementPointer(Value pointer, Type element, Value position);

  /// The address of a buffer's element 0, as an `index`.
  Value getAddress(Value buffer);
  /// By how many bytes the place at the address `to` lies past that at `from`.
  Value getDistance(Value from, Value to);

  /// An element of a memref, or behind a raw pointer, which need not be
  /// aligned. For a pointer, a null `position` is 0.
  Value load(Value buffer, Type element, Value position);
  void store(Value value, Value buffer, Value position);

  /// Runs `body` if `condition` holds. The body may end in an exit.
  void when(Value condition, function_ref<void()> body);

  /// Each creates its op, and calls `body` to fill it.
  ResultRange join(TypeRange types, function_ref<void(Value label)> body);
  ResultRange loop(TypeRange types, ValueRange initial,
                   function_ref<void(Value label, ValueRange carriers)> body);

  /// Breaks from a loop, or jumps out of a join.
  void leave(Value label, ValueRange values = {});
  void leaveIf(Value condition, Value label, ValueRange values = {});
  void repeat(Value label, ValueRange values);
  void unreachable();

  Location loc;

private:
  Value materialize(Operand operand, Type type);

  /// A constant that the shared ones are put before.
  Operation *pool = nullptr;
  DenseMap<Attribute, Value> shared;
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_EMITTER_H
