//===- CFGToJoinIR.cpp - Raise branches and scf.while to joinir -----------===//
// Lets code that was not written in joinir be explained and vectorized. Each
// function is first checked, and is left untouched if any of its control flow
// cannot be expressed. It is then structured, with no flag or copy of code
// unless it is irreducible. Last, what an earlier compiler did to its loops is
// undone: flags become exits, and rotated loads return to the top.
//===----------------------------------------------------------------------===//

#include "Branches.h"
#include "Raising.h"

#include "joinir/Conversion/CFGToJoinIR.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/CanonicalizeLoops.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/PostOrderIterator.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_RAISEPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::raising;

/// Names the values that debug information ties to a source variable.
static void nameValues(Operation *function) {
  function->walk([](LLVM::DbgValueOp marker) {
    Value value = marker.getValue();
    StringAttr name = marker.getVarInfo().getName();
    Operation *op = value.getDefiningOp();
    if (!name || !marker.getLocationExpr().getOperations().empty() ||
        !getSourceName(value).empty() ||
        (op && op->hasTrait<OpTrait::ConstantLike>()))
      return;
    value.setLoc(withSourceName(value.getLoc(), name));
  });
}

/// The regions of several blocks, inner ones first.
static SmallVector<Region *> findGraphs(Operation *function) {
  SmallVector<Region *> graphs;
  function->walk([&](Region *region) {
    if (!region->empty() && !region->hasOneBlock())
      graphs.push_back(region);
  });
  return graphs;
}

void joinir::forEachUnraisedLoop(
    FunctionOpInterface function,
    function_ref<void(Location, const Missing &)> visit) {
  Missing missing{"not-raised", "run --joinir-raise first", function.getLoc()};
  SmallVector<Region *> graphs = findGraphs(function);
  for (Region *region : graphs)
    if (std::optional<Obstacle> obstacle = findObstacle(*region))
      missing = {missing.tag,
                 "the function cannot be raised, since " +
                     obstacle->describe() +
                     "; move the loop to a function of its own",
                 obstacle->op->getLoc()};
  for (Region *region : graphs) {
    llvm::MapVector<Block *, SmallVector<Operation *, 1>> backEdges;
    for (Block *block : llvm::ReversePostOrderTraversal(&region->front())) {
      backEdges[block];
      for (Block *successor : block->getSuccessors())
        if (backEdges.contains(successor))
          backEdges[successor].push_back(&block->back());
    }
    for (const auto &[header, branches] : backEdges)
      if (!branches.empty())
        visit(getLoopLoc(header, branches), missing);
  }
  function.walk<WalkOrder::PreOrder>(
      [&](scf::WhileOp loop) { visit(loop.getLoc(), missing); });
}

namespace {
struct RaisePass final : joinir::impl::RaisePassBase<RaisePass> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet patterns(context);
    context->getLoadedDialect<JoinIRDialect>()->getCanonicalizationPatterns(
        patterns);
    LoopOp::getCanonicalizationPatterns(patterns, context);
    JoinOp::getCanonicalizationPatterns(patterns, context);
    IfOp::getCanonicalizationPatterns(patterns, context);
    SwitchOp::getCanonicalizationPatterns(patterns, context);
    canonicalization = std::move(patterns);
    return success();
  }

  void runOnOperation() override {
    getOperation()->walk<WalkOrder::PreOrder>([&](FunctionOpInterface op) {
      if (failed(raise(op)))
        signalPassFailure();
      return WalkResult::skip();
    });
  }

private:
  LogicalResult raise(FunctionOpInterface function) {
    SmallVector<Region *> graphs = findGraphs(function);
    for (Region *region : graphs) {
      if (std::optional<Obstacle> obstacle = findObstacle(*region)) {
        InFlightDiagnostic remark = emitRemark(function.getLoc())
                                    << "'" << function.getName()
                                    << "' is not raised";
        remark.attachNote(obstacle->op->getLoc()) << obstacle->describe();
        return success();
      }
    }

    if (!graphs.empty()) {
      // A variable could not be used after a loop that declares it.
      if (failed(inferCarriers(function, Promote::Variables)))
        return failure();
      nameValues(function);
      graphs = findGraphs(function);
    }
    IRRewriter rewriter(&getContext());
    for (Region *region : graphs) {
      (void)eraseUnreachableBlocks(rewriter, *region);
      expandWideSwitches(*region);
      if (region->hasOneBlock())
        continue;
      makeReducible(*region);
      if (failed(structure(*region)))
        return failure();
    }
    if (!raiseWhileLoops(function) && graphs.empty())
      return success();
    if (failed(inferCarriers(function, Promote::Variables)))
      return failure();
    restoreLoops(function);
    return success();
  }

  void restoreLoops(Operation *function) {
    replaceJoinsWithYields(function);
    threadFlags(function);
    flattenArms(function);
    canonicalize(function);
    bool changed = testFlagsEarly(function);
    changed |= unrotateLoads(function);
    if (changed)
      canonicalize(function);
    dropIdleArms(function);
  }

  void canonicalize(Operation *function) {
    GreedyRewriteConfig config;
    config.setUseTopDownTraversal().setRegionSimplificationLevel(
        GreedySimplifyRegionLevel::Disabled);
    applyPatternsKeepingEffects(function, canonicalization, config);
  }

  FrozenRewritePatternSet canonicalization;
};
} // namespace
