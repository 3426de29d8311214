//===- NormalValues.h - One spelling for a loop's values --------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_NORMALVALUES_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_NORMALVALUES_H

#include "joinir/Analysis/LoopAnalysis.h"

namespace mlir::joinir {

/// Simplifies the ops of one outermost loop, which it must be shown in order.
/// It erases none of them but constants, so that what it remembers stays valid.
class NormalValues {
public:
  NormalValues(LoopOp loop, Effects &effects) : loop(loop), effects(effects) {}

  /// Forgets, at its end, what was learnt in a block.
  class Scope {
  public:
    explicit Scope(NormalValues &values)
        : values(values), numFacts(values.trail.size()),
          numReads(values.reads.size()) {}
    ~Scope();

  private:
    NormalValues &values;
    size_t numFacts, numReads;
  };

  void assume(Value condition, bool holds);

  /// Memory may have changed.
  void forgetReads() { ++memoryVersion; }

  /// What `value` is here, if that is known.
  std::optional<APInt> getKnown(Value value) const;

  /// Takes an op that is not control flow of ours. Returns whether it changed.
  bool simplify(Operation *op);

  /// Takes an `if` that is done with. Where it is a read behind a bounds check,
  /// and repeats an earlier one, uses that. Returns whether it did.
  bool reuseCheckedRead(IfOp op);

  /// Replaces a compound test on a byte with a set. Returns whether it did.
  bool formSet(OpResult result);

private:
  void hoistConstant(Operation *op);
  Value fold(Operation *op, const IntegerOp &decoded);
  Value findEarlierRead(Operation *op);

  LoopOp loop;
  Effects &effects;
  DenseMap<std::tuple<OperationName, Attribute, Type>, Value> constants;
  DenseMap<Value, bool> facts;
  SmallVector<Value> trail;
  /// Each with the version of memory that it saw.
  SmallVector<std::pair<Operation *, unsigned>> reads;
  unsigned memoryVersion = 0;
};

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_NORMALVALUES_H
