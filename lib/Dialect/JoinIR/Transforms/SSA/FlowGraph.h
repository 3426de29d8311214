//===- FlowGraph.h - Nested control flow as one flat graph ------*- C++ -*-===//
// Exits, yields and branches all become edges between nodes, which are runs of
// ops with no control flow inside. Dominance then means what it does in a CFG.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SSA_FLOWGRAPH_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SSA_FLOWGRAPH_H

#include "mlir/IR/Operation.h"

#include <vector>

namespace mlir::joinir {

class FlowGraph {
public:
  using Id = unsigned;
  static constexpr Id none = ~Id(0);

  struct Edge {
    /// The node whose end this edge leaves; `none` in an unreachable block.
    Id from;
    /// Takes the values. Null stands for the inits of a loop, or for an absent
    /// `else`.
    Operation *terminator;
    unsigned successor = 0;
  };

  /// A list of values that several edges supply. They arrive as arguments of
  /// `block`, as results of `op`, or as both.
  struct Port {
    Block *block;
    Operation *op;
    SmallVector<Edge, 2> edges;
  };

  struct Node {
    /// Where control arrives from, if it can bring values along.
    Id port;
    /// The sole predecessor, when no edge reaches `port`.
    Id previous;
    Id scope;
    /// Whether the node follows the port's op, and so sees its results.
    bool seesResults;
    Id dominator = 0;
    /// The node dominates those whose `preorder` is in [preorder, treeEnd).
    Id preorder = 0, treeEnd = 0;
    SmallVector<Id, 2> frontier = {};
  };

  /// Builds the graph of `region` without entering isolated ops. Calls `visit`
  /// on each reachable op, after every op that dominates it.
  FlowGraph(Region &region, function_ref<void(Operation *, Id node)> visit);

  /// Fills in the dominator tree and the dominance frontiers.
  void computeDominance();

  bool dominates(Id a, Id b) const {
    return nodes[a].preorder <= nodes[b].preorder &&
           nodes[b].preorder < nodes[a].treeEnd;
  }

  /// A value of the node `from` dominates `to`, but may be confined to a region
  /// that `to` is not in. Returns the node whose port must pass it out, or
  /// `none` if `to` can use it as it is.
  Id findExport(Id from, Id to) const;

  std::vector<Node> nodes;
  std::vector<Port> ports;

private:
  /// A region, which holds the nodes in [first, end).
  struct Scope {
    Id parent, first, end;
    /// The node that follows the region's op.
    Id after;
  };
  struct LabelPorts {
    Id repeat, leave;
  };

  Id addPort(Block *block, Operation *op);
  Id addNode(Id port, Id previous, Id scope, bool seesResults = false);
  void addRegion(Region &region, Id parent, Id previous, Id entry, Id yield);
  void addBlock(Block &block, Id node, Id yield);
  void addEdges(Operation *terminator, Id from, Id yield);
  Id addRegionOp(Operation *op, Id before);

  function_ref<void(Operation *, Id)> visit;
  std::vector<Scope> scopes;
  DenseMap<Value, LabelPorts> labelPorts;
  DenseMap<Block *, Id> blockPorts;
};

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SSA_FLOWGRAPH_H
