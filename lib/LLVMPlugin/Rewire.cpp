//===- Rewire.cpp - Connect a nest's copy to the code around it -----------===//
// A value of the nest now has several definitions: one on each edge that leaves
// the copy, and the old one if its block remains. Every path to a use passes
// one of them last, because the old definition dominated the use and each exit
// on the way to it passes the value. So SSA construction finds the right one.
//===----------------------------------------------------------------------===//

#include "Rewire.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace llvm::nests;

/// How far before a debug record its value is looked for, in blocks.
static constexpr unsigned maxRecordDistance = 16;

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

/// A debug record must not be the reason for a phi, or -g would change the
/// code.
static void rewriteRecords(const Nest &nest, Instruction &old,
                           const Definitions &definitions,
                           const SSAUpdater &updater) {
  SmallVector<DbgVariableRecord *> records;
  findDbgUsers(&old, records);
  Value *only = definitions.size() == 1 && !nest.remains(old.getParent())
                    ? definitions[0].second
                    : PoisonValue::get(old.getType());
  for (DbgVariableRecord *record : records) {
    BasicBlock *block = record->getParent();
    if (block == old.getParent() || !nest.remains(block))
      continue;
    for (unsigned step = 0;
         block && step < maxRecordDistance && !updater.HasValueForBlock(block);
         ++step)
      block = block->getUniquePredecessor();
    Value *known = block ? updater.FindValueForBlock(block) : nullptr;
    record->replaceVariableLocationOp(&old, known ? known : only);
  }
}

static void rewriteUses(const Nest &nest, Instruction &old,
                        const Definitions &definitions) {
  SSAUpdater updater;
  updater.Initialize(old.getType(), old.getName());
  for (auto [block, value] : definitions)
    updater.AddAvailableValue(block, value);
  if (nest.remains(old.getParent()))
    updater.AddAvailableValue(old.getParent(), &old);
  // Without a definition, a use lies behind an exit that the copy never takes,
  // and gets poison.
  for (Use *use : to_vector(make_pointer_range(old.uses())))
    if (getUsingBlock(*use) != old.getParent())
      updater.RewriteUse(*use);
  rewriteRecords(nest, old, definitions, updater);
}

void nests::rewire(const Nest &nest, BasicBlock *entry,
                   ArrayRef<NewExit> exits) {
  DenseMap<Instruction *, Definitions> definitions;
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

  // Rewriting adds phis to the blocks that remain.
  SmallVector<Instruction *> used;
  for (BasicBlock *block : nest.blocks)
    for (Instruction &old : *block)
      if (!old.use_empty() || old.isUsedByMetadata())
        used.push_back(&old);
  for (Instruction *old : used)
    rewriteUses(nest, *old, definitions.lookup(old));
  for (BasicBlock *block : dead)
    block->eraseFromParent();
}
