//===- MakeReducible.cpp - Give each cycle a single entry -----------------===//
// Take the children of one block in the dominator tree, and say that one leads
// to another if an edge goes from the first one's subtree to the second. A
// graph is irreducible exactly where such siblings lead to each other in a
// cycle.
//
// The siblings of each cycle get a *dispatcher*: a new block, through which the
// edges to them go, and which switches on the number of the one that was meant.
// It dominates them all, so it is the header of their loop. An edge from a
// sibling's own subtree stays as it is, and so a state that repeats is still a
// loop of its own.
//
// No code is duplicated, and no block loses a dominator, so values stay valid.
// Each edge is changed at most once, which keeps time and output linear.
//===----------------------------------------------------------------------===//

#include "Raising.h"

#include "joinir/Support/Graphs.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "joinir-raise"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// A block, as a child in the dominator tree.
struct Sibling {
  struct Edge {
    BlockOperand *operand;
    /// The sibling whose subtree it leaves. Null if it leaves their dominator.
    Sibling *from;
  };

  Block *block = nullptr;
  /// The edges to the block, but for those from its own subtree.
  SmallVector<Edge, 2> edges;
  /// The siblings that this one leads to.
  SmallVector<Sibling *, 2> successors;
  SmallVector<Sibling *, 2> children;
  Block *dispatcher = nullptr;
};

using Group = SmallVector<Sibling *, 1>;
} // namespace

template <>
struct llvm::GraphTraits<Sibling *>
    : EdgeListTraits<Sibling, &Sibling::successors> {};

static std::vector<Sibling> findSiblings(Region &region) {
  std::vector<Sibling> siblings(region.getBlocks().size());
  DenseMap<Block *, Sibling *> siblingOf;
  for (auto [sibling, block] : llvm::zip(siblings, region))
    siblingOf[sibling.block = &block] = &sibling;

  DominanceInfo dominance;
  // The dominators of the current block, and then itself.
  SmallVector<Sibling *> path;
  for (DominanceInfoNode *node :
       llvm::depth_first(dominance.getRootNode(&region))) {
    path.truncate(node->getLevel());
    Sibling *current = siblingOf[node->getBlock()];
    if (!path.empty())
      path.back()->children.push_back(current);
    path.push_back(current);
    for (BlockOperand &edge : current->block->back().getBlockOperands()) {
      // The target's immediate dominator also dominates the edge's source.
      unsigned level = dominance.getNode(edge.get())->getLevel();
      Sibling *from = level < path.size() ? path[level] : nullptr;
      Sibling *to = siblingOf[edge.get()];
      if (from == to)
        continue;
      to->edges.push_back({&edge, from});
      if (from)
        from->successors.push_back(to);
    }
  }
  return siblings;
}

/// The children of `parent` that a sibling leads to: each cycle as one group,
/// and any other child alone.
static SmallVector<Group> findMerges(const Sibling &parent) {
  SmallVector<Group> groups;
  if (parent.children.size() < 2)
    return groups;
  Sibling start;
  for (Sibling *child : parent.children)
    llvm::append_range(start.successors, child->successors);
  for (auto scc = llvm::scc_begin(&start); !scc.isAtEnd(); ++scc)
    if (scc->front() != &start)
      groups.emplace_back(scc->begin(), scc->end());
  return groups;
}

/// For each target, the arguments of `dispatcher` that stand for its own. Only
/// one target is meant at a time, so they share those of each type.
static std::vector<SmallVector<Value>> shareArguments(Block *dispatcher,
                                                      const Group &targets) {
  std::vector<SmallVector<Value>> passed;
  DenseMap<Type, SmallVector<Value>> shared;
  for (Sibling *target : targets) {
    llvm::SmallDenseMap<Type, unsigned> numTaken;
    SmallVector<Value> &values = passed.emplace_back();
    for (BlockArgument own : target->block->getArguments()) {
      SmallVector<Value> &ofType = shared[own.getType()];
      unsigned index = numTaken[own.getType()]++;
      if (index == ofType.size())
        ofType.push_back(dispatcher->addArgument(own.getType(), own.getLoc()));
      values.push_back(ofType[index]);
    }
  }
  return passed;
}

