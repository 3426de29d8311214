//===- RegionFlow.cpp - How values pass through an op's regions -----------===//
// No upstream interface adds a result to an arbitrary op, so the ops that can
// take one are listed here.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::joinir {

RegionFlow getRegionFlow(Operation *op) {
  if (isa<IfOp, SwitchOp, scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp,
          affine::AffineIfOp, memref::AllocaScopeOp>(op))
    return RegionFlow::Choice;
  if (isa<LoopOp>(op))
    return RegionFlow::Loop;
  if (isa<JoinOp>(op))
    return RegionFlow::Join;
  if (isa<scf::ForOp, affine::AffineForOp>(op))
    return RegionFlow::For;
  if (isa<scf::WhileOp>(op))
    return RegionFlow::While;
  return RegionFlow::Opaque;
}

ValueRange getReceivers(Operation *sender) {
  if (auto loop = dyn_cast<LoopOp>(sender))
    return loop.getCarriers();
  if (isa<YieldOp>(sender))
    return sender->getParentOp()->getResults();
  Operation *target = cast<ExitOpInterface>(sender).getTarget();
  if (isa<ContinueOp>(sender))
    return cast<LoopOp>(target).getCarriers();
  return target->getResults();
}

bool isSender(Operation *op) {
  return isa<LoopOp, BreakOp, ContinueOp, JumpOp>(op) ||
         (isa<YieldOp>(op) && isControlFlow(op->getParentOp()) &&
          !isCleanup(op->getParentRegion()));
}

bool yieldsToParent(Operation *terminator) {
  return isa<YieldOp, scf::YieldOp, scf::ConditionOp, affine::AffineYieldOp,
             memref::AllocaScopeReturnOp>(terminator);
}

Operation *findBranchThatCannotCarry(Region &region, Type type) {
  for (Block &block : region) {
    if (block.getNumSuccessors() == 0)
      continue;
    Operation *branch = &block.back();
    if (!isa<BranchOpInterface>(branch) ||
        (branch->getName().getDialectNamespace() == "llvm" &&
         !LLVM::isCompatibleOuterType(type)))
      return branch;
  }
  return nullptr;
}

void appendInits(Operation *loop, ValueRange values) {
  // Only affine.for keeps a table of operand segments.
  if (auto affineFor = dyn_cast<affine::AffineForOp>(loop))
    return affineFor.getInitsMutable().append(values);
  loop->insertOperands(loop->getNumOperands(), values);
}

Operation *rebuildWithResults(RewriterBase &rewriter, Operation *op,
                              TypeRange resultTypes) {
  Operation *rebuilt = Operation::create(
      op->getLoc(), op->getName(), resultTypes, op->getOperands(),
      op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
      /*successors=*/{}, op->getNumRegions());
  for (auto [from, to] : llvm::zip(op->getRegions(), rebuilt->getRegions()))
    to.takeBody(from);
  rewriter.setInsertionPoint(op);
  return rewriter.insert(rebuilt);
}

void eraseAfter(RewriterBase &rewriter, Operation *op) {
  while (op->getNextNode())
    rewriter.eraseOp(&op->getBlock()->back());
}

LogicalResult replaceWithBlock(RewriterBase &rewriter, Operation *op,
                               Block *block, bool completes) {
  Operation *terminator = block->getTerminator();
  if (!completes && !isControlFlow(op->getParentOp()))
    return rewriter.notifyMatchFailure(op, "the parent needs its terminator");

  SmallVector<Value> results(
      terminator->getOperands().take_back(completes ? op->getNumResults() : 0));
  if (completes)
    rewriter.eraseOp(terminator);
  else
    eraseAfter(rewriter, op);
  block->eraseArguments(0, block->getNumArguments());
  rewriter.inlineBlockBefore(block, op);
  if (completes)
    rewriter.replaceOp(op, results);
  else
    rewriter.eraseOp(op);
  return success();
}

} // namespace mlir::joinir
