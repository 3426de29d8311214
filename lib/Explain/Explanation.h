//===- Explanation.h - What is said of one loop -----------------*- C++ -*-===//

#ifndef JOINIR_LIB_EXPLAIN_EXPLANATION_H
#define JOINIR_LIB_EXPLAIN_EXPLANATION_H

#include "joinir/Analysis/LoopShape.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <deque>

namespace mlir::joinir {

/// A scope in a loop's trip, and the ways out of it, which run its cleanup.
struct Cleanup {
  Location loc;
  bool ends;
  /// `jumps` is for a jump that stays in the trip.
  bool breaks = false, continues = false, returns = false, jumps = false;
  /// Whether a `continue` other than the closing one is among them.
  bool continuesEarly = false;
};

/// Finds the cleanups of each loop in `root`. A loop is known by its label,
/// which outlasts the removal of scopes. Also names the jumps that return.
using CleanupsByLabel = DenseMap<Value, SmallVector<Cleanup, 1>>;
CleanupsByLabel findCleanups(Operation *root);

/// An early `continue` that leaves a scope becomes one with the end of the
/// trip, so `describeLoops` may not see it. This adds it to `shape`.
void addEarlyContinues(LoopShape &shape, ArrayRef<Cleanup> cleanups);

/// A source loop: what it is, and what the pipelines reported on it.
struct Explanation {
  FunctionOpInterface function;
  Location loc;
  /// Empty for a loop that was not raised.
  LoopShape shape = {};
  SmallVector<Cleanup, 1> cleanups = {};
  LoopRecord record = LoopRecord();
};
using Explanations = std::deque<Explanation>;

void printText(const Explanations &loops, raw_ostream &os);
void printJSON(const Explanations &loops, raw_ostream &os);

/// Where `loc` is in a source file; for inlined code, in the callee. Null if
/// that is unknown.
FileLineColLoc findPosition(Location loc);

/// Gives unnamed values in `root` the names that its source text has for them.
void nameValuesFromSource(Operation *root);

} // namespace mlir::joinir

#endif // JOINIR_LIB_EXPLAIN_EXPLANATION_H
