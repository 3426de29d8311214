//===- SeparateValues.cpp - Part the values that met at a cleanup ---------===//
// The ways out of a scope meet at its cleanup and part again after it, which
// hides how a loop's carriers change:
//
//   %skips, %j = join { if %c { jump(true, %i + 1) }  jump(false, %i) }
//   cleanup
//   if %skips { continue(%j) }
//   continue(%j + 1)
//
// Each trip adds one, but only because `%j` goes together with `%skips`. So in
// each arm of the dispatch, `%j` is replaced with what the jumps that select
// this arm passed, and the loop can be counted as it could without the scope.
//
// That is done for a value from outside the join, and for one pure op on such
// values and constants. The op is repeated in the arm, which is reached only
// after it has run on the same operands.
//===----------------------------------------------------------------------===//

#include "Scopes.h"
#include "joinir/Analysis/Effects.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
class ValueSeparator {
public:
  explicit ValueSeparator(Operation *dispatch)
      : dispatch(dispatch), selector(dispatch->getOperand(0)),
        join(selector.getDefiningOp<JoinOp>()) {
    if (auto choice = dyn_cast<SwitchOp>(dispatch)) {
      otherArm = &choice.getDefaultRegion();
      for (auto [index, arm] : llvm::enumerate(choice.getCaseRegions()))
        arms[choice.getCaseValues(index)[0].getZExtValue()] = &arm;
    } else {
      otherArm = &cast<IfOp>(dispatch).getElseRegion();
      arms[1] = &cast<IfOp>(dispatch).getThenRegion();
    }
  }

  void run() {
    for (Value result : join.getResults().drop_front()) {
      passed.clear();
      if (result.getType().isIntOrIndex() && collect(selector, result))
        replaceUses(result);
    }
  }

private:
  /// Fills in `passed`, given that `value` travels with the selector `chooser`.
  /// Returns false if some jump may select any arm.
  bool collect(Value chooser, Value value) {
    APInt constant;
    if (matchPattern(chooser, m_ConstantInt(&constant))) {
      Region *arm = arms.lookup_or(constant.getZExtValue(), otherArm);
      auto [known, isNew] = passed.try_emplace(getKey(arm), value);
      if (!isNew && known->second && !areEquivalent(known->second, value))
        known->second = nullptr;
      return true;
    }
    // A selector with a dispatch of its own is not followed, so that no join is
    // read for more than one dispatch.
    auto source = chooser.getDefiningOp<JoinOp>();
    if (source != join && !chooser.hasOneUse())
      return false;
    return llvm::all_of(source.getLabel().getUsers(), [&](Operation *user) {
      OperandRange values = cast<JumpOp>(user).getValues();
      return collect(values[0],
                     value.getDefiningOp() == source
                         ? values[cast<OpResult>(value).getResultNumber()]
                         : value);
    });
  }

  /// The ops after the dispatch stand for its one arm that yields.
  static Region *getKey(Region *arm) { return yields(*arm) ? nullptr : arm; }

  bool isOutside(Value value) {
    return !join.getRegion().isAncestor(value.getParentRegion());
  }

  /// Makes `value` available in `arm`. Returns null if that is not cheap.
  Value bringTo(Region *arm, Value value) {
    if (!value || isOutside(value))
      return value;
    Operation *op = value.getDefiningOp();
    if (!op || op->getNumResults() != 1 || !mayBeMerged(op) ||
        !llvm::all_of(op->getOperands(), [&](Value operand) {
          return isOutside(operand) || matchPattern(operand, m_Constant());
        }))
      return {};
    OpBuilder builder(dispatch->getNextNode());
    if (arm)
      builder.setInsertionPointToStart(&arm->front());
    IRMapping copies;
    return recompute(builder, value, join, copies);
  }

  void replaceUses(Value result) {
    DenseMap<Region *, Value> replacements;
    for (OpOperand &use : llvm::make_early_inc_range(result.getUses())) {
      Operation *user = use.getOwner();
      Operation *top = dispatch->getBlock()->findAncestorOpInBlock(*user);
      if (top->isBeforeInBlock(dispatch))
        continue;
      Region *arm = top == dispatch ? user->getParentRegion() : nullptr;
      auto [replacement, isNew] = replacements.try_emplace(arm);
      if (isNew)
        replacement->second = bringTo(arm, passed.lookup(arm));
      if (replacement->second)
        use.set(replacement->second);
    }
  }

  Operation *dispatch;
  Value selector;
  JoinOp join;
  DenseMap<uint64_t, Region *> arms;
  Region *otherArm;
  /// For each arm, what all the jumps that select it pass, or null.
  DenseMap<Region *, Value> passed;
};
} // namespace

void joinir::separateValues(Operation *dispatch) {
  ValueSeparator(dispatch).run();
}
