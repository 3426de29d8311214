//===- Effects.h - What an op does, and whether it may move -----*- C++ -*-===//
// The one place that answers these questions. Passes ask here and never read
// MLIR's traits, since upstream calls some ops pure that trap, write memory or
// depend on other threads. What is not known to be safe is unsafe.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_ANALYSIS_EFFECTS_H
#define JOINIR_ANALYSIS_EFFECTS_H

#include "mlir/IR/SymbolTable.h"

namespace mlir::joinir {

/// The most that running some code may do. An unknown effect is a `Write`.
enum class Effect : uint8_t { None, Read, Write };

/// The effect of `op`, apart from the ops in its regions. An exit is no effect,
/// and a call is a `Write`.
Effect getOwnEffect(Operation *op);

/// Whether `op` does not say what it does, as a call does not.
bool hasUnknownEffects(Operation *op);

/// Whether `op`, apart from the ops in its regions, may change or free memory
/// that existed before it. Variables are not memory.
bool mayChangeMemory(Operation *op);

/// Whether what `op` does, apart from the ops in its regions, may depend on
/// which threads reach it together. Such an op must stay under the control
/// flow that it has, and must not be copied.
bool dependsOnThreads(Operation *op);

/// Whether `op` only informs a debugger.
bool isDebugMarker(Operation *op);

/// Whether `op` only informs a debugger or an optimiser, so that a path through
/// it may be skipped without running it.
bool isHint(Operation *op);

// Each of the following is false for a terminator and for an op with regions.

/// Whether `op` may be erased if nothing uses its results.
bool mayBeDropped(Operation *op);

/// Whether `op` at most reads memory, whichever threads run it. It may trap.
bool onlyReads(Operation *op);

/// Whether the operands of `op` decide its results, so that two such ops on the
/// same operands may stand for each other. It may trap.
bool mayBeMerged(Operation *op);

/// Whether `op` may run where it would not have, and on any operands. Its
/// results may then be poison.
bool mayRunEarly(Operation *op);

/// Whether `op` can be applied to vectors by changing its types, also in lanes
/// that the scalar code would never compute.
bool mayRunOnLanes(Operation *op);

/// Answers that follow calls to the functions inside `root`.
class Effects {
public:
  explicit Effects(Operation *root) : root(root) {}

  /// As `getOwnEffect`, but a call has the effects of its callee.
  Effect getOwn(Operation *op, unsigned callDepth = 0);

  /// As `joinir::dependsOnThreads`, but a call does only if its callee does.
  bool dependsOnThreads(Operation *op, unsigned callDepth = 0);

private:
  Operation *findCallee(Operation *call, unsigned callDepth);
  Effect getOfCallee(Operation *call, unsigned callDepth);

  Operation *root;
  DenseMap<Operation *, Effect> calleeEffects;
  DenseMap<Operation *, bool> calleesOnThreads;
  SymbolTableCollection symbols;
};

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_EFFECTS_H
