//===- InferCarriers.cpp - Turn variables into SSA values -----------------===//
// Front ends write mutable variables; analyses and lowerings want carriers:
//
//   var i; set i, 0; loop { set i, get i + 1; ... }   =>   loop(i = 0) { ... }
//
// Nested control flow is flattened to a graph, in which the iterated dominance
// frontier of a slot's writes says where its values may merge (Cytron et al.,
// 1991). A merge becomes a carrier, result or block argument only when a read
// asks for it, directly or through another merge, so only what is live is
// carried. Each question is one binary search among the slot's definitions; no
// step visits all nodes, or all exits, for each slot.
//
// An alloca that escapes, is accessed in part, volatile or atomic, or is
// written inside an op of unknown control flow, is left as it is.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"

#include "../Scopes/Scopes.h"
#include "FlowGraph.h"
#include "Slots.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_INFERCARRIERSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"

namespace {

using Id = FlowGraph::Id;
constexpr Id none = FlowGraph::none;

/// Where a slot's value comes from: a write, or a port's new value number
/// `index` as `node` sees it, or neither if the slot is unset.
struct Source {
  Operation *write = nullptr;
  Id node = none;
  Id index = 0;
};

struct SlotAccess {
  Operation *op;
  Id slot, node;
  Access kind;
  /// What a read gives.
  Source source = {};
};

/// The values that one port gains.
struct Merges {
  SmallVector<Id, 2> slots;
  /// For each of `slots` in turn, the source on each edge.
  SmallVector<Source, 2> sources;
};

/// The slots of one region and everything nested in it.
struct Promotion {
  std::vector<PromotableSlot> slots;
  /// In an order where definitions come before their uses.
  std::vector<SlotAccess> accesses;
  /// For each slot, its indices in `accesses`. The declaration is the first.
  std::vector<SmallVector<Id, 4>> accessesBySlot;
  /// One for each port.
  std::vector<Merges> merges;
};

/// Finds the source of every read, and the merges that those need. Changes no
/// IR.
class SourceFinder {
public:
  SourceFinder(const FlowGraph &graph, Promotion &promotion)
      : graph(graph), promotion(promotion), states(graph.nodes.size()) {
    promotion.merges.resize(graph.ports.size());
  }

  void resolve(Id nextSlot) {
    slot = nextSlot;
    definitions.clear();
    SmallVector<SlotAccess *> exposedReads;
    for (Id index : promotion.accessesBySlot[slot]) {
      SlotAccess &access = promotion.accesses[index];
      NodeState &state = states[access.node];
      if (access.kind == Access::Write || access.kind == Access::Reset) {
        if (std::exchange(state.writtenFor, slot) != slot)
          definitions.push_back(access.node);
        state.lastWrite = access.kind == Access::Write ? access.op : nullptr;
      } else if (access.kind == Access::Read && !access.op->use_empty()) {
        if (state.writtenFor == slot)
          access.source.write = state.lastWrite;
        else
          exposedReads.push_back(&access);
      }
    }
    if (exposedReads.empty())
      return;

    placeMerges();
    indexDefinitions();
    for (SlotAccess *read : exposedReads)
      read->source = atStart(read->node);
    while (!unfilledPorts.empty())
      fill(unfilledPorts.pop_back_val());
  }

private:
  /// Holds for the slot that its fields name, so it never needs clearing.
  struct NodeState {
    Id writtenFor = none, mergesFor = none;
    Operation *lastWrite = nullptr;
  };

  /// From `start` in the dominator tree's preorder up to the next span, the
  /// closest dominating definition is in `node`.
  struct Span {
    Id start, node;
  };

  void placeMerges() {
    Id declared = definitions.front();
    for (size_t next = 0; next != definitions.size(); ++next) {
      for (Id node : graph.nodes[definitions[next]].frontier) {
        NodeState &state = states[node];
        if (node != declared && graph.dominates(declared, node) &&
            std::exchange(state.mergesFor, slot) != slot &&
            state.writtenFor != slot)
          definitions.push_back(node);
      }
    }
  }

  void indexDefinitions() {
    llvm::sort(definitions, [&](Id a, Id b) {
      return graph.nodes[a].preorder < graph.nodes[b].preorder;
    });
    spans.assign({{0, none}});
    SmallVector<Id> open;
    auto closeUpTo = [&](Id position) {
      while (!open.empty() && graph.nodes[open.back()].treeEnd <= position) {
        Id end = graph.nodes[open.pop_back_val()].treeEnd;
        spans.push_back({end, open.empty() ? none : open.back()});
      }
    };
    for (Id node : definitions) {
      closeUpTo(graph.nodes[node].preorder);
      open.push_back(node);
      spans.push_back({graph.nodes[node].preorder, node});
    }
    closeUpTo(none);
  }

