//===- LoopFacts.h - What LLVM knows of a loop's trips ----------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_LOOPFACTS_H
#define JOINIR_LIB_LLVMPLUGIN_LOOPFACTS_H

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

#include <optional>

namespace llvm::nests {

struct LoopFacts {
  /// A bound that LLVM can prove.
  std::optional<int64_t> maxTrips;
  /// The mean for each entry, from a profile or from `__builtin_expect`.
  std::optional<int64_t> expectedTrips;
  bool isCold = false;
  /// Whether the function may come back to the loop after leaving it.
  bool isReentered = false;
};

/// Finds the facts of a function's loops. The function must not change while
/// this lives.
class FactFinder {
public:
  FactFinder(Function &function, DominatorTree &dominators, LoopInfo &loops,
             TargetLibraryInfo &library);

  LoopFacts find(Loop &loop);

  /// Whether `loop` has a known number of trips and only steps through arrays.
  /// LLVM's own vectorizer does such a loop at least as well as a scan would.
  bool suitsLoopVectorizer(Loop &loop);

private:
  bool isBehindUnlikelyEdge(const Loop &loop);

  Function &function;
  DominatorTree &dominators;
  LoopInfo &loops;
  AssumptionCache assumptions;
  ScalarEvolution evolution;
  BranchProbabilityInfo probabilities;
  BlockFrequencyInfo frequencies;
  ProfileSummaryInfo profile;
};

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_LOOPFACTS_H
