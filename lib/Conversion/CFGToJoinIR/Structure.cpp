//===- Structure.cpp - Move blocks into loops, joins and ifs --------------===//
// Builds what Placement.cpp decided. Ops are moved, never copied, and each
// branch arm becomes either its target's code or an exit. A value that is used
// after the loop that defines it goes through a variable, which SSA
// construction later turns into a result.
//===----------------------------------------------------------------------===//

#include "Placement.h"
#include "Raising.h"

#include "joinir/Conversion/Annotations.h"
#include "joinir/Support/Limits.h"
#include "joinir/Support/MlirSource.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::joinir::raising {

/// The annotation that all the loop's back edges have, or null.
static LLVM::LoopAnnotationAttr getAnnotation(ArrayRef<Operation *> backEdges) {
  auto get = [](Operation *branch) {
    return branch->getAttrOfType<LLVM::LoopAnnotationAttr>(loopAnnotationName);
  };
  return llvm::all_equal(llvm::map_range(backEdges, get))
             ? get(backEdges.front())
             : nullptr;
}

Location getLoopLoc(Block *header, ArrayRef<Operation *> backEdges) {
  for (Operation *branch : backEdges)
    if (auto annotation =
            branch->getAttrOfType<LLVM::LoopAnnotationAttr>(loopAnnotationName))
      if (FusedLoc start = annotation.getStartLoc())
        return start;
  for (Operation &op : *header) {
    auto position = op.getLoc()->findInstanceOf<FileLineColLoc>();
    if (position && position.getLine() != 0 && !isDebugMarker(&op))
      return withoutSourceName(op.getLoc());
  }
  return backEdges.front()->getLoc();
}

namespace {
class Structurer {
public:
  explicit Structurer(Region &region)
      : region(region), builder(region.getContext()),
        nodes(placeBlocks(region)), labels(nodes.size()) {
    for (Node &node : nodes) {
      for (Node *target : node.targets)
        if (target <= &node)
          labelsOf(*target).backEdges.push_back(node.branch.op);
      if (node.targets.empty() && !isUnreachable(node.branch.op))
        lastReturn = node.branch.op;
    }
  }

  LogicalResult run() {
    for (const Node &node : nodes)
      if (node.depth > maxMlirNesting)
        return emitError(node.branch.op->getLoc())
               << "raised, " << describeExcessNesting();

    // The entry block's ops stay outside everything: allocas must.
    Block *entry = &region.front();
    nodes.front().block = entry->splitBlock(entry->getTerminator());
    worklist.push_back({&nodes.front(), {}, addReturn(entry), nullptr});
    while (!worklist.empty())
      place(worklist.pop_back_val());

    for (Block &block : llvm::drop_begin(region))
      block.dropAllReferences();
    while (!region.hasOneBlock()) {
      region.back().dropAllDefinedValueUses();
      region.back().erase();
    }
    return success();
  }

private:
  struct Labels {
    /// Of the op that the node follows, and of the node's own loop.
    Value enter, repeat;
    SmallVector<Operation *, 1> backEdges;
  };

  /// A node to put at the end of `into`, inside the loop of `header`.
  struct Task {
    Node *node;
    ValueRange arguments;
    Block *into;
    Node *header;
  };

  Labels &labelsOf(const Node &node) { return labels[&node - nodes.data()]; }

  /// Ends `entry` with a join that stands for returning. Returns its body.
  Block *addReturn(Block *entry) {
    if (!lastReturn)
      return entry;
    builder.setInsertionPointToEnd(entry);
    Location loc = lastReturn->getLoc();
    auto join = JoinOp::create(builder, loc, lastReturn->getOperandTypes());
    returnLabel = join.getLabel();
    returnLabel.setLoc(withSourceName(loc, "return"));
    builder.clone(*lastReturn)->setOperands(join.getResults());
    return join.getBody();
  }

  /// Nests one join for each of `later` at the end of `task.into`.
  void openJoins(ArrayRef<Node *> later, Task &task) {
    for (Node *node : llvm::reverse(later)) {
      builder.setInsertionPointToEnd(task.into);
      auto join = JoinOp::create(builder, task.node->branch.op->getLoc(),
                                 node->block->getArgumentTypes());
      labelsOf(*node).enter = join.getLabel();
      worklist.push_back({node, join.getResults(), task.into, task.header});
      task.into = join.getBody();
    }
  }

  void openLoop(Task &task) {
    Node &header = *task.node;
    ArrayRef<Operation *> backEdges = labelsOf(header).backEdges;
    if (!header.followers.empty())
      openJoins(ArrayRef(header.followers).drop_front(), task);

    Node *after = header.breakTarget;
    Location loc = getLoopLoc(header.block, backEdges);
    builder.setInsertionPointToEnd(task.into);
    auto loop = LoopOp::create(builder, loc,
                               after ? TypeRange(after->block->getArguments())
                                     : TypeRange(),
                               task.arguments);
    if (auto annotation = getAnnotation(backEdges))
      loop->setDiscardableAttr(loopAnnotationName, annotation);
    for (auto [carrier, argument] :
         llvm::zip(loop.getCarriers(), header.block->getArguments()))
      carrier.setLoc(argument.getLoc());
    labelsOf(header).repeat = loop.getLabel();

    if (!header.followers.empty()) {
      labelsOf(*after).enter = loop.getLabel();
      worklist.push_back({after, loop.getResults(), task.into, task.header});
    } else if (after) {
      go(task, *after, loop.getResults(), task.into, loc);
    } else {
      ub::UnreachableOp::create(builder, loc);
    }
    task = {&header, loop.getCarriers(), loop.getBody(), &header};
  }

