//===- Guards.cpp - Ordering and merging a block's exits ------------------===//

#include "Guards.h"

#include "ByteTests.h"
#include "joinir/Conversion/Annotations.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "joinir/Support/Operations.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::joinir;

IfOp joinir::getGuard(Operation *op) {
  auto guard = dyn_cast_or_null<IfOp>(op);
  return guard && !guard.getElseBlock() && !fallsThrough(guard.getThenBlock())
             ? guard
             : nullptr;
}

bool joinir::isUsualEnd(Operation *terminator, Block *block) {
  return isa<ContinueOp, JumpOp>(terminator) &&
         terminator->getOperand(0).getParentBlock() == block;
}

/// The last op of `block` that holds its usual end, or null.
static Operation *findLastUsualEnd(Block &block) {
  SmallPtrSet<Operation *, 8> holders;
  for (Operation *exit : block.getArgument(0).getUsers())
    if (isUsualEnd(exit, &block))
      holders.insert(block.findAncestorOpInBlock(*exit));
  for (Operation &op : llvm::reverse(block))
    if (holders.contains(&op))
      return &op;
  return nullptr;
}

/// Ends each arm of `choice` that yields with the exit that follows it.
static bool copyEndIntoArms(Operation *choice) {
  Operation *end = choice->getNextNode();
  bool changed = false;
  for (Region &arm : choice->getRegions()) {
    if (isIdle(arm) || !yields(arm))
      continue;
    Operation *yield = &arm.front().back();
    IRMapping results;
    results.map(choice->getResults(), yield->getOperands());
    OpBuilder(yield).clone(*end, results);
    yield->erase();
    changed = true;
  }
  return changed;
}

bool joinir::putUsualEndLast(Block &block) {
  if (block.getNumArguments() == 0 || isUsualEnd(&block.back(), &block))
    return false;
  Operation *last = findLastUsualEnd(block);
  if (!isa_and_nonnull<IfOp, SwitchOp>(last))
    return false;
  bool changed = last->getNextNode() == &block.back() && copyEndIntoArms(last);
  IfOp guard = getGuard(last);
  if (!guard)
    return changed;
  negateCondition(guard);
  Operation *first = &guard.getThenBlock()->front();
  moveOpsBefore(opsAfter(guard), first);
  moveOpsToEnd({first->getIterator(), guard.getThenBlock()->end()}, &block);
  return true;
}

static bool isNegative(Value condition) {
  using Predicate = arith::CmpIPredicate;
  if (getTest(condition).negated)
    return true;
  // Otherwise both this test and its opposite would be computed.
  if (!condition.hasOneUse())
    return false;
  if (auto member = condition.getDefiningOp<InSetOp>()) {
    ByteSet set = member.getSet();
    return member.getValue().getType().isInteger(8) &&
           set.size() + set.contains(0) > 128;
  }
  std::optional<IntegerOp> decoded = decodeIntegerOp(condition.getDefiningOp());
  return decoded && decoded->opcode == Opcode::Compare &&
         llvm::is_contained({Predicate::ne, Predicate::sgt, Predicate::sge,
                             Predicate::ugt, Predicate::uge},
                            decoded->predicate);
}

bool joinir::orderArms(IfOp op) {
  if (!op.getElseBlock() || !isNegative(op.getCondition()))
    return false;
  negateCondition(op);
  Region first;
  first.takeBody(op.getThenRegion());
  op.getThenRegion().takeBody(op.getElseRegion());
  op.getElseRegion().takeBody(first);
  return true;
}

/// The exit of `guard`, if its arm does nothing else but compute the values.
static Operation *getOnlyExit(IfOp guard) {
  Block *arm = guard.getThenBlock();
  return llvm::all_of(arm->without_terminator(),
                      [](Operation &op) { return mayRunEarly(&op); })
             ? &arm->back()
             : nullptr;
}

static bool areSameExit(Operation *a, Operation *b) {
  return a && b && a->getName() == b->getName() &&
         llvm::equal(a->getOperands(), b->getOperands(), areEquivalent);
}

static void setCondition(IfOp guard, const ByteTest &test) {
  OpBuilder builder(guard);
  guard.getConditionMutable().set(test.create(builder, guard.getLoc()));
  guard->removeAttr(branchWeightsName);
}

/// An earlier guard is dropped in two cases, and both need only harmless ops
/// between it and the later one. If the two take the same exit, the later one
/// can test for either. If the earlier one takes the exit that ends the block,
/// control gets there anyway, provided the later guard then does not hold.
bool joinir::mergeGuards(Block &block) {
  bool changed = false;
  // The next guard, if only ops that are free to run come before it, and the
  // block's terminator, if only such ops and that guard do.
  IfOp later;
  Operation *end = &block.back();
  for (Operation &op :
       llvm::make_early_inc_range(llvm::drop_begin(llvm::reverse(block)))) {
    IfOp guard = getGuard(&op);
    if (!guard) {
      if ((later || end) && !mayRunEarly(&op)) {
        later = nullptr;
        end = nullptr;
      }
      continue;
    }

    Operation *exit = later || end ? getOnlyExit(guard) : nullptr;
    std::optional<ByteTest> merged;
    if (later && areSameExit(exit, getOnlyExit(later))) {
      merged = ByteTest::ofBoth(guard.getCondition(), false,
                                later.getCondition(), false);
      if (merged)
        merged = !*merged;
    } else if (later && areSameExit(exit, end)) {
      merged = ByteTest::ofBoth(guard.getCondition(), false,
                                later.getCondition(), true);
    }
    if (merged)
      setCondition(later, *merged);
    if (merged || (!later && areSameExit(exit, end))) {
      guard.erase();
      changed = true;
      continue;
    }
    if (later)
      end = nullptr;
    later = guard;
  }
  return changed;
}

bool joinir::mergeNestedGuard(IfOp op) {
  Block *arm = op.getThenBlock();
  IfOp inner = getGuard(arm->back().getPrevNode());
  if (!inner || op.getElseBlock() || !fallsThrough(arm) ||
      !llvm::all_of(opsBefore(inner),
                    [](Operation &before) { return mayRunEarly(&before); }))
    return false;
  std::optional<ByteTest> both =
      ByteTest::ofBoth(op.getCondition(), true, inner.getCondition(), true);
  if (!both)
    return false;
  moveOpsBefore(opsBefore(inner), op);
  Region exit;
  exit.takeBody(inner.getThenRegion());
  op.getThenRegion().takeBody(exit);
  setCondition(op, *both);
  return true;
}
