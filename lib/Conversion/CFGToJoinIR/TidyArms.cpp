//===- TidyArms.cpp - Give raised conditionals their usual shape ----------===//

#include "Raising.h"

#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "joinir/Support/Operations.h"

using namespace mlir;
using namespace mlir::joinir;

/// The op in the body of `join` whose arms hold all the early jumps, or null.
static Operation *getSoleChoice(JoinOp join) {
  Operation *choice = nullptr;
  for (Operation *jump : join.getLabel().getUsers()) {
    Operation *parent = jump->getParentOp();
    if (parent == join)
      continue;
    if (parent->getParentOp() != join || (choice && choice != parent))
      return nullptr;
    choice = parent;
  }
  return choice;
}

static void replaceJoinWithYields(RewriterBase &rewriter, JoinOp join) {
  Block *body = join.getBody();
  Operation *choice = getSoleChoice(join);
  Region *flatArm = choice ? getOnlyYieldingArm(choice) : nullptr;
  if (!flatArm || flatArm->empty() || choice->getNumResults() != 0)
    return;

  Block &arm = flatArm->front();
  arm.back().erase();
  moveOpsToEnd(opsAfter(choice), &arm);
  for (Operation *jump :
       llvm::make_early_inc_range(join.getLabel().getUsers())) {
    rewriter.setInsertionPoint(jump);
    rewriter.replaceOpWithNewOp<YieldOp>(jump, cast<JumpOp>(jump).getValues());
  }
  Operation *rebuilt =
      rebuildWithResults(rewriter, choice, join.getResultTypes());
  rewriter.eraseOp(choice);
  body->eraseArgument(0);
  rewriter.inlineBlockBefore(body, join);
  rewriter.replaceOp(join, rebuilt);
}

void raising::replaceJoinsWithYields(Operation *function) {
  IRRewriter rewriter(function->getContext());
  function->walk([&](JoinOp join) {
    // An early return reads better than the rest of the function in an `else`.
    if (isControlFlow(join->getParentOp()))
      replaceJoinWithYields(rewriter, join);
  });
}

/// After `if c { exit }`, a later `if c` in the same block is never taken.
static void decideRepeatedTests(Block &block) {
  DenseMap<Value, bool> known;
  for (IfOp test : block.getOps<IfOp>()) {
    Value condition = test.getCondition();
    if (auto fact = known.find(condition); fact != known.end()) {
      OpBuilder builder(test);
      test.getConditionMutable().set(createConstant(
          builder, test.getLoc(), condition.getType(), APInt(1, fact->second)));
    } else if (Region *arm = getOnlyYieldingArm(test)) {
      known[condition] = arm == &test.getThenRegion();
    }
  }
}

void raising::flattenArms(Operation *function) {
  function->walk([](Operation *op) {
    if (Region *arm = getOnlyYieldingArm(op))
      hoistYieldingArm(op, *arm);
  });
  function->walk([&](Block *block) {
    if (isControlFlow(block->getParentOp()))
      decideRepeatedTests(*block);
  });
}

void raising::dropIdleArms(Operation *function) {
  function->walk([](IfOp op) {
    Operation *test = op.getCondition().getDefiningOp();
    if (dropIdleArm(op) && decodeIntegerOp(test) && test->use_empty())
      test->erase();
  });
}
