//===- Promotion.h - Deciding and doing the promotion of one loop ---------===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_PROMOTE_PROMOTION_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_PROMOTE_PROMOTION_H

#include "Slices.h"

namespace mlir::joinir {

/// How to promote a loop in normal form. Its *tests* are the statements of its
/// body up to `lastTest`, without the ways out of them.
struct Promotion {
  /// Code that runs once the tests have failed.
  struct Way {
    Block *block;
    /// Whether that is all of `block`, or only its terminator.
    bool isWholeBlock;
    /// Ways that do the same have the same outcome.
    unsigned outcome = 0;
    /// The positions in `carried` of the values that it needs.
    SmallVector<unsigned, 1> needs = {};
  };

  LoopOp loop;
  Operation *lastTest = nullptr;
  SmallVector<Way, 2> ways;
  unsigned numOutcomes = 0;
  /// Set if this condition on carriers alone tells the first of two outcomes
  /// from the other. Else, with several, a carrier numbers them.
  Value firstOutcomeTest;
  /// The tests' values that other code needs, and that cannot be recomputed.
  SmallVector<Value, 2> carried;
  SmallVector<unsigned, 1> bodyNeeds;
  /// Those that can.
  SmallVector<Value, 2> recomputed;
  /// Of the flag, and then of each of `carried`.
  SmallVector<std::string, 0> names;
  SmallVector<LoopOp, 0> loopsInTests;

  SmallVector<Slice, 0> slices;

  bool numbersOutcomes() const { return numOutcomes > 1 && !firstOutcomeTest; }
};

/// Plans the promotion of `loop`, or says why there is none.
std::variant<Promotion, Missing> planPromotion(LoopOp loop,
                                               const LoopAnalysis &analysis,
                                               const BodyLocals &locals,
                                               bool onlyIfCleaner);

/// Carries out `plan`. Plans for loops inside its loop must come first.
void promote(const Promotion &plan);

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_PROMOTE_PROMOTION_H
