//===- StackBuilder.h - Statements that are opened and closed ---*- C++ -*-===//
// The core of `Builder`, for a front end that cannot use callbacks, such as one
// that comes through the C API. Each `begin` method opens a block and moves the
// insertion point there. `end` closes the innermost block, and moves it back.
//
//     b.beginLoop(loc);
//     b.leaveUnless(less(b.get(loc, i), n));
//     b.beginBody();
//     ...
//     b.end(); // The body.
//     b.end(); // The loop.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_IR_STACKBUILDER_H
#define JOINIR_DIALECT_JOINIR_IR_STACKBUILDER_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"

#include <memory>

namespace mlir::joinir {

/// The values `start`, `start + step` and so on that come before `stop`. The
/// three have one integer or index type, and are signed. As in Python, the step
/// may be negative and no value overflows. A step of zero gives no values.
struct CountedRange {
  Value start;
  Value stop;
  /// Null stands for 1.
  Value step = nullptr;
  /// Promises what `scf.for` asks for: the step is positive, and adding it to
  /// the last value does not overflow. The loop then needs no trip count.
  bool isStepPositive = false;
  /// What explanations call the counter.
  StringRef name = {};
};

/// Ops may be built after an exit. They are dropped when their block ends, and
/// freed with the builder. A mistake in the source program, such as a condition
/// of the wrong type, is reported at its location and sets `hadError`.
class StackBuilder : public OpBuilder {
public:
  /// Loads the dialects that the builder uses. There is no insertion point yet.
  explicit StackBuilder(MLIRContext *context);

  /// Declares a variable that holds poison until it is set.
  Value declare(Location loc, StringRef name, Type type);
  Value declare(Location loc, StringRef name, Value initialValue);
  Value get(Location loc, Value variable);
  void set(Location loc, Value variable, Value value);
  Value logicalNot(Location loc, Value operand);

  /// Exits. Without a label they act on the innermost loop. They fail if there
  /// is no such target, if they would leave a cleanup, or if the values do not
  /// have the types that the function returns.
  LogicalResult breakOut(Location loc, StringRef label = {});
  LogicalResult continueLoop(Location loc, StringRef label = {});
  LogicalResult returnValues(Location loc, ValueRange values = {});
  /// States that control never gets here, as after a call that aborts.
  void unreachable(Location loc);

  /// False after an exit, or after a statement that always exits or never ends.
  bool isReachable() const;
  /// Whether this builder has reported an error. The IR is then of no use.
  bool hadError() const { return isFaulty; }
  /// How many blocks are open, counting the scope that each `defer` will add.
  unsigned getDepth() const { return frames.empty() ? 0 : frames.back().depth; }

  /// The statements make these checks, and build even if one fails. A caller
  /// that wants to go on after a mistake checks first.
  LogicalResult checkCondition(Location loc, Value condition);
  LogicalResult checkAssignment(Location loc, Value variable, Value value);
  LogicalResult checkRange(Location loc, const CountedRange &range);

  /// A `func.func` whose body is a return scope.
  func::FuncOp beginFunction(Location loc, StringRef name, FunctionType type);
  /// What `returnValues` leaves. Its results are the values returned.
  JoinOp beginReturnScope(Location loc, TypeRange resultTypes);
  /// A block that only a `breakOut` with its label leaves.
  JoinOp beginBlock(Location loc, StringRef label);

  IfOp beginIf(Location loc, Value condition);
  /// Follows the end of an `if` or of a loop. A loop's `else` runs when its
  /// test ends it, and so only if no `break` was taken.
  LogicalResult beginElse(Location loc);

  /// These open the first arm. A switch has its default arm last.
  IfOp beginConditional(Location loc, Type type, Value condition);
  SwitchOp beginSwitch(Location loc, Value value,
                       ArrayRef<SmallVector<int64_t>> cases);
  /// Ends an arm of either with `values`, and opens the next.
  LogicalResult nextArm(ValueRange values = {});

