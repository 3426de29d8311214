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

#include "joinir/Dialect/JoinIR/IR/StackBuilder.h"

namespace mlir::joinir {

/// An `OpBuilder` that also builds control flow and variables. Each callback is
/// called once, in source order, with the insertion point where its ops belong.
/// Variables, exits, `isReachable` and `hadError` are in `StackBuilder`.
class Builder : public StackBuilder {
public:
  using Statements = function_ref<void()>;
  using Expression = function_ref<Value()>;

  /// The parts of a loop, each of which may be null.
  struct LoopParts {
    /// The test before each trip. An exit in a test or in the step belongs to
    /// an outer loop.
    Expression condition = nullptr;
    /// Runs after the body, and after `continueLoop`.
    Statements step = nullptr;
    Statements body = nullptr;
    /// The test after each trip.
    Expression conditionAfter = nullptr;
    /// Runs when a test ends the loop, and so only if no `break` was taken.
    Statements otherwise = nullptr;
    /// The source's name for the loop.
    StringRef label = {};
  };

  using StackBuilder::StackBuilder;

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

  /// Builds any loop with tests, and gives the op, as for setting attributes.
  LoopOp loop(Location loc, const LoopParts &parts);
  /// Short forms of `loop`.
  void whileLoop(Location loc, Expression condition, Statements body,
                 StringRef label = {});
  void forLoop(Location loc, Expression condition, Statements step,
               Statements body, StringRef label = {});
  void doWhileLoop(Location loc, Statements body, Expression condition,
                   StringRef label = {});
  /// Runs `body` on each value of `range`, and then `otherwise` unless the loop
  /// was left by a `break`.
  LoopOp rangeLoop(Location loc, const CountedRange &range,
                   function_ref<void(Value)> body,
                   Statements otherwise = nullptr, StringRef label = {});

  /// A block that only a `breakOut` with its label leaves. With an empty label
  /// it only bounds the `defer`s inside it.
  void labelledBlock(Location loc, StringRef label, Statements body);

  /// Runs `cleanup` on each way out of `body`, as `finally` does.
  ScopeOp scope(Location loc, Statements body, Statements cleanup);
  /// Runs `cleanup` on each way out of the rest of the innermost callback, and
  /// the latest first. It reads variables as they are when it runs. Inside an
  /// op that the builder did not make, this fails and does not call `cleanup`.
  LogicalResult defer(Location loc, Statements cleanup);

private:
  /// Fills the block that has just been opened, and closes it.
  void fill(Statements body);
  void fillElse(Location loc, Statements otherwise);
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_BUILDER_H
