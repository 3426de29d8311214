//===- StateLoops.cpp - Loops that have a second entry --------------------===//
// The entries of a cycle are siblings in the dominator tree. Two of them make a
// loop if the part of the function that each dominates branches to the other.
//===----------------------------------------------------------------------===//

#include "StateLoops.h"

#include "Candidates.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace llvm::nests;

/// How far below an entry a state's tests may lie, in the dominator tree.
static constexpr unsigned maxDepth = 32;

/// The sibling of `node` that dominates `block`, or null.
static BasicBlock *findSibling(const DomTreeNode *node, BasicBlock *block,
                               const DominatorTree &dominators) {
  const DomTreeNode *at = dominators.getNode(block);
  if (!at || at->getLevel() < node->getLevel() ||
      at->getLevel() > node->getLevel() + maxDepth)
    return nullptr;
  while (at->getLevel() > node->getLevel())
    at = at->getIDom();
  return at != node ? at->getBlock() : nullptr;
}

SmallVector<Loop *> nests::addStateLoops(Function &function,
                                         const DominatorTree &dominators,
                                         LoopInfo &loops) {
  SetVector<std::pair<BasicBlock *, BasicBlock *>> leadsTo;
  for (BasicBlock &block : function)
    if (const DomTreeNode *node = dominators.getNode(&block))
      for (BasicBlock *predecessor : predecessors(&block))
        if (BasicBlock *sibling = findSibling(node, predecessor, dominators))
          leadsTo.insert({sibling, &block});

  SmallVector<Loop *> added;
  auto isResumed = [&](BasicBlock *block) {
    return is_contained(predecessors(block),
                        dominators.getNode(block)->getIDom()->getBlock());
  };
  for (auto [other, header] : leadsTo) {
    Loop *parent = loops.getLoopFor(header);
    // The entry that the dispatcher jumps to is the rarer one.
    if (!leadsTo.contains({header, other}) ||
        (isResumed(header) && !isResumed(other)) ||
        loops.getLoopFor(other) != parent || is_contained(added, parent) ||
        loops.isLoopHeader(header))
      continue;
    Blocks blocks = findCycles(
        header, [&, header = header, other = other](BasicBlock &block) {
          return loops.getLoopFor(&block) == parent &&
                 (dominators.dominates(header, &block) ||
                  dominators.dominates(other, &block));
        });
    if (blocks.empty())
      continue;
    Loop *loop = added.emplace_back(loops.AllocateLoop());
    if (parent)
      parent->addChildLoop(loop);
    else
      loops.addTopLevelLoop(loop);
    for (BasicBlock *block : blocks) {
      loop->addBlockEntry(block);
      loops.changeLoopFor(block, loop);
    }
  }
  return added;
}
