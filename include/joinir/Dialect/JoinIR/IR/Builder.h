//===- Builder.h - Structured statements for front ends ---------*- C++ -*-===//
// A front end walks its syntax tree and calls one method for each statement.
// It builds no SSA form, keeps no stack of loops, and writes no terminators.
//
//     Builder b(context);
//     b.setInsertionPointToEnd(module.getBody());
//     b.function(loc, "count", type, [&](ValueRange arguments) {
//       Value i = b.declare(loc, "i", zero());
//       b.whileLoop(loc, [&] { return less(b.get(loc, i), arguments[0]); },
//                   [&] { b.set(loc, i, increment(b.get(loc, i))); });
//       (void)b.returnValues(loc, b.get(loc, i));
//     });
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_IR_BUILDER_H
#define JOINIR_DIALECT_JOINIR_IR_BUILDER_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"

namespace mlir::joinir {

/// An `OpBuilder` that also builds control flow and variables. Each callback is
/// called once, in source order, with the insertion point where its ops belong.
/// Ops may be built after an exit; they are dropped when their region ends.
class Builder : public OpBuilder {
public:
  using Statements = function_ref<void()>;
  using Expression = function_ref<Value()>;

  /// Loads the dialects that the builder uses. There is no insertion point yet.
  explicit Builder(MLIRContext *context);

  /// Declares a variable that holds poison until it is set.
  Value declare(Location loc, StringRef name, Type type);
  Value declare(Location loc, StringRef name, Value initialValue);
  Value get(Location loc, Value variable);
  void set(Location loc, Value variable, Value value);

  /// A `func.func` whose body is a `returnScope`.
  func::FuncOp function(Location loc, StringRef name, FunctionType type,
                        function_ref<void(ValueRange arguments)> body);

  /// Makes `body` what `returnValues` leaves, and gives the values returned.
  /// If there are any, running off the end of `body` is undefined; ask
  /// `isReachable` there to report that or to return a default.
  ValueRange returnScope(Location loc, TypeRange resultTypes, Statements body);

  /// Conditions are of type `i1`.
  void ifThen(Location loc, Value condition, Statements then,
              Statements otherwise = nullptr);

  /// Runs `arm(i)` if `cases[i]` lists the value. No arm falls into the next,
  /// and `breakOut` passes through.
  void switchOn(Location loc, Value value, ArrayRef<SmallVector<int64_t>> cases,
                function_ref<void(unsigned index)> arm,
                Statements otherwise = nullptr);

  /// `condition ? then : otherwise`, where both arms give a `type`.
  Value conditional(Location loc, Type type, Value condition, Expression then,
                    Expression otherwise);
  /// `left && right` and `left || right`: `right` runs only if it is needed.
  Value logicalAnd(Location loc, Value left, Expression right);
  Value logicalOr(Location loc, Value left, Expression right);
  Value logicalNot(Location loc, Value operand);

  /// A null `condition` always holds. `label` is the source's name for the
  /// loop. An exit in a condition or a step belongs to an outer loop.
  void whileLoop(Location loc, Expression condition, Statements body,
                 StringRef label = {});
  /// `continueLoop` goes to `step`.
  void forLoop(Location loc, Expression condition, Statements step,
               Statements body, StringRef label = {});
  /// `continueLoop` goes to `condition`.
  void doWhileLoop(Location loc, Statements body, Expression condition,
                   StringRef label = {});
  /// A block that only a `breakOut` with its label leaves.
  void labelledBlock(Location loc, StringRef label, Statements body);

  /// Exits. Without a label they act on the innermost loop. They report an
  /// error at `loc`, and fail, if there is no such target or if the values do
  /// not have the types that the function returns.
  LogicalResult breakOut(Location loc, StringRef label = {});
  LogicalResult continueLoop(Location loc, StringRef label = {});
  LogicalResult returnValues(Location loc, ValueRange values = {});
  /// States that control never gets here, as after a call that aborts.
  void unreachable(Location loc);

  /// False after an exit, or after a statement that always exits.
  bool isReachable() const { return !openBlock.end && !openBlock.isDead; }

private:
  /// The innermost block that a callback is filling.
  struct OpenBlock {
    Block *block = nullptr;
    /// Its terminator, once it has one.
    Operation *end = nullptr;
    /// Whether it lies after an exit.
    bool isDead = false;
  };

  /// The labels of a loop or of a labelled block, which has no `next`.
  struct Target {
    StringRef name;
    Value out;
    Value next;
  };

  /// Fills `block` by `body`, and then by `close` unless `body` has ended it.
  void fill(Block *block, Statements body, Statements close);
  void fillArm(Location loc, Block *block, Statements body);
  void markEnd(Operation *terminator);
  void endUnlessCompletes(Operation *op);
  void loop(Location loc, Expression test, Statements body, Statements latch,
            Expression latchTest, StringRef label);
  void exitTo(Location loc, Value label, bool isContinue);
  const Target *findTarget(Location loc, StringRef label, StringRef keyword);

  OpenBlock openBlock;
  SmallVector<Target> targets;
  JoinOp returnJoin;
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_BUILDER_H
