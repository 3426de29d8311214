//===- ControlRewrites.cpp - Rewrites of conditions and arms --------------===//

#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"

#include "joinir/Conversion/Annotations.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::joinir;

Value joinir::createConstant(OpBuilder &builder, Location loc, Type type,
                             const APInt &value) {
  IntegerAttr constant = builder.getIntegerAttr(type, value);
  if (!type.isIndex() && builder.getInsertionBlock()
                             ->getParent()
                             ->getParentOfType<LLVM::LLVMFuncOp>())
    return LLVM::ConstantOp::create(builder, loc, constant);
  return arith::ConstantOp::create(builder, loc, constant);
}

Value joinir::createOppositeTest(OpBuilder &builder, Value condition) {
  Operation *op = condition.getDefiningOp();
  // A comparison is named for its answer, but a set for what it tests.
  Location loc = withoutSourceName(condition.getLoc());
  if (auto member = dyn_cast_or_null<InSetOp>(op);
      member && member.getValue().getType().isInteger(8))
    return InSetOp::create(builder, condition.getLoc(), member.getValue(),
                           ~member.getSet());
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  if (!decoded || decoded->opcode != Opcode::Compare)
    return nullptr;
  arith::CmpIPredicate inverse = arith::invertPredicate(decoded->predicate);
  // The two dialects give their predicates the same names.
  if (isa<LLVM::ICmpOp>(op))
    return LLVM::ICmpOp::create(
        builder, loc, *LLVM::symbolizeICmpPredicate(stringifyEnum(inverse)),
        op->getOperand(0), op->getOperand(1));
  return arith::CmpIOp::create(builder, loc, inverse, op->getOperand(0),
                               op->getOperand(1));
}

Value joinir::createNegation(OpBuilder &builder, Value condition) {
  Test test = getTest(condition);
  if (test.negated)
    return test.condition;
  if (Value opposite = createOppositeTest(builder, test.condition))
    return opposite;
  Location loc = withoutSourceName(condition.getLoc());
  Value one = createConstant(builder, loc, condition.getType(), APInt(1, 1));
  if (one.getDefiningOp<LLVM::ConstantOp>())
    return LLVM::XOrOp::create(builder, loc, test.condition, one);
  return arith::XOrIOp::create(builder, loc, test.condition, one);
}

Region *joinir::getOnlyYieldingArm(Operation *op) {
  if (!isa<IfOp, SwitchOp>(op) || llvm::count_if(op->getRegions(), yields) != 1)
    return nullptr;
  return llvm::find_if(op->getRegions(), yields);
}

Operation *joinir::dropResults(Operation *op) {
  if (op->getNumResults() == 0)
    return op;
  for (Region &arm : op->getRegions())
    if (yields(arm))
      arm.front().back().setOperands({});
  IRRewriter rewriter(op->getContext());
  Operation *rebuilt = rebuildWithResults(rewriter, op, {});
  op->erase();
  return rebuilt;
}

Operation *joinir::hoistYieldingArm(Operation *op, Region &arm) {
  if (arm.empty())
    return op;
  Block &block = arm.front();
  moveOps(block.without_terminator(), op->getBlock(), opsAfter(op).begin());
  op->replaceAllUsesWith(block.back().getOperands());
  return dropResults(op);
}

void joinir::negateCondition(IfOp op) {
  OpBuilder builder(op);
  op.getConditionMutable().set(createNegation(builder, op.getCondition()));
  if (auto weights = op->getAttrOfType<DenseI32ArrayAttr>(branchWeightsName))
    op->setAttr(branchWeightsName, builder.getDenseI32ArrayAttr(llvm::to_vector(
                                       llvm::reverse(weights.asArrayRef()))));
}

bool joinir::dropIdleArm(IfOp op) {
  if (op.getNumResults() != 0 || op.getElseRegion().empty())
    return false;
  if (isIdle(op.getElseRegion())) {
    op.getElseRegion().getBlocks().clear();
    return true;
  }
  if (!isIdle(op.getThenRegion()))
    return false;
  negateCondition(op);
  op.getThenRegion().takeBody(op.getElseRegion());
  return true;
}

Value joinir::recompute(OpBuilder &builder, Value value, Operation *home,
                        IRMapping &copies) {
  Operation *op = value.getDefiningOp();
  if (!op || !home->isProperAncestor(op) || copies.contains(value))
    return copies.lookupOrDefault(value);
  for (Value operand : op->getOperands())
    recompute(builder, operand, home, copies);
  builder.clone(*op, copies);
  return copies.lookup(value);
}

void joinir::replaceCarrier(BlockArgument carrier, Value value) {
  auto loop = cast<LoopOp>(carrier.getOwner()->getParentOp());
  unsigned number = carrier.getArgNumber();
  carrier.replaceAllUsesWith(value);
  for (ContinueOp next : getContinues(loop))
    next->eraseOperand(number);
  loop->eraseOperand(number - 1);
  loop.getBody()->eraseArgument(number);
}

ContinueOp joinir::mergeContinues(LoopOp loop, Operation *first,
                                  SmallVector<ContinueOp> continues) {
  if (continues.empty())
    continues = getContinues(loop);
  if (continues.size() == 1)
    return continues.front();
  OpBuilder builder(first);
  auto trip = JoinOp::create(builder, loop.getLoc(), loop.getOperandTypes());
  trip.getLabel().setLoc(withSourceName(loop.getLoc(), "next"));

  moveOpsToEnd(opsAfter(trip), trip.getBody());
  for (ContinueOp op : continues) {
    builder.setInsertionPoint(op);
    JumpOp::create(builder, op.getLoc(), trip.getLabel(), op.getValues());
    op.erase();
  }
  builder.setInsertionPointToEnd(loop.getBody());
  return ContinueOp::create(builder, loop.getLoc(), loop.getLabel(),
                            trip.getResults());
}
