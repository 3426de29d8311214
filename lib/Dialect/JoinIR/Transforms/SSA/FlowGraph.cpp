//===- FlowGraph.cpp - Nested control flow as one flat graph --------------===//
// Code after an op that never completes is given an edge from before that op.
// The graph thus has every path that MLIR's own dominance assumes, and a value
// that dominates a node here also dominates it for the verifier.
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "joinir/Support/Graphs.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/GenericDomTreeConstruction.h"

namespace {
/// A node, as LLVM's dominator tree needs it.
struct Vertex {
  std::vector<Vertex> *graph;
  llvm::SmallVector<Vertex *, 2> successors = {}, predecessors = {};

  std::vector<Vertex> *getParent() const { return graph; }
  void printAsOperand(llvm::raw_ostream &, bool) const {}
};

template <auto edges>
struct VertexTraits : mlir::joinir::EdgeListTraits<Vertex, edges> {
  static unsigned getNumber(const Vertex *at) { return at - at->graph->data(); }
};
} // namespace

// NOLINTBEGIN(readability-identifier-naming)
namespace llvm {
template <>
struct GraphTraits<Vertex *> : VertexTraits<&Vertex::successors> {};
template <>
struct GraphTraits<const Vertex *> : GraphTraits<Vertex *> {};
template <>
struct GraphTraits<Inverse<Vertex *>> : VertexTraits<&Vertex::predecessors> {};
template <>
struct GraphTraits<std::vector<Vertex> *> {
  using Graph = std::vector<Vertex>;
  using nodes_iterator = pointer_iterator<Graph::iterator>;
  static Vertex *getEntryNode(Graph *graph) { return graph->data(); }
  static auto nodes_begin(Graph *graph) {
    return nodes_iterator(graph->begin());
  }
  static auto nodes_end(Graph *graph) { return nodes_iterator(graph->end()); }
  static unsigned getMaxNumber(Graph *graph) { return graph->size(); }
  static unsigned getNumberEpoch(Graph *) { return 0; }
};
} // namespace llvm
// NOLINTEND(readability-identifier-naming)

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

void FlowGraph::computeDominance() {
  std::vector<Vertex> graph;
  graph.resize(nodes.size(), Vertex{&graph});
  for (auto [node, vertex] : llvm::drop_begin(llvm::zip(nodes, graph))) {
    if (node.port != none)
      for (const Edge &edge : ports[node.port].edges)
        if (edge.from != none)
          vertex.predecessors.push_back(&graph[edge.from]);
    if (vertex.predecessors.empty())
      vertex.predecessors.push_back(&graph[node.previous]);
    for (Vertex *from : vertex.predecessors)
      from->successors.push_back(&vertex);
  }
  llvm::DomTreeBase<Vertex> tree;
  tree.recalculate(graph);
  tree.updateDFSNumbers();
  for (auto [node, vertex] : llvm::zip(nodes, graph)) {
    const auto *inTree = tree.getNode(&vertex);
    node.preorder = inTree->getDFSNumIn();
    node.treeEnd = inTree->getDFSNumOut();
    if (inTree->getIDom())
      node.dominator = inTree->getIDom()->getBlock() - graph.data();
  }

  // A climb stops where an earlier one passed, which keeps a merge of many
  // exits linear.
  for (Id node = 1; node != nodes.size(); ++node) {
    for (Vertex *from : graph[node].predecessors) {
      for (Id other = from - graph.data(); other != nodes[node].dominator;
           other = nodes[other].dominator) {
        SmallVector<Id, 2> &frontier = nodes[other].frontier;
        if (!frontier.empty() && frontier.back() == node)
          break;
        frontier.push_back(node);
      }
    }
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
