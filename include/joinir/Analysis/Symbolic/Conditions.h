//===- Conditions.h - Assuming and weakening conditions ---------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_CONDITIONS_H
#define JOINIR_ANALYSIS_SYMBOLIC_CONDITIONS_H

#include "joinir/Analysis/Symbolic/Terms.h"

namespace mlir::joinir {

struct Assumption {
  TermRef condition;
  bool truth;
};

/// Rewrites terms to what they are when some conditions have known truths.
class Assuming {
public:
  /// `decide` may give a truth to any other condition, which joins `assumed`.
  using Decide = std::function<std::optional<bool>(TermRef)>;
  Assuming(Terms &terms, ArrayRef<Assumption> assumptions, Decide decide = {});

  /// Has `term` rewritten to `value`. Call it before rewriting anything.
  void replace(TermRef term, TermRef value) { facts[term] = value; }

  TermRef operator()(TermRef term);

  SmallVector<Assumption> assumed;

private:
  void assume(Assumption assumption);

  Terms &terms;
  Decide decide;
  DenseMap<TermRef, TermRef> facts, rewritten;
  SmallPtrSet<TermRef, 16> active;
};

/// Rewrites terms without the parts that cannot be used, erring one way.
class Restricting {
public:
  Restricting(Terms &terms, std::function<bool(TermRef)> isUsable)
      : terms(terms), isUsable(std::move(isUsable)) {}

  /// A usable condition that holds only where `condition` has this `truth`.
  TermRef surely(TermRef condition, bool truth = true);

  /// A usable condition, and a usable value that equals `term` where it holds.
  /// The value is null if the condition is false.
  std::pair<TermRef, TermRef> split(TermRef term);

private:
  Terms &terms;
  std::function<bool(TermRef)> isUsable;
  DenseMap<std::pair<TermRef, unsigned>, TermRef> conditions;
  DenseMap<TermRef, std::pair<TermRef, TermRef>> values;
};

/// The values of `byte` for which `condition` might hold. `byte` may be null.
ByteSet getPossibleBytes(Terms &terms, TermRef condition, TermRef byte);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_CONDITIONS_H
