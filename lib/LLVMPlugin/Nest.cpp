//===- Nest.cpp - The part of a function that goes to MLIR ----------------===//

#include "Nest.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::nests;

/// A larger loop sends only the trips that a scan could skip, in instructions.
/// The limit also bounds how deep MLIR recurses, on the compiler's own stack.
static constexpr unsigned maxNestSize = 1000;

BasicBlock *nests::getUsingBlock(const Use &use) {
  auto *phi = dyn_cast<PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)
             : cast<Instruction>(use.getUser())->getParent();
}

unsigned nests::countInstructions(ArrayRef<BasicBlock *> blocks) {
  unsigned count = 0;
  for (BasicBlock *block : blocks)
    count += block->size();
  return count;
}

Blocks nests::inReversePostOrder(const Blocks &blocks) {
  // The walk enters no block that it takes for visited.
  SmallPtrSet<BasicBlock *, 32> visited;
  for (BasicBlock *block : blocks)
    for (BasicBlock *successor : successors(block))
      if (!blocks.contains(successor))
        visited.insert(successor);
  SmallVector<BasicBlock *> order;
  for (BasicBlock *block : post_order_ext(blocks.front(), visited))
    order.push_back(block);
  return {order.rbegin(), order.rend()};
}

static void findRejoined(Nest &nest) {
  SmallVector<BasicBlock *> worklist;
  for (BasicBlock *block : drop_begin(nest.blocks))
    if (any_of(predecessors(block), [&](BasicBlock *predecessor) {
          return !nest.blocks.contains(predecessor);
        }))
      worklist.push_back(block);
  while (!worklist.empty()) {
    BasicBlock *block = worklist.pop_back_val();
    if (block != nest.getHeader() && nest.blocks.contains(block) &&
        nest.rejoined.insert(block).second)
      append_range(worklist, successors(block));
  }
}

/// Adds `value` to each exit from which a use of it can be reached.
static void addToExits(Nest &nest, Instruction &value) {
  SmallVector<BasicBlock *> worklist;
  for (Use &use : value.uses())
    worklist.push_back(getUsingBlock(use));
  SmallPtrSet<BasicBlock *, 16> live;
  while (!worklist.empty()) {
    BasicBlock *block = worklist.pop_back_val();
    if (!nest.remains(block) || block == value.getParent() ||
        !live.insert(block).second)
      continue;
    if (auto *exit = nest.exits.find(block); exit != nest.exits.end())
      exit->second.push_back(&value);
    append_range(worklist, predecessors(block));
  }
}

std::optional<Nest> Nest::find(const Loop &loop, Roles &roles) {
  Blocks blocks = findCycles(loop.getHeader(), [&](BasicBlock &block) {
    return loop.contains(&block) &&
           none_of(block, [&](Instruction &instruction) {
             return roles.get(instruction) == Role::Fixed;
           });
  });
  if (countInstructions(blocks.getArrayRef()) > maxNestSize)
    blocks = findSkippableTrips(loop, roles);
  if (blocks.empty() || countInstructions(blocks.getArrayRef()) > maxNestSize)
    return std::nullopt;

  Nest nest = {&loop, inReversePostOrder(blocks), {}, {}};
  findRejoined(nest);
  for (BasicBlock *block : nest.blocks)
    for (BasicBlock *successor : successors(block))
      if (!nest.blocks.contains(successor))
        nest.exits.try_emplace(successor);
  for (BasicBlock *block : nest.blocks)
    for (Instruction &instruction : *block)
      addToExits(nest, instruction);
  return nest;
}

BasicBlock *Nest::getPredecessor() const {
  BasicBlock *only = nullptr;
  for (BasicBlock *block : predecessors(getHeader())) {
    if (!remains(block))
      continue;
    if (only && only != block)
      return nullptr;
    only = block;
  }
  return only;
}
