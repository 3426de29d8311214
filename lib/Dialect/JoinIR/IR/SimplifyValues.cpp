//===- SimplifyValues.cpp - Drop needless carriers and results ------------===//
// Upstream's dataflow passes cannot see through exits, so this does their work
// for carriers and results. Both are merges: values with one source on each
// edge. A merge whose sources are itself and one outer value is that value. A
// merge is dead unless a chain of uses leads from it to an op with an effect,
// which also removes a counter that only feeds itself through nested loops.
//
// A whole nest is done at once, and each op is rebuilt at most once, so the
// time is linear however many values go.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/IR/SimplifyValues.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::joinir;

/// Whether two values of one type are the same, or equal constants.
static bool areSame(Value a, Value b) {
  Attribute first, second;
  return a == b || (b && matchPattern(a, m_Constant(&first)) &&
                    matchPattern(b, m_Constant(&second)) && first == second);
}

namespace {
class ValueSimplifier {
public:
  ValueSimplifier(RewriterBase &rewriter, Operation *root)
      : rewriter(rewriter), root(root) {
    collect(root);
  }

  bool forwardUniqueSources() {
    llvm::SetVector<Value> worklist;
    for (Operation *op : llvm::reverse(controlOps)) {
      worklist.insert_range(op->getResults());
      if (auto loop = dyn_cast<LoopOp>(op))
        worklist.insert_range(loop.getCarriers());
    }
    bool changed = false;
    while (!worklist.empty()) {
      Value merge = worklist.pop_back_val();
      Value same = merge.use_empty() ? Value() : findEqualOuterValue(merge);
      if (!same)
        continue;
      for (OpOperand &use : merge.getUses())
        if (Value receiver = receivers.lookup(&use))
          worklist.insert(receiver);
      rewriter.replaceAllUsesWith(merge, same);
      changed = true;
    }
    return changed;
  }

  bool removeDeadMerges(function_ref<bool(Operation *)> mayBeDropped) {
    markLive(mayBeDropped);
    if (llvm::all_of(sources,
                     [&](auto &entry) { return live.contains(entry.first); }))
      return false;

    for (Operation *sender : senders) {
      BitVector dead = findDead(getReceivers(sender), sender->getNumOperands());
      if (dead.any())
        rewriter.modifyOpInPlace(sender, [&] { sender->eraseOperands(dead); });
    }
    for (Operation *op : llvm::reverse(otherOps))
      if (removable.contains(op))
        rewriter.eraseOp(op);
    for (Operation *op : controlOps)
      eraseDeadMerges(op);
    return true;
  }

private:
  void collect(Operation *op) {
    if (isSender(op)) {
      senders.push_back(op);
      ValueRange merges = getReceivers(op);
      for (auto [merge, use] :
           llvm::zip(merges, op->getOpOperands().take_back(merges.size()))) {
        sources[merge].push_back(&use);
        receivers[&use] = merge;
      }
    } else if (!isControlFlow(op)) {
      otherOps.push_back(op);
    }
    if (!isControlFlow(op))
      return;
    for (Region &region : op->getRegions())
      for (Operation &nested : region.getOps())
        collect(&nested);
    for (Value result : op->getResults())
      sources.try_emplace(result);
    controlOps.push_back(op);
  }

  Value findEqualOuterValue(Value merge) {
    ArrayRef<OpOperand *> uses = sources.at(merge);
    if (auto ifOp = merge.getDefiningOp<IfOp>();
        ifOp && uses.size() == 2 && merge.getType().isSignlessInteger(1) &&
        matchPattern(uses[0]->get(), m_One()) &&
        matchPattern(uses[1]->get(), m_Zero()))
      return ifOp.getCondition() == merge ? Value() : ifOp.getCondition();

    Value same;
    for (OpOperand *use : uses) {
      if (use->get() == merge || areSame(use->get(), same))
        continue;
      if (same)
        return {};
      same = use->get();
    }
    Operation *owner = merge.getDefiningOp();
    if (same && owner &&
        owner->isAncestor(same.getParentBlock()->getParentOp()))
      return {};
    return same;
  }

  void markLive(function_ref<bool(Operation *)> mayBeDropped) {
    SmallVector<Value> worklist;
    auto need = [&](ValueRange values) {
      for (Value value : values)
        if (live.insert(value).second)
          worklist.push_back(value);
    };
    for (Value result : root->getResults())
      if (!result.use_empty())
        need(result);
    for (Operation *op : controlOps)
      if (!isa<LoopOp>(op))
        need(op->getOperands());
    for (Operation *op : otherOps) {
      if (op->getNumRegions() == 0 && mayBeDropped(op))
        removable.insert(op);
      else
        op->walk([&](Operation *nested) { need(nested->getOperands()); });
    }

    while (!worklist.empty()) {
      Value value = worklist.pop_back_val();
      if (auto merge = sources.find(value); merge != sources.end()) {
        for (OpOperand *use : merge->second)
          need(use->get());
      } else if (Operation *op = value.getDefiningOp();
                 op && removable.erase(op)) {
        need(op->getOperands());
      }
    }
  }

  /// Marks the dead among `merges`, which are the last of `size` places.
  BitVector findDead(ValueRange merges, unsigned size) const {
    BitVector dead(size);
    for (auto [index, merge] : llvm::enumerate(merges))
      dead[size - merges.size() + index] = !live.contains(merge);
    return dead;
  }

  void eraseDeadMerges(Operation *op) {
    if (auto loop = dyn_cast<LoopOp>(op)) {
      Block *body = loop.getBody();
      BitVector dead = findDead(loop.getCarriers(), body->getNumArguments());
      if (dead.any())
        rewriter.modifyOpInPlace(op, [&] { body->eraseArguments(dead); });
    }
    SmallVector<Value> kept;
    for (Value result : op->getResults())
      if (live.contains(result))
        kept.push_back(result);
    if (kept.size() == op->getNumResults())
      return;
    Operation *rebuilt =
        rebuildWithResults(rewriter, op, ValueRange(kept).getTypes());
    rewriter.replaceAllUsesWith(kept, rebuilt->getResults());
    rewriter.eraseOp(op);
  }

  RewriterBase &rewriter;
  Operation *root;
  /// In program order, but with each control op after what it holds.
  SmallVector<Operation *> controlOps, senders, otherOps;
  DenseMap<Value, SmallVector<OpOperand *, 2>> sources;
  DenseMap<OpOperand *, Value> receivers;
  DenseSet<Value> live;
  /// Ops without an effect whose results are not known to be needed.
  DenseSet<Operation *> removable;
};
} // namespace

LogicalResult
joinir::simplifyValues(RewriterBase &rewriter, Operation *root,
                       function_ref<bool(Operation *)> mayBeDropped) {
  ValueSimplifier simplifier(rewriter, root);
  bool forwarded = simplifier.forwardUniqueSources();
  return success(simplifier.removeDeadMerges(mayBeDropped) || forwarded);
}
