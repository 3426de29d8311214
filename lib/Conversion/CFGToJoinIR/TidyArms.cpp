//===- TidyArms.cpp - Give raised conditionals their usual shape ----------===//

#include "Raising.h"

#include "joinir/Conversion/Annotations.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::joinir;

static bool yields(Region &arm) {
  return arm.empty() || isa<YieldOp>(arm.front().back());
}

static bool isIdle(Region &arm) {
  return arm.empty() || isa<YieldOp>(arm.front().front());
}

/// The one arm of an `if` or `switch` that yields; else null.
static Region *getOnlyYieldingArm(Operation *op) {
  if (!isa<IfOp, SwitchOp>(op) || llvm::count_if(op->getRegions(), yields) != 1)
    return nullptr;
  return llvm::find_if(op->getRegions(), yields);
}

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
  arm.getOperations().splice(arm.end(), body->getOperations(),
                             std::next(choice->getIterator()), body->end());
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

static void hoistOnlyYieldingArm(RewriterBase &rewriter, Operation *op) {
  Region *region = getOnlyYieldingArm(op);
  if (!region || (isIdle(*region) && op->getNumResults() == 0))
    return;
  Block &arm = region->front();
  Operation *yield = arm.getTerminator();
  op->getBlock()->getOperations().splice(std::next(op->getIterator()),
                                         arm.getOperations(), arm.begin(),
                                         yield->getIterator());
  op->replaceAllUsesWith(yield->getOperands());
  yield->setOperands({});
  rebuildWithResults(rewriter, op, {});
  rewriter.eraseOp(op);
}

/// After `if c { exit }`, a later `if c` in the same block is never taken.
static void decideRepeatedTests(Block &block) {
  DenseMap<Value, bool> known;
  for (IfOp test : block.getOps<IfOp>()) {
    Value condition = test.getCondition();
    if (auto fact = known.find(condition); fact != known.end()) {
      OpBuilder builder(test);
      test.getConditionMutable().set(raising::createConstant(
          builder, test.getLoc(), condition.getType(), APInt(1, fact->second)));
    } else if (Region *arm = getOnlyYieldingArm(test)) {
      known[condition] = arm == &test.getThenRegion();
    }
  }
}

void raising::flattenArms(Operation *function) {
  IRRewriter rewriter(function->getContext());
  function->walk([&](Operation *op) { hoistOnlyYieldingArm(rewriter, op); });
  function->walk([&](Block *block) {
    if (isControlFlow(block->getParentOp()))
      decideRepeatedTests(*block);
  });
}

/// Makes `op` test the opposite of its condition.
static void negateCondition(IfOp op) {
  Value condition = op.getCondition();
  Operation *definition = condition.getDefiningOp();
  if (definition && condition.hasOneUse() && getSourceName(condition).empty()) {
    if (auto compare = dyn_cast<arith::CmpIOp>(definition))
      return compare.setPredicate(
          arith::invertPredicate(compare.getPredicate()));
    if (auto compare = dyn_cast<LLVM::ICmpOp>(definition)) {
      // The two dialects give their predicates the same names.
      arith::CmpIPredicate inverse =
          arith::invertPredicate(*arith::symbolizeCmpIPredicate(
              stringifyEnum(compare.getPredicate())));
      return compare.setPredicate(
          *LLVM::symbolizeICmpPredicate(stringifyEnum(inverse)));
    }
  }
  if (isa_and_nonnull<arith::XOrIOp, LLVM::XOrOp>(definition) &&
      matchPattern(definition->getOperand(1), m_One())) {
    op.getConditionMutable().set(definition->getOperand(0));
    if (definition->use_empty())
      definition->erase();
    return;
  }
  OpBuilder builder(op);
  Location loc = op.getLoc();
  Value one =
      raising::createConstant(builder, loc, condition.getType(), APInt(1, 1));
  op.getConditionMutable().set(
      one.getDefiningOp<LLVM::ConstantOp>()
          ? Value(LLVM::XOrOp::create(builder, loc, condition, one))
          : Value(arith::XOrIOp::create(builder, loc, condition, one)));
}

void raising::dropIdleArms(Operation *function) {
  function->walk([](IfOp op) {
    if (op.getNumResults() != 0)
      return;
    if (isIdle(op.getElseRegion()))
      return op.getElseRegion().getBlocks().clear();
    if (!isIdle(op.getThenRegion()))
      return;
    negateCondition(op);
    op.getThenRegion().takeBody(op.getElseRegion());
    if (auto weights = op->getAttrOfType<DenseI32ArrayAttr>(branchWeightsName))
      op->setAttr(branchWeightsName,
                  DenseI32ArrayAttr::get(
                      op.getContext(),
                      llvm::to_vector(llvm::reverse(weights.asArrayRef()))));
  });
}
