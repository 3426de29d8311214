//===- MakeReducible.cpp - Give each cycle a single entry -----------------===//
// A cycle that can be entered at several blocks gets a new header, which
// switches on the number of the block that was meant. Every edge to one of
// those blocks, from outside or inside, goes through it. No code is duplicated,
// and no block loses a dominator, so the values stay valid.
//===----------------------------------------------------------------------===//

#include "Raising.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SCCIterator.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// A block among the blocks of one cycle, without the edges to its header.
struct CycleNode {
  Block *block;
  SmallVector<CycleNode *, 2> successors = {};
};
} // namespace

template <>
struct llvm::GraphTraits<CycleNode *> {
  using NodeRef = CycleNode *;
  using ChildIteratorType = CycleNode **;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming)
  static CycleNode **child_begin(NodeRef node) {
    return node->successors.begin();
  }
  static CycleNode **child_end(NodeRef node) { return node->successors.end(); }
  // NOLINTEND(readability-identifier-naming)
};

using Blocks = SmallVector<Block *>;

static bool isReducible(Region &region, ArrayRef<Block *> reversePostOrder) {
  DominanceInfo dominance;
  DenseSet<Block *> passed;
  for (Block *block : reversePostOrder) {
    passed.insert(block);
    for (Block *successor : block->getSuccessors())
      if (passed.contains(successor) && !dominance.dominates(successor, block))
        return false;
  }
  return true;
}

/// The outermost cycles among `blocks` that avoid the first, their header.
static SmallVector<Blocks> findInnerCycles(ArrayRef<Block *> blocks) {
  std::vector<CycleNode> nodes;
  for (Block *block : blocks)
    nodes.push_back({block});
  DenseMap<Block *, CycleNode *> nodeOf;
  for (CycleNode &node : llvm::drop_begin(nodes))
    nodeOf[node.block] = &node;
  for (CycleNode &node : nodes)
    for (Block *successor : node.block->getSuccessors())
      if (CycleNode *inner = nodeOf.lookup(successor))
        node.successors.push_back(inner);

  SmallVector<Blocks> cycles;
  for (auto scc = llvm::scc_begin(&nodes.front()); !scc.isAtEnd(); ++scc)
    if (scc->size() > 1)
      cycles.push_back(llvm::map_to_vector<6>(
          llvm::reverse(*scc), [](CycleNode *node) { return node->block; }));
  return cycles;
}

/// Sends every edge to one of `entries` through a new header. Returns it,
/// followed by the new blocks that lie on edges from `members`.
static Blocks addHeader(ArrayRef<Block *> entries,
                        const DenseSet<Block *> &members) {
  Region *region = entries.front()->getParent();
  Location loc = entries.front()->front().getLoc();
  OpBuilder builder(loc.getContext());
  Type numberType = builder.getI32Type();
  Block *header = builder.createBlock(entries.front(), numberType,
                                      withSourceName(loc, "entry"));
  Blocks added = {header};

  SmallVector<APInt> numbers;
  for (Block *entry : entries) {
    numbers.emplace_back(32, numbers.size());
    // Variables spare each edge the arguments of all the other entries.
    SmallVector<Value> variables;
    for (BlockArgument argument : entry->getArguments()) {
      builder.setInsertionPointToStart(&region->front());
      variables.push_back(VarOp::create(builder, argument.getLoc(),
                                        getSourceName(argument),
                                        argument.getType()));
    }

    // One block for the edges from outside the cycle, and one for the others.
    Block *relays[2] = {};
    for (BlockOperand &edge : llvm::make_early_inc_range(entry->getUses())) {
      bool isInside = members.contains(edge.getOwner()->getBlock());
      Block *&relay = relays[isInside];
      if (!relay) {
        relay = builder.createBlock(header);
        for (auto [variable, argument] :
             llvm::zip(variables, entry->getArguments()))
          SetOp::create(
              builder, loc, variable,
              relay->addArgument(argument.getType(), argument.getLoc()));
        cf::BranchOp::create(
            builder, loc, header,
            createConstant(builder, loc, numberType, numbers.back()));
        if (isInside)
          added.push_back(relay);
      }
      edge.set(relay);
    }

    builder.setInsertionPointToStart(entry);
    for (auto [variable, argument] :
         llvm::zip(variables, entry->getArguments()))
      argument.replaceAllUsesWith(GetOp::create(builder, loc, variable));
    entry->eraseArguments(0, entry->getNumArguments());
  }

  builder.setInsertionPointToEnd(header);
  cf::SwitchOp::create(builder, loc, header->getArgument(0), entries.front(),
                       {}, ArrayRef(numbers).drop_front(), entries.drop_front(),
                       SmallVector<ValueRange>(entries.size() - 1));
  return added;
}

void raising::makeReducible(Region &region) {
  Blocks all = llvm::to_vector(
      llvm::ReversePostOrderTraversal<Block *>(&region.front()));
  if (isReducible(region, all))
    return;

  SmallVector<Blocks> worklist = findInnerCycles(all);
  while (!worklist.empty()) {
    Blocks cycle = worklist.pop_back_val();
    DenseSet<Block *> members(llvm::from_range, cycle);
    Block **entriesEnd = llvm::partition(cycle, [&](Block *block) {
      return llvm::any_of(block->getPredecessors(),
                          [&](Block *from) { return !members.contains(from); });
    });
    if (ArrayRef<Block *> entries(cycle.begin(), entriesEnd);
        entries.size() > 1) {
      Blocks added = addHeader(entries, members);
      cycle.insert(cycle.begin(), added.begin(), added.end());
    }
    worklist.append(findInnerCycles(cycle));
  }
}