  Source atStart(Id node) {
    if (states[node].mergesFor == slot)
      return mergeAt(node);
    Id position = graph.nodes[graph.nodes[node].dominator].preorder;
    const Span *after = llvm::partition_point(
        spans, [&](const Span &span) { return span.start <= position; });
    Id definition = std::prev(after)->node;
    if (definition == none || node == 0)
      return {};

    const NodeState &state = states[definition];
    bool isWritten = state.writtenFor == slot;
    if (isWritten && !state.lastWrite)
      return {};
    if (Id exported = graph.findExport(definition, node); exported != none)
      return mergeAt(exported);
    return isWritten ? Source{state.lastWrite} : mergeAt(definition);
  }

  Source atEnd(Id node) {
    if (node == none)
      return {};
    const NodeState &state = states[node];
    return state.writtenFor == slot ? Source{state.lastWrite} : atStart(node);
  }

  Source mergeAt(Id node) {
    Id port = graph.nodes[node].port;
    SmallVector<Id, 2> &slots = promotion.merges[port].slots;
    if (slots.empty() || slots.back() != slot) {
      slots.push_back(slot);
      unfilledPorts.push_back(port);
    }
    return {nullptr, node, Id(slots.size() - 1)};
  }

  void fill(Id port) {
    for (const FlowGraph::Edge &edge : graph.ports[port].edges)
      promotion.merges[port].sources.push_back(atEnd(edge.from));
  }

  const FlowGraph &graph;
  Promotion &promotion;
  std::vector<NodeState> states;

  Id slot = none;
  SmallVector<Id> definitions, unfilledPorts;
  SmallVector<Span> spans;
};

/// Rewrites the IR as a `SourceFinder` decided.
class SlotRewriter {
public:
  SlotRewriter(FlowGraph &graph, Promotion &promotion, MLIRContext *context)
      : graph(graph), promotion(promotion), rewriter(context) {}

  void run() {
    for (auto [port, merges] : llvm::zip(graph.ports, promotion.merges))
      if (!merges.slots.empty())
        addValues(port, merges);
    // In program order no use is replaced twice.
    for (SlotAccess &access : promotion.accesses) {
      PromotableSlot &slot = promotion.slots[access.slot];
      if (access.kind == Access::Read && !access.op->use_empty()) {
        replaceRead(access.op, slot, getValue(access.source, slot));
      } else if (access.kind == Access::Write) {
        rewriter.setInsertionPoint(access.op);
        slot.describe(rewriter, PromotableSlot::getWritten(access.op));
      }
    }
    for (auto [port, merges] : llvm::zip(graph.ports, promotion.merges))
      if (!merges.slots.empty())
        passValues(port, merges);
    for (PromotableSlot &slot : promotion.slots)
      erase(slot);
  }

private:
  void addValues(FlowGraph::Port &port, const Merges &merges) {
    if (port.block) {
      rewriter.setInsertionPointToStart(port.block);
      for (Id index : merges.slots) {
        PromotableSlot &slot = promotion.slots[index];
        slot.describe(rewriter,
                      port.block->addArgument(slot.type, slot.getNamedLoc()));
      }
    }
    if (!port.op)
      return;
    SmallVector<Type> types(port.op->getResultTypes());
    size_t oldCount = types.size();
    for (Id index : merges.slots)
      types.push_back(promotion.slots[index].type);
    Operation *rebuilt = rebuildWithResults(rewriter, port.op, types);
    rewriter.replaceOp(port.op, rebuilt->getResults().take_front(oldCount));
    port.op = rebuilt;
    rewriter.setInsertionPointAfter(rebuilt);
    for (auto [index, result] :
         llvm::zip(merges.slots, rebuilt->getResults().drop_front(oldCount)))
      promotion.slots[index].describe(rewriter, result);
  }

  Value getValue(const Source &source, PromotableSlot &slot) {
    if (source.write)
      return PromotableSlot::getWritten(source.write);
    if (source.node == none)
      return slot.getUnsetValue();
    const FlowGraph::Node &node = graph.nodes[source.node];
    const FlowGraph::Port &port = graph.ports[node.port];
    ValueRange values = node.seesResults
                            ? ValueRange(port.op->getResults())
                            : ValueRange(port.block->getArguments());
    return values.take_back(
        promotion.merges[node.port].slots.size())[source.index];
  }

  static void replaceRead(Operation *read, PromotableSlot &slot, Value value) {
    // Where MLIR does not check dominance, a read can be its own source.
    Value result = read->getResult(0);
    result.replaceAllUsesWith(value == result ? slot.getUnsetValue() : value);
  }

