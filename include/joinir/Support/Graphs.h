//===- Graphs.h - Our graphs for LLVM's algorithms --------------*- C++ -*-===//

#ifndef JOINIR_SUPPORT_GRAPHS_H
#define JOINIR_SUPPORT_GRAPHS_H

#include "mlir/Analysis/CallGraph.h"
#include "llvm/ADT/SCCIterator.h"

namespace mlir::joinir {

/// The `llvm::GraphTraits` of nodes whose member `edges` is a `SmallVector` of
/// pointers to other nodes.
template <typename Node, auto edges>
struct EdgeListTraits {
  using NodeRef = Node *;
  using ChildIteratorType = Node **;
  static Node *getEntryNode(Node *node) { return node; }
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names.
  static Node **child_begin(Node *node) { return (node->*edges).begin(); }
  static Node **child_end(Node *node) { return (node->*edges).end(); }
  // NOLINTEND(readability-identifier-naming)
};

/// The functions directly in `module`, each after those that it calls unless
/// they form a cycle, and each with whether it is in one.
inline SmallVector<std::pair<Operation *, bool>>
sortCalleesFirst(Operation *module, const CallGraph &graph) {
  SmallVector<std::pair<Operation *, bool>> sorted;
  for (auto cycle = llvm::scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
    for (const CallGraphNode *node : *cycle) {
      Operation *function = node->isExternal()
                                ? nullptr
                                : node->getCallableRegion()->getParentOp();
      if (function && function->getParentOp() == module)
        sorted.emplace_back(function, cycle.hasCycle());
    }
  }
  return sorted;
}

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_GRAPHS_H
