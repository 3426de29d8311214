//===- LoopAnalysis.h - What each loop is -----------------------*- C++ -*-===//
// The read-only analysis behind the loop passes, the scf lowering and the
// explanation. It reads SSA values: run `inferCarriers` first if there are
// variables. It describes the IR as it was when the analysis was built.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_ANALYSIS_LOOPANALYSIS_H
#define JOINIR_ANALYSIS_LOOPANALYSIS_H

#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/Missing.h"
#include "joinir/Analysis/Sums.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

#include <variant>

namespace mlir::joinir {

/// A condition without the negations around it.
struct Test {
  Value condition;
  bool negated = false;

  Test operator!() const { return {condition, !negated}; }
};

/// Sees through `xor` with true, and through widening and comparing again.
Test getTest(Value condition);

/// Whether `value` is a carrier, or a result of a loop, join, if or switch.
bool isMerge(Value value);

/// The values that can become `merge`. A carrier's initial value is the first.
SmallVector<Value> getIncoming(Value merge);

/// What each `continue` gives to `carrier`.
SmallVector<Value> getNextValues(BlockArgument carrier);

/// What `result` is made from: its op's operands, and whatever can become it.
SmallVector<Value, 4> getSources(OpResult result);

/// As `evaluate`, on a constant for each of the sources of `result`. Its op may
/// also be an `in_set`, or an `if` or `switch` whose arms all yield.
std::optional<APInt> evaluateResult(OpResult result, ArrayRef<APInt> sources);

/// The `continue` ops that name `loop`.
SmallVector<ContinueOp> getContinues(LoopOp loop);

/// Whether `arm` goes on to the op after its parent. A null arm does.
bool fallsThrough(Block *arm);

/// A loop's leading exit: an `if` of which one way never comes back.
struct HeaderTest {
  IfOp op;
  /// Whether the loop goes on if the condition is true, or if it is false.
  bool staysIf;

  /// Each is null for an absent `else`.
  Block *getStayArm() { return getArm(staysIf); }
  Block *getExitArm() { return getArm(!staysIf); }

private:
  Block *getArm(bool value) {
    return value ? op.getThenBlock() : op.getElseBlock();
  }
};

class LoopAnalysis {
public:
  /// Analyses everything inside `root`, in time linear in its size.
  explicit LoopAnalysis(Operation *root);

  /// Every loop, each before the loops inside it.
  ArrayRef<LoopOp> getLoops() const { return loops; }

  /// Whether `block` is `outer` or lies inside it. Nothing is in a null block.
  bool contains(Block *outer, Block *block) const;
  bool isDefinedIn(Value value, LoopOp loop) const {
    return contains(loop.getBody(), value.getParentBlock());
  }

  /// Whether `op` is an exit, or holds one that leaves it.
  bool mayExit(Operation *op) const;

  /// Whether `op`, or `block`, may leave `loop` other than for its next trip.
  bool mayLeave(Operation *op, LoopOp loop) const;
  bool mayLeave(Block *block, LoopOp loop) const;

  /// The number of loops in the deepest nest of `op`, itself included.
  unsigned getLoopHeight(Operation *op) const;

  /// An exit is no effect. A call has the effects of its callee, if that is
  /// defined inside the root.
  Effect getEffect(Operation *op) const;

  /// How the values move. This reads the IR as it is asked.
  Sums &getSums() const { return sums; }

  std::optional<HeaderTest> getHeaderTest(LoopOp loop) const;

  /// Whether `op`, inside the loop, runs only when `header` ends the loop.
  bool isOnExitPath(Operation *op, HeaderTest header) const;

  /// `op` or an op inside it that may depend on which threads run it together,
  /// or null. A call does if its callee does.
  Operation *findThreadDependent(Operation *op) const;

  /// An op whose stack memory may be used after the trip of `loop` that
  /// allocates it, or null.
  Operation *getLastingAllocation(LoopOp loop) const {
    return lastingAllocations.lookup(loop);
  }

private:
  /// A block, with all that is inside it.
  struct Summary {
    /// The range of the numbers of these blocks, in pre-order.
    unsigned first = 0, last = 0;
    unsigned depth = 0;
    /// The least `getRank` of the exits.
    unsigned farthestExit = ~0U;
    unsigned loopHeight = 0;
    Effect effect = Effect::None;

    void include(const Summary &inner);
  };

  Summary summarize(Block &block, unsigned depth, bool inLoop);
  Summary getSummary(Operation *op) const;
  unsigned getRank(Operation *exit) const;
  void noteAllocation(Operation *op);

  SmallVector<LoopOp> loops;
  DenseMap<Block *, Summary> summaries;
  DenseMap<Operation *, Operation *> lastingAllocations;
  mutable Effects effects;
  mutable Sums sums;
};

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_LOOPANALYSIS_H
