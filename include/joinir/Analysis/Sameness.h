//===- Sameness.h - Equal values, and values that a loop keeps --*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SAMENESS_H
#define JOINIR_ANALYSIS_SAMENESS_H

#include "joinir/Analysis/LoopAnalysis.h"

namespace mlir::joinir {

/// Whether `a` and `b` are one value, or small pure expressions that agree.
bool areEquivalent(Value a, Value b);

/// Whether `a` and `b` do the same, if the values that `matches` accepts are
/// equal. It is asked about each pair that they use from outside themselves.
bool doTheSame(Operation *a, Operation *b,
               function_ref<bool(Value, Value)> matches = areEquivalent);

/// The values that are the same in every trip of a loop. Each question looks
/// back only a few ops past those that were asked about before.
class Invariants {
public:
  /// Those that can also be computed before the loop, whether or not it runs.
  explicit Invariants(LoopOp loop) : loop(loop) {}

  /// Also those that may trap, or that read memory in a loop that writes none.
  Invariants(LoopOp loop, const LoopAnalysis &analysis)
      : loop(loop), analysis(&analysis) {}

  bool contains(Value value, unsigned depth = maxDepth);
  /// Whether the results of `op`, which is in the loop, are among them.
  bool contains(Operation *op, unsigned depth = maxDepth);

private:
  static constexpr unsigned maxDepth = 6;

  LoopOp loop;
  const LoopAnalysis *analysis = nullptr;
  llvm::SmallDenseMap<Operation *, bool> known;
};

/// Adds to `moved`, in order, the ops that must move before `loop` for `value`
/// to be there. Those in it already do move. False if one may not run early.
bool findOpsToHoist(Value value, LoopOp loop, const LoopAnalysis &analysis,
                    SetVector<Operation *> &moved, unsigned depth = 8);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SAMENESS_H
