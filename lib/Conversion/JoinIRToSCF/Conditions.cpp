//===- Conditions.cpp - The last touches to an scf.while ------------------===//

#include "Conditions.h"

#include "Drafts.h"
#include "joinir/Analysis/LoopAnalysis.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::joinir;

/// The most ops that may run once too often, and the most `arith.select` ops
/// that may stand for one `scf.if`.
static constexpr unsigned maxEarlyOps = 6, maxSelects = 3;

Value joinir::createChoice(OpBuilder &builder, Location loc, Value condition,
                           Value whenTrue, Value whenFalse) {
  // The other value may itself be poison here, which a flag must never be.
  if (!whenTrue.getType().isInteger(1)) {
    if (isPoison(whenTrue))
      return whenFalse;
    if (isPoison(whenFalse))
      return whenTrue;
  }
  return arith::SelectOp::create(builder, loc, condition, whenTrue, whenFalse);
}

static bool givesNumbers(Operation *op) {
  return llvm::all_of(op->getResultTypes(),
                      [](Type type) { return type.isIntOrIndexOrFloat(); });
}

static bool isLittleArithmetic(scf::IfOp op) {
  unsigned numOps = 0;
  auto fits = [&](Operation *inner) {
    if (isa<scf::YieldOp>(inner) || inner->hasTrait<OpTrait::ConstantLike>())
      return true;
    if (!givesNumbers(inner) || (inner != op && ++numOps > maxEarlyOps))
      return false;
    if (isa<scf::IfOp>(inner))
      return inner->getNumResults() != 0 &&
             inner->getNumResults() <= maxSelects;
    return isa_and_present<arith::ArithDialect>(inner->getDialect()) &&
           mayRunEarly(inner);
  };
  return !findOp(*op.getOperation(), std::not_fn(fits));
}

void joinir::flattenTest(scf::WhileOp loop) {
  auto test = getTest(loop.getConditionOp().getCondition())
                  .condition.getDefiningOp<scf::IfOp>();
  if (!test || test->getParentOp() != loop || !isLittleArithmetic(test))
    return;
  test->walk([](scf::IfOp op) {
    for (Block *arm : {op.thenBlock(), op.elseBlock()})
      moveOpsBefore(arm->without_terminator(), op);
    OpBuilder builder(op);
    for (auto [result, whenTrue, whenFalse] :
         llvm::zip(op.getResults(), op.thenYield().getOperands(),
                   op.elseYield().getOperands()))
      result.replaceAllUsesWith(createChoice(
          builder, op.getLoc(), op.getCondition(), whenTrue, whenFalse));
    op.erase();
  });
}

// Upstream moves an `scf.if` into the second region if the loop's condition is
// also that of the `scf.if`. Where one of its results is passed twice, only the
// first argument then gets the right value. Any two values may fold to one, and
// any two conditions likewise, so this hides the condition in a comparison that
// upstream does not fold.
void joinir::protectCondition(scf::WhileOp loop) {
  Block *before = loop.getBeforeBody();
  auto firstBranch = llvm::find_if(
      *before, [](Operation &op) { return op.getNumRegions() != 0; });
  if (firstBranch == before->end())
    return;
  scf::ConditionOp end = loop.getConditionOp();
  SmallPtrSet<Type, 4> types;
  bool mayRepeat = false;
  for (auto [value, argument] :
       llvm::zip(end.getArgs(), loop.getAfterArguments())) {
    Operation *op = value.getDefiningOp();
    if (op && op->getBlock() == before && !op->isBeforeInBlock(&*firstBranch))
      mayRepeat |=
          !types.insert(value.getType()).second && !argument.use_empty();
  }
  if (!mayRepeat)
    return;
  ImplicitLocOpBuilder builder(end.getLoc(), end);
  Value no = arith::ConstantOp::create(builder, builder.getBoolAttr(false));
  end.getConditionMutable().set(arith::CmpIOp::create(
      builder, arith::CmpIPredicate::ugt, end.getCondition(), no));
}

// This print has an effect in name only: it lowers to no instruction.
void joinir::keepAlive(Operation *loop) {
  if (!isOpTriviallyDead(loop))
    return;
  OpBuilder builder = OpBuilder::atBlockBegin(&loop->getRegion(0).front());
  vector::PrintOp::create(builder, loop->getLoc(),
                          vector::PrintPunctuation::NoPunctuation);
}
