//===- DecisionTrees.h - Conditions that make each test once ----*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_DECISIONTREES_H
#define JOINIR_ANALYSIS_SYMBOLIC_DECISIONTREES_H

#include "joinir/Analysis/Symbolic/Conditions.h"

namespace mlir::joinir {

/// `condition` as selects that make each of its tests at most once on any path,
/// and end in functions of `byte`, which may be null. It is `condition` itself
/// if that would be too large.
///
/// Tests may come in another order than they did, so the result can be poison
/// where `condition` is not, if any of its tests is.
TermRef asDecisionTree(Terms &terms, TermRef condition, TermRef byte);

/// The terms that `condition` selects between and on, without negations.
SmallVector<TermRef> getTests(TermRef condition);

/// The tests that must have one truth for `condition` to hold. For a decision
/// tree of up to 64 tests these are all of them.
SmallVector<Assumption> getNeededTests(TermRef condition);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_DECISIONTREES_H
