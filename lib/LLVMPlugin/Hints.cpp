//===- Hints.cpp - The hints that a nest's copy lacks ---------------------===//
// A scan skips trips, and with them their hints. An assumption can simply go.
// The other two kinds come in sets, of which either all or none must be there.
//===----------------------------------------------------------------------===//

#include "Hints.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

void nests::dropHints(const Nest &nest) {
  SmallSetVector<Value *, 4> slots;
  SmallPtrSet<Metadata *, 4> scopes;
  for (BasicBlock *block : nest.blocks) {
    for (Instruction &instruction : *block) {
      if (auto *marker = dyn_cast<LifetimeIntrinsic>(&instruction);
          marker && isa<AllocaInst>(marker->getArgOperand(0)))
        slots.insert(marker->getArgOperand(0));
      if (auto *declaration = dyn_cast<NoAliasScopeDeclInst>(&instruction))
        scopes.insert_range(declaration->getScopeList()->operands());
    }
  }

  // A slot without markers lives as long as its function.
  for (Value *slot : slots)
    for (User *user : make_early_inc_range(slot->users()))
      if (auto *marker = dyn_cast<LifetimeIntrinsic>(user))
        marker->eraseFromParent();

  // Without its declaration, a scope that held for one trip would hold for all.
  if (scopes.empty())
    return;
  for (Instruction &instruction : instructions(nest.getHeader()->getParent())) {
    MDNode *list = instruction.getMetadata(LLVMContext::MD_noalias);
    if (!list)
      continue;
    SmallVector<Metadata *> kept(list->operands());
    erase_if(kept, [&](Metadata *scope) { return scopes.contains(scope); });
    instruction.setMetadata(LLVMContext::MD_noalias,
                            MDNode::get(list->getContext(), kept));
  }
}