  /// Opens the block of a loop, for its tests, its step and its body. An exit
  /// in a test or a step belongs to an outer loop. The last three methods fail
  /// unless that block is the innermost.
  LoopOp beginLoop(Location loc);
  /// A test, before or after the body. The constant `true` is no test, so that
  /// `while (true)` without a `break` is known not to fall through.
  LogicalResult leaveUnless(Value condition);
  /// What is built in the loop's block from here on runs after the body, and
  /// `continueLoop` goes to it. This opens no block.
  LogicalResult startStep();
  /// `label` is the source's name for the loop.
  LogicalResult beginBody(StringRef label = {});

  /// Opens the body of a loop over `range`, which one `end` closes. Gives the
  /// loop, and the value of the current trip.
  std::pair<LoopOp, Value> beginRange(Location loc, const CountedRange &range,
                                      StringRef label = {});

  ScopeOp beginScope(Location loc);
  /// Follows the end of a scope, and runs on each way out of it.
  LogicalResult beginCleanup(Location loc);
  /// Opens a cleanup for the rest of the innermost block, which must hold the
  /// insertion point.
  LogicalResult beginDefer(Location loc);

  /// Closes the innermost block. `values` are for the arm of a conditional.
  void end(ValueRange values = {});

  /// Takes `op`, which holds no open block, out of the IR as if it were dead.
  void discard(Operation *op);

private:
  /// An open block.
  struct Frame {
    enum Kind : uint8_t {
      Function,
      ReturnScope,
      Join,
      Arm,
      Loop,
      /// A loop's body that needs no join, and so shares the loop's block.
      SharedBody,
      LoopElse,
      Cleanup,
      Deferred,
    };
    Kind kind;
    Block *block;
    /// Where `end` puts the insertion point.
    InsertPoint outer;
    /// Whether the whole block lies after an exit.
    bool isDead;
    unsigned depth;
    /// Whether `end` closes the enclosing block too.
    bool closesParent = false;
    /// The block's terminator, once it has one.
    Operation *end = nullptr;
    SmallVector<ScopeOp, 0> deferred = {};

    /// The source's name for the statement, and the labels for `breakOut` and
    /// `continueLoop`, if it is their target.
    std::string name = {};
    Value out = nullptr;
    Value next = nullptr;
    /// What a `joinir.continue` passes to this loop.
    SmallVector<Value, 1> nextValues = {};

    /// For a loop: the breaks of its tests, and the join that stands before its
    /// step and waits for its body.
    SmallVector<Operation *, 1> tests = {};
    JoinOp bodyJoin = nullptr;
    bool isBodyDead = false;
  };

  /// The statement that `end` closed last, for an `else` or a cleanup.
  struct Closed {
    Operation *op = nullptr;
    bool isDead = false;
    SmallVector<Operation *, 1> tests = {};
  };

  InFlightDiagnostic error(Location loc);
  Frame &open(Frame::Kind kind, Block *block);
  Frame close(ValueRange values);
  void dropDeadOps(Frame &frame);
  void wrapInDeferred(Frame &frame, SmallVectorImpl<Value> &values);
  void markEnd(Operation *terminator);
  void endUnlessCompletes(Operation *op);
  Operation *getStatementJustClosed();
  Frame *getOpenLoop();
  void beginLoopElse(Location loc, LoopOp loop);
  FailureOr<Frame *> findTarget(Location loc, StringRef keyword,
                                function_ref<bool(const Frame &)> isTarget);
  FailureOr<Frame *> findLabelled(Location loc, StringRef keyword,
                                  StringRef label);

  SmallVector<Frame, 0> frames;
  Closed closed;
  /// Keeps the ops that were dropped, so that handles to them stay valid.
  std::shared_ptr<Block> dropped;
  /// The operands of those ops, by type.
  DenseMap<Type, Value> standIns;
  bool isFaulty = false;
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_STACKBUILDER_H