/// Ends the builder's block by going to the target that `selector` stands for.
static void dispatch(OpBuilder &builder, Value selector,
                     ArrayRef<APInt> numbers, ArrayRef<Block *> targets,
                     ArrayRef<ValueRange> arguments) {
  // Much in MLIR takes time in the square of a switch's size.
  constexpr size_t maxCases = 256;
  Location loc = withoutSourceName(selector.getLoc());
  if (targets.size() <= maxCases) {
    cf::SwitchOp::create(builder, loc, selector, targets[0], arguments[0],
                         numbers.drop_front(), targets.drop_front(),
                         arguments.drop_front());
    return;
  }
  size_t half = targets.size() / 2;
  Value isLow = arith::CmpIOp::create(
      builder, loc, arith::CmpIPredicate::ult, selector,
      createConstant(builder, loc, selector.getType(), numbers[half]));
  OpBuilder inLow = builder, inHigh = builder;
  Block *low = inLow.createBlock(targets[0]);
  cf::CondBranchOp::create(builder, loc, isLow, low,
                           inHigh.createBlock(targets[half]));
  dispatch(inLow, selector, numbers.take_front(half), targets.take_front(half),
           arguments.take_front(half));
  dispatch(inHigh, selector, numbers.drop_front(half), targets.drop_front(half),
           arguments.drop_front(half));
}

static void addDispatcher(Group targets) {
  // In the order of the blocks.
  llvm::sort(targets);
  Block *first = targets.front()->block;
  Location loc = first->front().getLoc();
  LDBG() << "a dispatcher for " << targets.size() << " blocks at " << loc;
  OpBuilder builder(loc.getContext());
  Type numberType = builder.getI32Type();
  Block *dispatcher =
      builder.createBlock(first, numberType, withSourceName(loc, "entry"));
  std::vector<SmallVector<Value>> passed = shareArguments(dispatcher, targets);
  SmallVector<APInt> numbers;
  SmallVector<Block *> blocks;
  for (Sibling *target : targets) {
    target->dispatcher = dispatcher;
    numbers.emplace_back(32, numbers.size());
    blocks.push_back(target->block);
  }
  dispatch(builder, dispatcher->getArgument(0), numbers, blocks,
           SmallVector<ValueRange>(passed.begin(), passed.end()));

  // An argument that the target does not take stays as it is inside the cycle,
  // and starts as poison.
  builder.setInsertionPoint(first->getParent()->front().getTerminator());
  SmallVector<Value> unset(dispatcher->getArguments());
  for (Value &value : llvm::drop_begin(unset))
    value = ub::PoisonOp::create(builder, loc, value.getType());

  for (auto [target, number, arguments] : llvm::zip(targets, numbers, passed)) {
    // A relay for all sources would be a merge, and each merge nests the loop's
    // body one level deeper.
    llvm::SmallDenseMap<Operation *, Block *> relays;
    for (auto [edge, from] : target->edges) {
      Block *&relay = relays[edge->getOwner()];
      if (!relay) {
        Location at = edge->getOwner()->getLoc();
        relay = builder.createBlock(dispatcher);
        SmallVector<Value> values = unset;
        if (from && from->dispatcher == dispatcher)
          llvm::copy(dispatcher->getArguments(), values.begin());
        values[0] = createConstant(builder, at, numberType, number);
        for (Value shared : arguments)
          values[cast<BlockArgument>(shared).getArgNumber()] =
              relay->addArgument(shared.getType(), shared.getLoc());
        cf::BranchOp::create(builder, at, dispatcher, values);
      }
      edge->set(relay);
    }
  }
}

void raising::makeReducible(Region &region) {
  std::vector<Sibling> siblings = findSiblings(region);
  auto merges = llvm::map_to_vector(siblings, findMerges);
  auto isCycle = [](const Group &group) { return group.size() > 1; };
  if (llvm::none_of(merges, [&](ArrayRef<Group> groups) {
        return llvm::any_of(groups, isCycle);
      }))
    return;

  for (SmallVector<Group> &groups : merges) {
    // Each group needs a join around the earlier ones. A generated automaton
    // has thousands, and they are all sent through one dispatcher instead.
    if (groups.size() > maxNestedJoins) {
      for (const Group &group : llvm::drop_begin(groups))
        llvm::append_range(groups.front(), group);
      groups.truncate(1);
    }
    for (const Group &group : llvm::make_filter_range(groups, isCycle))
      addDispatcher(group);
  }
}
