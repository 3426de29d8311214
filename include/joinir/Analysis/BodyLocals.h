//===- BodyLocals.h - The locals that a loop's exits test -------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_BODYLOCALS_H
#define JOINIR_ANALYSIS_BODYLOCALS_H

#include "joinir/Analysis/LoopAnalysis.h"

namespace mlir::joinir {

/// Calls `visit` on the ops of `loop` in order, each before the ops inside it,
/// but on none inside an inner loop or another dialect's region.
void forEachOwnOp(LoopOp loop, function_ref<void(Operation *)> visit);

/// Tells a loop's body locals from its plain values. A value is *plain* if it
/// can be read off the carriers: it is the same on every trip, or a carrier, or
/// a sum, cast or comparison of plain values. Any other is a body local.
class BodyLocals {
public:
  BodyLocals(const LoopAnalysis &analysis, LoopOp loop);

  bool isLocal(Value value) const { return getKind(value) == Kind::Local; }
  bool isInvariant(Value value) const {
    return getKind(value) == Kind::Invariant;
  }

  /// The locals that the loop's ways out test, in order. Of a chain, this is
  /// the last link.
  ArrayRef<Value> getTested() const { return tested.getArrayRef(); }

  /// Whether a way out of the loop through `statement`, an op of its body,
  /// depends on a local.
  bool isTestedBy(Operation *statement) const {
    return testingStatements.contains(statement);
  }

  /// The locals that `local` is computed from, nearest first; at most a few.
  SmallVector<Value> getChain(Value local) const;

  /// The name of `local`, or else of the nearest local in its chain.
  StringRef getName(Value local) const;

  /// The names of the carriers that promotion gives the loop's tests, and the
  /// value of `local`.
  std::string getFlagName() const;
  std::string getValueName(Value local) const;

private:
  enum class Kind : uint8_t { Invariant, Plain, Local };

  Kind getKind(Value value) const;
  void findNextValues();
  bool isUpdatedCarrier(Value value) const;
  bool findTested(Value condition);

  const LoopAnalysis &analysis;
  LoopOp loop;
  /// Holds no local.
  DenseMap<Value, Kind> kinds;
  /// The carrier that a value may be on the next trip.
  DenseMap<Value, Value> carrierOf;
  SetVector<Value> tested;
  /// A set keeps the name of the chain of locals that it has replaced.
  DenseMap<Value, StringRef> setNames;
  DenseSet<Value> seenConditions;
  DenseSet<Operation *> testingStatements;
};

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_BODYLOCALS_H
