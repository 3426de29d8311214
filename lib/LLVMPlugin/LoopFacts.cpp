//===- LoopFacts.cpp - What LLVM knows of a loop's trips ------------------===//

#include "LoopFacts.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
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
  for (DomTreeNode *node = dominators.getNode(loop.getHeader());
       node->getIDom(); node = node->getIDom()) {
    BasicBlock *block = node->getBlock(), *before = node->getIDom()->getBlock();
    // To leave an earlier loop is unlikely on each trip, but sure in the end.
    const Loop *left = loops.getLoopFor(before);
    if ((!left || left->contains(block)) &&
        is_contained(successors(before), block) &&
        dominators.dominates(BasicBlockEdge(before, block), block) &&
        hasBranchWeightMD(*before->getTerminator()) &&
        probabilities.getEdgeProbability(before, block) <
            BranchProbability(1, unlikelyOdds))
      return true;
  }
  return false;
}

bool FactFinder::suitsLoopVectorizer(Loop &loop) {
  if (!loop.isInnermost() || !loop.getExitingBlock() ||
      loop.getExitingBlock() != loop.getLoopLatch() ||
      !evolution.hasLoopInvariantBackedgeTakenCount(&loop))
    return false;
  auto advances = [&](Value *value) {
    auto *recurrence = evolution.isSCEVable(value->getType())
                           ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(value))
                           : nullptr;
    return recurrence && recurrence->getLoop() == &loop &&
           recurrence->isAffine();
  };
  // A sum of bytes is faster as a scan, which does not widen them first.
  bool accumulates = !all_of(loop.getHeader()->phis(),
                             [&](PHINode &phi) { return advances(&phi); });
  for (BasicBlock *block : loop.blocks()) {
    for (Instruction &instruction : *block) {
      if (!instruction.mayReadOrWriteMemory() ||
          isa<IntrinsicInst>(instruction))
        continue;
      Value *address = getLoadStorePointerOperand(&instruction);
      // Few targets can store to some bytes of a vector only.
      bool isMasked = isa<StoreInst>(instruction) &&
                      !dominators.dominates(block, loop.getLoopLatch());
      if (!address || !advances(address) || isMasked ||
          (accumulates && getLoadStoreType(&instruction)->isIntegerTy(8)))
        return false;
    }
  }
  return true;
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

  SmallVector<BasicBlock *> exits;
  loop.getExitBlocks(exits);
  facts.isReentered =
      !exits.empty() && isPotentiallyReachableFromMany(exits, header, nullptr,
                                                       &dominators, &loops);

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
  // People mark the exit of a loop unlikely even if it makes five trips.
  if (!function.hasProfileData() && facts.expectedTrips > 2U)
    facts.expectedTrips.reset();
  return facts;
}
