//===- Conditions.h - Assuming and weakening conditions ---------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_CONDITIONS_H
#define JOINIR_ANALYSIS_SYMBOLIC_CONDITIONS_H

#include "joinir/Analysis/Symbolic/Terms.h"

namespace mlir::joinir {

struct Assumption {
  TermRef condition;
  bool truth;
  TermRef asTerm(Terms &terms) const {
    return truth ? condition : terms.negate(condition);
  }
};

/// Rewrites terms to what they are when some conditions have known truths.
class Assuming {
public:
  Assuming(Terms &terms, ArrayRef<Assumption> assumptions = {});

  /// Has `term` rewritten to `value`. Call it before rewriting anything.
  void replace(TermRef term, TermRef value) { facts[term] = value; }

  /// Also assumes `condition`, and each condition that it plainly needs.
  void require(TermRef condition, bool truth = true);

  /// Also assumes that `byte`, as rewritten, is in `bytes`.
  void restrict(TermRef byte, const ByteSet &bytes);

  TermRef operator()(TermRef term);

private:
  void assume(Assumption assumption);

  Terms &terms;
  DenseMap<TermRef, TermRef> facts, rewritten;
  DenseMap<TermRef, ByteSet> possible;
  unsigned numRefolds = 0;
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

/// Adds to `parts` conditions that all hold exactly when `condition` does.
void splitConjunction(Terms &terms, TermRef condition,
                      SmallVectorImpl<TermRef> &parts);

/// The values of `byte` for which `condition` might hold. `byte` may be null.
ByteSet getPossibleBytes(Terms &terms, TermRef condition, TermRef byte);

/// `condition` as a test that `byte`, which may be null, is one of those, and
/// what is left of it then. That drops all that it says about other bytes.
TermRef testByteFirst(Terms &terms, TermRef condition, TermRef byte);

/// A condition that equals `condition` wherever `within` holds, without the
/// choices that make no difference there. Only `depth` choices deep are tried.
TermRef simplifyWithin(Terms &terms, TermRef condition, TermRef within,
                       unsigned depth = 6);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_CONDITIONS_H
