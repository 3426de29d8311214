//===- Steps.h - How terms change from trip to trip -------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_STEPS_H
#define JOINIR_ANALYSIS_SYMBOLIC_STEPS_H

#include "joinir/Analysis/Symbolic/Conditions.h"

namespace mlir::joinir {

/// `moving predicate limit`, where `moving` changes by `step` in each trip. If
/// it holds now, it holds up to a trip that can be computed beforehand.
struct Bound {
  /// Whether `moving` goes away from `limit`, so that the bound holds until it
  /// wraps around.
  bool recedes() const;
  bool isInclusive() const;
  bool isSigned() const;

  TermRef moving, limit;
  arith::CmpIPredicate predicate;
  int64_t step;
};

/// Answers for terms, given a constant step for some of the carriers.
class Steps {
public:
  explicit Steps(SmallVector<std::optional<int64_t>> carrierSteps)
      : carrierSteps(std::move(carrierSteps)) {}

  /// The constant by which `term` grows in each trip, in bytes for a pointer,
  /// as long as nothing that it widens wraps around.
  std::optional<int64_t> getStep(TermRef term);
  bool isFixed(TermRef term) { return getStep(term) == 0; }

  /// Whether `term` can be computed from the stepping carriers alone.
  bool isPredictable(TermRef term);

  /// The bound that `assumption` is, if it compares a stepping value with a
  /// fixed one.
  std::optional<Bound> getBound(Assumption assumption);

  /// The bound up to which the operand of `cast` does not wrap around, if
  /// `cast` widens a stepping value.
  std::optional<Bound> getWrapBound(Terms &terms, TermRef cast);

private:
  std::optional<int64_t> computeStep(TermRef term);

  SmallVector<std::optional<int64_t>> carrierSteps;
  DenseMap<TermRef, std::optional<int64_t>> steps;
  DenseMap<TermRef, bool> predictable;
};

/// Whether the top of `term` can be computed on any operands without a trap.
/// False for reads, and for terms that cannot be computed at all.
bool isSafeToCompute(TermRef term);

/// An address or a position as `root + offset`, so that places near each other
/// have one root.
struct Displacement {
  static Displacement of(Terms &terms, TermRef term, unsigned depth = 8);

  TermRef root;
  int64_t offset;
  /// If not, the sum is right only as long as no narrower sum wraps around.
  bool isExact;
};

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_STEPS_H
