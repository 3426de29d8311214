//===- Rewire.cpp - Connect a nest's copy to the code around it -----------===//
// A value of the nest now has several definitions: one on each edge that leaves
// the copy, and the old one if its block remains. Every path to a use passes
// one of them last, because the old definition dominated the use and each exit
// on the way to it passes the value. So SSA construction finds the right one.
//===----------------------------------------------------------------------===//

#include "Rewire.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace llvm::nests;

SmallVector<PHINode *> nests::copyEntryPhis(const Nest &nest,
                                            MutableArrayRef<Value *> values) {
  SmallVector<PHINode *> copies;
  for (Value *&value : values) {
    auto *phi = dyn_cast<PHINode>(value);
    if (!phi || phi->getParent() != nest.getHeader())
      continue;
    PHINode *copy = PHINode::Create(phi->getType(), 2, phi->getName());
    for (auto [incoming, block] : zip(phi->incoming_values(), phi->blocks()))
      if (nest.remains(block))
        copy->addIncoming(incoming, block);
    value = copies.emplace_back(copy);
  }
  return copies;
}

namespace {
using Definitions = SmallVector<std::pair<BasicBlock *, Value *>, 2>;
} // namespace

static void rewriteUses(const Nest &nest, Instruction &old,
                        const Definitions &definitions) {
  SSAUpdater updater;
  updater.Initialize(old.getType(), old.getName());
  for (auto [block, value] : definitions)
    updater.AddAvailableValue(block, value);
  if (nest.remains(old.getParent()))
    updater.AddAvailableValue(old.getParent(), &old);
  for (Use *use : to_vector(make_pointer_range(old.uses())))
    if (getUsingBlock(*use) != old.getParent())
      updater.RewriteUse(*use);
}

void nests::rewire(const Nest &nest, BasicBlock *entry,
                   ArrayRef<NewExit> exits) {
  MapVector<Instruction *, Definitions> definitions;
  for (const NewExit &exit : exits) {
    BasicBlock *from = exit.terminator->getParent();
    const WeakTrackingVH *next = exit.values.begin();
    for (PHINode &phi : exit.target->phis())
      phi.addIncoming(*next++, from);
    for (Instruction *old : nest.exits.find(exit.target)->second)
      definitions[old].emplace_back(from, *next++);
  }

  BasicBlock *header = nest.getHeader();
  for (BasicBlock *block : to_vector(predecessors(header)))
    if (nest.remains(block))
      block->getTerminator()->replaceSuccessorWith(header, entry);
  auto dead = filter_to_vector(
      nest.blocks, [&](BasicBlock *block) { return !nest.remains(block); });
  for (BasicBlock *block : dead)
    for (BasicBlock *successor : successors(block))
      if (nest.remains(successor))
        successor->removePredecessor(block, /*KeepOneInputPHIs=*/true);
  for (BasicBlock *block : dead)
    block->dropAllReferences();

  for (auto &[old, found] : definitions)
    rewriteUses(nest, *old, found);
  for (BasicBlock *block : dead) {
    // Any use that is left lies behind an exit that the copy never takes.
    for (Instruction &old : *block)
      old.replaceAllUsesWith(PoisonValue::get(old.getType()));
    block->eraseFromParent();
  }
}
