//===- Canonicalize.cpp - Canonical forms of control flow -----------------===//
// The greedy driver revisits an op each time anything inside it changes. So a
// pattern on a loop or branch must decline at once, and the one that reads a
// whole nest hangs on the nest's last terminator, which is visited once a
// sweep.
//
// Nothing here removes a loop that repeats: it may never end.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "joinir/Dialect/JoinIR/IR/SimplifyValues.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::joinir;

static LogicalResult replaceWithArm(PatternRewriter &rewriter, Operation *op,
                                    Region &arm) {
  if (!arm.empty())
    return replaceWithBlock(rewriter, op, &arm.front(), yields(arm));
  rewriter.eraseOp(op);
  return success();
}

template <typename OpT>
static LogicalResult takeConstantArm(OpT op, PatternRewriter &rewriter) {
  APInt value;
  // A switch without cases has its default arm alone.
  if (op->getNumRegions() != 1 &&
      !matchPattern(op->getOperand(0), m_ConstantInt(&value)))
    return rewriter.notifyMatchFailure(op, "the operand is not constant");
  return replaceWithArm(rewriter, op, op.getArmFor(value));
}

static LogicalResult dropEmptyElse(IfOp op, PatternRewriter &rewriter) {
  Block *arm = op.getElseBlock();
  if (!arm || op.getNumResults() != 0 || !isa<YieldOp>(arm->front()))
    return rewriter.notifyMatchFailure(op, "there is no idle 'else'");
  rewriter.modifyOpInPlace(op, [&] { rewriter.eraseBlock(arm); });
  return success();
}

static LogicalResult dropIdleCleanup(ScopeOp op, PatternRewriter &rewriter) {
  if (!isIdle(op.getCleanupRegion()))
    return rewriter.notifyMatchFailure(op, "the cleanup does something");
  return replaceWithArm(rewriter, op, op.getBodyRegion());
}

/// Whether an `affine` op may need `op` as its scope.
static bool mayHoldSymbols(JoinOp op) {
  Dialect *affine = op.getContext()->getLoadedDialect("affine");
  if (!affine || op->getParentOp()->hasTrait<OpTrait::AffineScope>())
    return false;
  return findOp(*op.getBody(), [&](Operation *inner) {
    return inner->getDialect() == affine;
  });
}

static LogicalResult inlineJoin(JoinOp op, PatternRewriter &rewriter) {
  Value label = op.getLabel();
  if (!label.use_empty() &&
      (!label.hasOneUse() || *label.user_begin() != &op.getBody()->back()))
    return rewriter.notifyMatchFailure(op, "a jump leaves early");
  if (mayHoldSymbols(op))
    return rewriter.notifyMatchFailure(op, "affine ops may need the scope");
  return replaceWithBlock(rewriter, op, op.getBody(), !label.use_empty());
}

static LogicalResult replaceSingleTripLoop(LoopOp op,
                                           PatternRewriter &rewriter) {
  if (llvm::any_of(op.getLabel().getUsers(), llvm::IsaPred<ContinueOp>))
    return rewriter.notifyMatchFailure(op, "the loop repeats");
  auto join = JoinOp::create(rewriter, op.getLoc(), op.getResultTypes());
  join.getLabel().setLoc(op.getLabel().getLoc());
  for (Operation *exit : llvm::make_early_inc_range(op.getLabel().getUsers())) {
    rewriter.setInsertionPoint(exit);
    rewriter.replaceOpWithNewOp<JumpOp>(exit, join.getLabel(),
                                        cast<BreakOp>(exit).getValues());
  }
  SmallVector<Value> arguments = {join.getLabel()};
  llvm::append_range(arguments, op.getOperands());
  rewriter.mergeBlocks(op.getBody(), join.getBody(), arguments);
  rewriter.replaceOp(op, join);
  return success();
}

template <typename OpT>
static LogicalResult dropCodeAfter(OpT op, PatternRewriter &rewriter) {
  if (!isControlFlow(op->getParentOp()) ||
      isa<ub::UnreachableOp>(op->getNextNode()) || mayComplete(op))
    return rewriter.notifyMatchFailure(op, "no dead code follows");
  eraseAfter(rewriter, op);
  rewriter.setInsertionPointAfter(op);
  ub::UnreachableOp::create(rewriter, op.getLoc());
  return success();
}

/// These read all of a loop's exits, so they hang on the end of its body.
template <typename OpT>
static LogicalResult simplifyLoop(OpT terminator, PatternRewriter &rewriter) {
  auto loop = dyn_cast<LoopOp>(terminator->getParentOp());
  if (!loop)
    return rewriter.notifyMatchFailure(terminator, "does not end a loop");
  rewriter.setInsertionPoint(loop);
  return success(succeeded(replaceSingleTripLoop(loop, rewriter)) ||
                 succeeded(dropCodeAfter(loop, rewriter)));
}

template <typename OpT>
static LogicalResult simplifyNest(OpT terminator, PatternRewriter &rewriter) {
  Operation *root = terminator->getParentOp();
  if (!isNestRoot(root) ||
      terminator->getParentRegion()->getRegionNumber() != 0)
    return rewriter.notifyMatchFailure(terminator, "does not stand for a nest");
  return simplifyValues(rewriter, root, wouldOpBeTriviallyDead);
}

/// Lets deadness run back through a sequence of nests within one sweep. A nest
/// with many results waits for the next, or it would be rebuilt for each.
template <typename OpT>
static LogicalResult dropUnusedResults(OpT op, PatternRewriter &rewriter) {
  constexpr unsigned maxResults = 8;
  if (op.getNumResults() > maxResults || !isNestRoot(op) ||
      llvm::none_of(op.getResults(), [](Value v) { return v.use_empty(); }))
    return rewriter.notifyMatchFailure(op, "no result to drop now");
  return simplifyValues(rewriter, op, wouldOpBeTriviallyDead);
}

void LoopOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                         MLIRContext *) {
  patterns.add(simplifyLoop<ContinueOp>);
  patterns.add(simplifyLoop<BreakOp>);
  patterns.add(simplifyLoop<JumpOp>);
  patterns.add(simplifyLoop<ub::UnreachableOp>);
  patterns.add(dropUnusedResults<LoopOp>);
}

void JoinOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                         MLIRContext *) {
  patterns.add(inlineJoin);
  patterns.add(dropUnusedResults<JoinOp>);
}

void IfOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                       MLIRContext *) {
  patterns.add(takeConstantArm<IfOp>);
  patterns.add(dropEmptyElse);
  patterns.add(dropCodeAfter<IfOp>);
  patterns.add(dropUnusedResults<IfOp>);
}

void SwitchOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                           MLIRContext *) {
  patterns.add(takeConstantArm<SwitchOp>);
  patterns.add(dropCodeAfter<SwitchOp>);
  patterns.add(dropUnusedResults<SwitchOp>);
}

void ScopeOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                          MLIRContext *) {
  patterns.add(dropIdleCleanup);
  patterns.add(dropCodeAfter<ScopeOp>);
  patterns.add(dropUnusedResults<ScopeOp>);
}

void JoinIRDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  patterns.add(simplifyNest<YieldOp>);
  patterns.add(simplifyNest<ContinueOp>);
  patterns.add(simplifyNest<BreakOp>);
  patterns.add(simplifyNest<JumpOp>);
  patterns.add(simplifyNest<ub::UnreachableOp>);
}
