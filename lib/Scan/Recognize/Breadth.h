//===- Breadth.h - How many kinds of trip meet a condition ------*- C++ -*-===//
// Several paths through a trip may each be a scan. Recognition takes the
// broadest, and leaves it to the plan whether that one pays. No result depends
// on these numbers.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_SCAN_RECOGNIZE_BREADTH_H
#define JOINIR_SCAN_RECOGNIZE_BREADTH_H

#include "joinir/Analysis/Symbolic/Conditions.h"
#include "joinir/Analysis/Symbolic/DecisionTrees.h"

namespace mlir::joinir {

/// How much of the alphabet `bytes` covers, from 0 to 1. Printable ASCII and
/// white space count in full, and other bytes only break ties.
double getBreadth(const ByteSet &bytes);

/// Likewise for the values of `byte`, which may be null, that meet `condition`.
/// Any other test in it counts as a coin that is tossed, but for `given`. It is
/// tossed anew wherever it occurs, so `condition` had better be a decision
/// tree. The result is 0 only if the condition never holds.
double getBreadth(TermRef condition, TermRef byte,
                  std::optional<Assumption> given = std::nullopt);

/// The values of `byte` for which `condition` holds at least half of the time.
ByteSet getUsualBytes(TermRef condition, TermRef byte);

/// The tests in `condition` that no element takes part in, without negations.
SmallVector<TermRef> getStateTests(TermRef condition);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_BREADTH_H
