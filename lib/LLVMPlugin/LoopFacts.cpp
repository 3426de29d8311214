//===- LoopFacts.cpp - What LLVM knows of a loop's trips ------------------===//

#include "LoopFacts.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace llvm::nests;

/// A branch is unlikely if it is taken less than once in this many times.
/// `__builtin_expect` means once in 2000.
static constexpr uint32_t unlikelyOdds = 1000;

FactFinder::FactFinder(Function &function, DominatorTree &dominators,
                       LoopInfo &loops, TargetLibraryInfo &library)
    : function(function), dominators(dominators), loops(loops),
      assumptions(function),
      evolution(function, library, assumptions, dominators, loops),
      probabilities(function, loops, &library, &dominators),
      frequencies(function, probabilities, loops),
      profile(*function.getParent()) {}

/// Without a profile, a low frequency may only mean that many tests come first.
/// So this looks for one edge that the source marks as unlikely.
bool FactFinder::isBehindUnlikelyEdge(const Loop &loop) {
  for (DomTreeNode *node = dominators.getNode(loop.getHeader()); node;
       node = node->getIDom()) {
    BasicBlock *block = node->getBlock(),
               *before = block->getSinglePredecessor();
    // To leave an earlier loop is unlikely on each trip, but sure in the end.
    const Loop *left = before ? loops.getLoopFor(before) : nullptr;
    if (before && (!left || left->contains(block)) &&
        hasBranchWeightMD(*before->getTerminator()) &&
        probabilities.getEdgeProbability(before, block) <
            BranchProbability(1, unlikelyOdds))
      return true;
  }
  return false;
}

LoopFacts FactFinder::find(Loop &loop) {
  LoopFacts facts;
  if (auto *most = dyn_cast<SCEVConstant>(
          evolution.getConstantMaxBackedgeTakenCount(&loop));
      most && most->getAPInt().isIntN(62))
    facts.maxTrips = most->getAPInt().getZExtValue() + 1;

  BasicBlock *header = loop.getHeader();
  facts.isCold =
      function.hasFnAttribute(Attribute::Cold) ||
      (function.hasProfileData() ? profile.isColdBlock(header, &frequencies)
                                 : isBehindUnlikelyEdge(loop));

  // One exit without weights leaves the number of trips unknown.
  SmallVector<BasicBlock *> exiting;
  loop.getExitingBlocks(exiting);
  if (exiting.empty() || !all_of(exiting, [](BasicBlock *block) {
        return isa<InvokeInst>(block->getTerminator()) ||
               hasBranchWeightMD(*block->getTerminator());
      }))
    return facts;
  BlockFrequency entries;
  for (BasicBlock *block :
       SmallPtrSet<BasicBlock *, 4>(from_range, predecessors(header)))
    if (!loop.contains(block))
      entries += frequencies.getBlockFreq(block) *
                 probabilities.getEdgeProbability(block, header);
  if (entries.getFrequency())
    facts.expectedTrips =
        std::llround(double(frequencies.getBlockFreq(header).getFrequency()) /
                     double(entries.getFrequency()));
  return facts;
}
