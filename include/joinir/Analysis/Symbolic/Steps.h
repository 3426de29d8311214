//===- Steps.h - How terms change from trip to trip -------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_STEPS_H
#define JOINIR_ANALYSIS_SYMBOLIC_STEPS_H

#include "joinir/Analysis/Symbolic/Terms.h"

namespace mlir::joinir {

/// `moving predicate limit`, where `moving` changes by `step` in each trip:
/// it holds up to a trip that can be computed beforehand.
struct Bound {
  TermRef moving, limit;
  arith::CmpIPredicate predicate;
  int64_t step;
  /// Whether `moving` counts down below `limit`, until it wraps around.
  bool endsAtZero() const {
    return step < 0 && predicate == arith::CmpIPredicate::ult;
  }
  bool isInclusive() const {
    return predicate != arith::CmpIPredicate::ne &&
           arith::applyCmpPredicate(predicate, APInt(), APInt());
  }
};

/// Answers for terms, given a constant step for some of the carriers.
class Steps {
public:
  /// `rangeChecks` are those tests `position < size`, unsigned, or their
  /// opposites, that a read of that position must pass.
  Steps(SmallVector<std::optional<int64_t>> carrierSteps,
        ArrayRef<TermRef> rangeChecks)
      : carrierSteps(std::move(carrierSteps)), rangeChecks(rangeChecks) {}

  /// The constant by which `term` grows in each trip, in bytes for a pointer,
  /// as long as nothing that it widens wraps around.
  std::optional<int64_t> getStep(TermRef term);
  bool isFixed(TermRef term) { return getStep(term) == 0; }

  /// Whether `term` can be computed from the stepping carriers alone.
  bool isPredictable(TermRef term);

  /// If `condition` compares a stepping value with a fixed one: the form of it
  /// that stops holding at some trip, and the truth of `condition` until then.
  std::optional<std::pair<Bound, bool>> getBound(TermRef condition);

  /// The bound up to which the operand of `cast` does not wrap around, if
  /// `cast` widens a stepping value.
  std::optional<Bound> getWrapBound(Terms &terms, TermRef cast);

  const SmallVector<std::optional<int64_t>> carrierSteps;
  const SmallVector<TermRef> rangeChecks;

private:
  std::optional<int64_t> computeStep(TermRef term);

  DenseMap<TermRef, std::optional<int64_t>> steps;
  DenseMap<TermRef, bool> predictable;
};

/// Whether the top of `term` can be computed on any operands without a trap.
/// False for reads, and for terms that cannot be computed at all.
bool isSafeToCompute(TermRef term);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_STEPS_H