  void place(Task task) {
    Node &node = *task.node;
    if (node.isHeader)
      openLoop(task);
    for (auto [argument, value] :
         llvm::zip(node.block->getArguments(), task.arguments))
      argument.replaceAllUsesWith(value);
    moveOpsToEnd(opsBefore(node.branch.op), task.into);
    openJoins(node.merges, task);

    const Branch &branch = node.branch;
    Location loc = branch.op->getLoc();
    builder.setInsertionPointToEnd(task.into);
    if (branch.arms.empty()) {
      if (!isUnreachable(branch.op))
        JumpOp::create(builder, loc, returnLabel, branch.op->getOperands());
      else if (task.into->getParent() == &region)
        builder.clone(*branch.op);
      else
        ub::UnreachableOp::create(builder, loc);
      return;
    }

    Operation *choice = branch.arms.size() > 1 ? createChoice(branch) : nullptr;
    for (auto [index, arm] : llvm::enumerate(branch.arms)) {
      Block *into = choice ? &choice->getRegion(index).front() : task.into;
      if (choice && index == node.flatArm) {
        builder.setInsertionPointToEnd(into);
        YieldOp::create(builder, loc);
        into = task.into;
      }
      go(task, *node.targets[index], arm.values, into, loc);
    }
  }

  Operation *createChoice(const Branch &branch) {
    Location loc = branch.op->getLoc();
    Value selector = branch.op->getOperand(0);
    Operation *choice = nullptr;
    if (branch.isSwitch) {
      auto cases =
          llvm::map_to_vector(llvm::drop_begin(branch.arms),
                              [](const Arm &arm) { return arm.cases; });
      choice = SwitchOp::create(builder, loc, {}, selector, cases);
    } else {
      choice = IfOp::create(builder, loc, {}, selector, true);
    }
    if (branch.weights)
      choice->setDiscardableAttr(branchWeightsName, branch.weights);
    return choice;
  }

  /// Ends `into` by going from the node of `from` to `target`.
  void go(const Task &from, Node &target, ValueRange values, Block *into,
          Location loc) {
    builder.setInsertionPointToEnd(into);
    Value label = labelsOf(target).enter;
    if (from.header && from.header->breakTarget == &target)
      BreakOp::create(builder, loc, labelsOf(*from.header).repeat, values);
    else if (&target <= from.node)
      ContinueOp::create(builder, loc, labelsOf(target).repeat, values);
    else if (target.isInline)
      worklist.push_back({&target, values, into, from.header});
    else if (isa<LoopOp>(label.getParentBlock()->getParentOp()))
      BreakOp::create(builder, loc, label, values);
    else
      JumpOp::create(builder, loc, label, values);
  }

  Region &region;
  OpBuilder builder;
  std::vector<Node> nodes;
  std::vector<Labels> labels;
  SmallVector<Task> worklist;
  Operation *lastReturn = nullptr;
  Value returnLabel;
};
} // namespace

/// Finds the uses in and below `region` of values that are not in scope there.
static void findStrayUses(Region &region, DenseSet<Region *> &open,
                          SmallVectorImpl<OpOperand *> &stray) {
  open.insert(&region);
  for (Operation &op : region.getOps()) {
    for (OpOperand &use : op.getOpOperands())
      if (Region *home = use.get().getParentRegion();
          home != &region && !open.contains(home))
        stray.push_back(&use);
    for (Region &nested : op.getRegions())
      findStrayUses(nested, open, stray);
  }
  open.erase(&region);
}

static void passStrayValuesInVariables(Region &region) {
  DenseSet<Region *> open;
  for (Region *outer = &region; outer; outer = outer->getParentRegion())
    open.insert(outer);
  SmallVector<OpOperand *> stray;
  findStrayUses(region, open, stray);

  DenseMap<Value, Value> variables;
  auto declare = OpBuilder::atBlockBegin(&region.front());
  OpBuilder builder(region.getContext());
  for (OpOperand *use : stray) {
    Value value = use->get();
    Value &variable = variables[value];
    if (!variable) {
      variable = VarOp::create(declare, value.getLoc(), "", value.getType());
      builder.setInsertionPointAfterValue(value);
      SetOp::create(builder, value.getLoc(), variable, value);
    }
    builder.setInsertionPoint(use->getOwner());
    use->set(GetOp::create(builder, value.getLoc(), variable));
  }
}

LogicalResult structure(Region &region) {
  if (failed(Structurer(region).run()))
    return failure();
  passStrayValuesInVariables(region);
  return success();
}

} // namespace mlir::joinir::raising