  void passValues(const FlowGraph::Port &port, const Merges &merges) {
    SmallVector<Value> values;
    for (auto [edgeIndex, edge] : llvm::enumerate(port.edges)) {
      values.clear();
      for (auto [index, slot] : llvm::enumerate(merges.slots))
        values.push_back(
            getValue(merges.sources[index * port.edges.size() + edgeIndex],
                     promotion.slots[slot]));

      Operation *terminator = edge.terminator;
      if (!terminator && port.block)
        appendInits(port.block->getParentOp(), values);
      else if (!terminator)
        addElse(port.op, values);
      else if (terminator->getNumSuccessors() == 0)
        terminator->insertOperands(terminator->getNumOperands(), values);
      else
        cast<BranchOpInterface>(terminator)
            .getSuccessorOperands(edge.successor)
            .append(values);
    }
  }

  void addElse(Operation *op, ValueRange values) {
    rewriter.createBlock(&op->getRegion(1));
    if (isa<IfOp>(op)) {
      YieldOp::create(rewriter, op->getLoc(), values);
      return;
    }
    OperationName yield = op->getRegion(0).front().back().getName();
    rewriter.create(op->getLoc(), yield.getIdentifier(), values);
  }

  static void erase(PromotableSlot &slot) {
    for (Operation *user :
         llvm::make_early_inc_range(slot.declaration->getUsers())) {
      // Only a read in an unreachable block still has uses.
      if (!user->use_empty())
        replaceRead(user, slot, slot.getUnsetValue());
      user->erase();
    }
    slot.declaration->erase();
  }

  FlowGraph &graph;
  Promotion &promotion;
  IRRewriter rewriter;
};

} // namespace

/// Promotes `slots`, which are all that `region` declares outside isolated ops.
static void promoteSlots(Region &region, std::vector<PromotableSlot> slots) {
  Promotion promotion;
  DenseMap<Operation *, Id> slotOf(slots.size() * 4);
  for (auto [index, slot] : llvm::enumerate(slots)) {
    slotOf[slot.declaration] = index;
    for (Operation *user : slot.declaration->getUsers())
      slotOf[user] = index;
  }
  promotion.accessesBySlot.resize(slots.size());
  promotion.slots = std::move(slots);

  FlowGraph graph(region, [&](Operation *op, Id node) {
    auto found = slotOf.find(op);
    if (found == slotOf.end())
      return;
    Id slot = found->second;
    bool declares = op == promotion.slots[slot].declaration;
    if (!declares && promotion.accessesBySlot[slot].empty())
      return;
    promotion.accessesBySlot[slot].push_back(promotion.accesses.size());
    promotion.accesses.push_back(
        {op, slot, node,
         declares ? Access::Reset : PromotableSlot::getAccess(op)});
  });
  graph.computeDominance();

  SourceFinder finder(graph, promotion);
  for (Id slot = 0; slot != promotion.slots.size(); ++slot)
    finder.resolve(slot);
  SlotRewriter(graph, promotion, region.getContext()).run();
}

/// Returns how many scopes and slots there were.
static FailureOr<size_t> promoteAll(Operation *root, Promote promote) {
  RemovedScopes scopes = replaceScopesWithJoins(root);
  size_t count = scopes.count;
  SmallVector<Operation *> worklist = {root};
  while (!worklist.empty()) {
    for (Region &region : worklist.pop_back_val()->getRegions()) {
      std::vector<PromotableSlot> slots;
      PassableRegions passable;
      WalkResult walk = region.walk<WalkOrder::PreOrder>([&](Operation *op) {
        if (op->getNumRegions() != 0 &&
            op->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
          worklist.push_back(op);
          return WalkResult::skip();
        }
        auto var = dyn_cast<VarOp>(op);
        if (var && failed(var.verify()))
          return WalkResult::interrupt();
        if (var || promote == Promote::VariablesAndAllocas)
          if (std::optional<PromotableSlot> slot = PromotableSlot::get(op))
            if (var || passable.reachAllAccesses(*slot))
              slots.push_back(std::move(*slot));
        return WalkResult::advance();
      });
      if (walk.wasInterrupted())
        return failure();
      count += slots.size();
      if (!slots.empty())
        promoteSlots(region, std::move(slots));
    }
  }
  for (Operation *dispatch : scopes.dispatches)
    separateValues(dispatch);
  return count;
}

LogicalResult inferCarriers(Operation *root, Promote promote) {
  return promoteAll(root, promote);
}

namespace {
struct InferCarriersPass : impl::InferCarriersPassBase<InferCarriersPass> {
  using Base::Base;

  void runOnOperation() override {
    FailureOr<size_t> count =
        promoteAll(getOperation(),
                   allocas ? Promote::VariablesAndAllocas : Promote::Variables);
    if (failed(count))
      return signalPassFailure();
    // This spares a run of the verifier, which costs more than the pass.
    if (*count == 0)
      markAllAnalysesPreserved();
  }
};
} // namespace

} // namespace mlir::joinir
