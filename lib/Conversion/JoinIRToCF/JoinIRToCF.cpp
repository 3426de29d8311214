//===- JoinIRToCF.cpp - Lower joinir control flow to branches -------------===//
// Each op's regions are spliced into the region around it, and its exits become
// branches to its first block or to the block after it. Outer ops go first and
// each block is taken from its end, so no op is moved more than twice.
//===----------------------------------------------------------------------===//

#include "joinir/Conversion/Annotations.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Utils/AffineSymbols.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "joinir/Dialect/JoinIR/Utils/Fillers.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Transforms/RegionUtils.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_CONVERTJOINIRTOCFPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

static Operation *replaceWithBranch(Operation *terminator, Block *target,
                                    ValueRange values) {
  OpBuilder builder(terminator);
  auto branch =
      cf::BranchOp::create(builder, terminator->getLoc(), target, values);
  terminator->erase();
  return branch;
}

/// The weights of `op`, if it has one for each of `count` successors.
static ArrayRef<int32_t> getWeights(Operation *op, size_t count) {
  auto weights = op->getAttrOfType<DenseI32ArrayAttr>(branchWeightsName);
  return weights && size_t(weights.size()) == count ? weights.asArrayRef()
                                                    : ArrayRef<int32_t>();
}

static void lowerLabelled(Operation *op, Block *after) {
  Block *body = &op->getRegion(0).front();
  Attribute annotation = getLoopAnnotation(op);
  for (Operation *user :
       llvm::make_early_inc_range(body->getArgument(0).getUsers())) {
    bool repeats = isa<ContinueOp>(user);
    Operation *branch = replaceWithBranch(
        user, repeats ? body : after, cast<ExitOpInterface>(user).getValues());
    if (repeats && annotation)
      branch->setAttr(loopAnnotationName, annotation);
  }
  body->eraseArgument(0);
  OpBuilder builder(op);
  cf::BranchOp::create(builder, op->getLoc(), body, op->getOperands());
}

static void lowerSwitch(SwitchOp op) {
  Emitter emit(op);
  Value value = op.getValue();
  // The cases are signed, and the target's `index` may be narrower.
  if (value.getType().isIndex())
    value =
        arith::IndexCastOp::create(emit, op.getLoc(), emit.getI64Type(), value);
  SmallVector<APInt> values;
  SmallVector<Block *> targets;
  for (auto [index, arm] : llvm::enumerate(op.getCaseRegions())) {
    llvm::append_range(values, op.getCaseValues(index));
    targets.resize(values.size(), &arm.front());
  }
  Block *otherwise = &op.getDefaultRegion().front();
  // cf.switch has no weights.
  ArrayRef<int32_t> weights = getWeights(op, values.size() + 1);
  if (!weights.empty() && op->getParentOfType<LLVM::LLVMFuncOp>()) {
    LLVM::SwitchOp::create(emit, op.getLoc(), value, otherwise, {}, values,
                           targets, SmallVector<ValueRange>(values.size()),
                           weights);
    return;
  }

  // cf.switch prints its cases as unsigned, but parses them as int64_t. Those
  // that would not read back are tested on the way to the default.
  SmallVector<APInt> listed;
  SmallVector<Block *> listedTargets;
  for (auto [constant, target] : llvm::zip(values, targets)) {
    if (constant.getActiveBits() < 64) {
      listed.push_back(constant);
      listedTargets.push_back(target);
      continue;
    }
    OpBuilder::InsertionGuard guard(emit);
    Block *test = emit.createBlock(otherwise);
    cf::CondBranchOp::create(emit, op.getLoc(),
                             emit.eq(value, constant.getSExtValue()), target,
                             otherwise);
    otherwise = test;
  }
  cf::SwitchOp::create(emit, op.getLoc(), value, otherwise, {}, listed,
                       listedTargets, SmallVector<ValueRange>(listed.size()));
}

static void lowerArms(Operation *op, Block *after) {
  for (Region &arm : op->getRegions())
    if (auto yield =
            arm.empty() ? nullptr : dyn_cast<YieldOp>(arm.front().back()))
      replaceWithBranch(yield, after, yield.getValues());
  auto ifOp = dyn_cast<IfOp>(op);
  if (!ifOp)
    return lowerSwitch(cast<SwitchOp>(op));
  OpBuilder builder(op);
  cf::CondBranchOp::create(builder, op->getLoc(), ifOp.getCondition(),
                           ifOp.getThenBlock(),
                           ifOp.getElseBlock() ? ifOp.getElseBlock() : after,
                           /*falseOperands=*/{}, getWeights(op, 2));
}

static void lowerRegion(Region &region) {
  SmallVector<Block *> worklist(llvm::make_pointer_range(region));
  while (!worklist.empty()) {
    Block *block = worklist.pop_back_val();
    for (Operation *op = &block->back(), *previous; op; op = previous) {
      previous = op->getPrevNode();
      if (!isControlFlow(op))
        continue;
      Block *after = block->splitBlock(std::next(op->getIterator()));
      for (Value result : op->getResults())
        result.replaceAllUsesWith(
            after->addArgument(result.getType(), result.getLoc()));
      if (isa<LoopOp, JoinOp>(op))
        lowerLabelled(op, after);
      else
        lowerArms(op, after);
      for (Region &nested : op->getRegions()) {
        llvm::append_range(worklist, llvm::make_pointer_range(nested));
        region.getBlocks().splice(after->getIterator(), nested.getBlocks());
      }
      op->erase();
    }
  }
}

/// The region in which `op` can become blocks, which is made if need be.
static Region *getRegionForBlocks(Operation *op) {
  Region *region = op->getParentRegion();
  if (!region->hasOneBlock() ||
      (isa<FunctionOpInterface, scf::ExecuteRegionOp>(op->getParentOp()) &&
       !op->getParentOp()->hasTrait<OpTrait::SingleBlock>()))
    return region;
  OpBuilder builder(op);
  auto wrapper =
      scf::ExecuteRegionOp::create(builder, op->getLoc(), op->getResultTypes());
  op->replaceAllUsesWith(wrapper);
  builder.createBlock(&wrapper.getRegion());
  op->moveBefore(scf::YieldOp::create(builder, op->getLoc(), op->getResults()));
  return &wrapper.getRegion();
}

namespace {
struct ConvertJoinIRToCFPass final
    : joinir::impl::ConvertJoinIRToCFPassBase<ConvertJoinIRToCFPass> {
  void runOnOperation() override {
    if (failed(inferCarriers(getOperation(), Promote::Variables)))
      return signalPassFailure();
    expandScanOps(getOperation());
    SmallVector<Operation *> outermost;
    getOperation()->walk([&](Operation *op) {
      if (isNestRoot(op))
        outermost.push_back(op);
    });
    SetVector<Region *> regions;
    for (Operation *op : outermost)
      regions.insert(getRegionForBlocks(op));
    for (Region *region : regions)
      lowerRegion(*region);
    IRRewriter rewriter(&getContext());
    (void)eraseUnreachableBlocks(rewriter, getOperation()->getRegions());
    getOperation()->walk([](ub::PoisonOp op) {
      if (isa<ShapedType>(op.getType()) && standsIn(op))
        replaceWithFiller(op);
    });
    lowerStrandedAffineOps(getOperation());
  }
};
} // namespace
