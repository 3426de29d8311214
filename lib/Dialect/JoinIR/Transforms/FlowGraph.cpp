//===- FlowGraph.cpp - Nested control flow as one flat graph --------------===//
// Code after an op that never completes is given an edge from before that op.
// The graph thus has every path that MLIR's own dominance assumes, and a value
// that dominates a node here also dominates it for the verifier.
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::joinir {

using Id = FlowGraph::Id;

FlowGraph::FlowGraph(Region &region, function_ref<void(Operation *, Id)> visit)
    : visit(visit) {
  addRegion(region, none, none, none, none);
}

Id FlowGraph::addPort(Block *block, Operation *op) {
  ports.push_back({block, op, {}});
  return ports.size() - 1;
}

Id FlowGraph::addNode(Id port, Id previous, Id scope, bool seesResults) {
  nodes.push_back({port, previous, scope, seesResults});
  return nodes.size() - 1;
}

void FlowGraph::addRegion(Region &region, Id parent, Id previous, Id entry,
                          Id yield) {
  Id scope = scopes.size();
  scopes.push_back({parent, Id(nodes.size()), none, none});
  Block *entryBlock = &region.front();
  if (region.hasOneBlock()) {
    addBlock(*entryBlock, addNode(entry, previous, scope), yield);
  } else {
    for (Block &block : llvm::drop_begin(region))
      blockPorts[&block] = addPort(&block, nullptr);
    blockPorts[entryBlock] = entry;
    DenseSet<Block *> reachable;
    for (Block *block : llvm::ReversePostOrderTraversal<Block *>(entryBlock)) {
      reachable.insert(block);
      addBlock(*block, addNode(blockPorts[block], previous, scope), yield);
    }
    for (Block &block : region)
      if (!reachable.contains(&block) && !block.empty())
        addEdges(&block.back(), none, yield);
  }
  scopes[scope].end = nodes.size();
}

void FlowGraph::addBlock(Block &block, Id node, Id yield) {
  for (Operation &op : block) {
    visit(&op, node);
    if (op.getNumRegions() != 0 && !op.hasTrait<OpTrait::IsIsolatedFromAbove>())
      node = addRegionOp(&op, node);
  }
  if (!block.empty())
    addEdges(&block.back(), node, yield);
}

void FlowGraph::addEdges(Operation *terminator, Id from, Id yield) {
  if (isa<BreakOp, ContinueOp, JumpOp>(terminator)) {
    auto label = labelPorts.find(cast<ExitOpInterface>(terminator).getLabel());
    if (label == labelPorts.end())
      return;
    auto [repeat, leave] = label->second;
    ports[isa<ContinueOp>(terminator) ? repeat : leave].edges.push_back(
        {from, terminator});
  } else if (yield != none && yieldsToParent(terminator)) {
    ports[yield].edges.push_back({from, terminator});
  }
  for (auto [index, block] : llvm::enumerate(terminator->getSuccessors()))
    ports[blockPorts.at(block)].edges.push_back(
        {from, terminator, unsigned(index)});
}

/// Returns the node that follows `op`.
Id FlowGraph::addRegionOp(Operation *op, Id before) {
  Id scope = nodes[before].scope, results = none;
  SmallVector<Id, 2> ownScopes;
  auto add = [&](Region &region, Id entry, Id yield) {
    ownScopes.push_back(scopes.size());
    addRegion(region, scope, before, entry, yield);
  };
  Region &first = op->getRegion(0);
  auto addCarriers = [&](Operation *alsoResultsOf) {
    Id port = addPort(&first.front(), alsoResultsOf);
    ports[port].edges.push_back({before, nullptr});
    return port;
  };

  switch (RegionFlow flow = getRegionFlow(op)) {
  case RegionFlow::Loop:
  case RegionFlow::Join: {
    Id carriers = flow == RegionFlow::Loop ? addCarriers(nullptr) : none;
    results = addPort(nullptr, op);
    labelPorts[first.getArgument(0)] = {carriers, results};
    add(first, carriers, none);
    break;
  }
  case RegionFlow::Choice:
    results = addPort(nullptr, op);
    for (Region &region : op->getRegions()) {
      if (region.empty())
        ports[results].edges.push_back({before, nullptr});
      else
        add(region, none, results);
    }
    break;
  case RegionFlow::For:
    results = addCarriers(op);
    add(first, results, results);
    break;
  case RegionFlow::While: {
    Id carriers = addCarriers(nullptr);
    results = addPort(&op->getRegion(1).front(), op);
    add(first, carriers, results);
    add(op->getRegion(1), results, carriers);
    break;
  }
  case RegionFlow::Opaque:
    for (Region &region : op->getRegions())
      if (!region.empty())
        add(region, none, none);
    break;
  }

  Id after = addNode(results, before, scope, /*seesResults=*/true);
  for (Id own : ownScopes)
    scopes[own].after = after;
  return after;
}

/// Goes from the last edge to the first, and so mostly up the dominator tree.
template <typename Callback>
void FlowGraph::forEachPredecessor(Id node, Callback callback) const {
  bool reached = false;
  if (nodes[node].port != none) {
    for (const Edge &edge : llvm::reverse(ports[nodes[node].port].edges)) {
      if (edge.from == none)
        continue;
      reached = true;
      callback(edge.from);
    }
  }
  if (!reached)
    callback(nodes[node].previous);
}

/// Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm" (2001).
/// Their climbs stop here at a node that an earlier climb passed, which keeps
/// a merge of many exits linear.
void FlowGraph::computeDominance() {
  Id size = nodes.size();
  std::vector<Id> passedFor;
  for (bool firstPass = true, changed = true; changed; firstPass = false) {
    changed = false;
    passedFor.assign(size, none);
    for (Id node = 1; node != size; ++node) {
      Id common = none;
      forEachPredecessor(node, [&](Id other) {
        if (firstPass && other >= node)
          return;
        if (common == none)
          common = other;
        while (other != common && passedFor[other] != node) {
          Id &deeper = other > common ? other : common;
          passedFor[deeper] = node;
          deeper = nodes[deeper].dominator;
        }
      });
      changed |= std::exchange(nodes[node].dominator, common) != common;
    }
  }

  for (Id node = 1; node != size; ++node) {
    forEachPredecessor(node, [&](Id other) {
      for (; other != nodes[node].dominator; other = nodes[other].dominator) {
        SmallVector<Id, 2> &frontier = nodes[other].frontier;
        if (!frontier.empty() && frontier.back() == node)
          break;
        frontier.push_back(node);
      }
    });
  }

  // A dominator has a lower number than its children, so two sweeps number the
  // tree in preorder.
  std::vector<Id> treeSize(size, 1);
  for (Id node = size - 1; node != 0; --node)
    treeSize[nodes[node].dominator] += treeSize[node];
  nodes[0].treeEnd = 1;
  for (Id node = 1; node != size; ++node) {
    Id &next = nodes[nodes[node].dominator].treeEnd;
    nodes[node].preorder = next;
    nodes[node].treeEnd = next + 1;
    next += treeSize[node];
  }
}

Id FlowGraph::findExport(Id from, Id to) const {
  const Scope *outermost = nullptr;
  for (const Scope *scope = &scopes[nodes[from].scope];
       to < scope->first || to >= scope->end; scope = &scopes[scope->parent])
    outermost = scope;
  if (!outermost)
    return none;
  // Only the second region of a `while` is dominated by its sibling.
  return to < outermost->after ? outermost->end : outermost->after;
}

} // namespace mlir::joinir
