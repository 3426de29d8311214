//===- RaiseWhile.cpp - Turn scf.while into joinir.loop -------------------===//
// The two regions become one body, with a `break` where the condition was. The
// conditionals inside are raised too, so that their arms can exit once the
// flags that they set are threaded.
//===----------------------------------------------------------------------===//

#include "Raising.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::joinir;

static Operation *raiseWhile(RewriterBase &rewriter, scf::WhileOp op) {
  auto loop =
      LoopOp::create(rewriter, op.getLoc(), op.getResultTypes(), op.getInits());
  for (auto [carrier, argument] :
       llvm::zip(loop.getCarriers(), op.getBeforeArguments()))
    carrier.setLoc(argument.getLoc());
  scf::ConditionOp condition = op.getConditionOp();
  scf::YieldOp yield = op.getYieldOp();
  rewriter.mergeBlocks(op.getBeforeBody(), loop.getBody(), loop.getCarriers());
  rewriter.mergeBlocks(op.getAfterBody(), loop.getBody(), condition.getArgs());

  Location loc = condition.getLoc();
  rewriter.setInsertionPoint(condition);
  auto test = IfOp::create(rewriter, loc, {}, condition.getCondition(), true);
  rewriter.setInsertionPointToEnd(test.getThenBlock());
  YieldOp::create(rewriter, loc);
  rewriter.setInsertionPointToEnd(test.getElseBlock());
  BreakOp::create(rewriter, loc, loop.getLabel(), condition.getArgs());
  rewriter.eraseOp(condition);

  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<ContinueOp>(yield, loop.getLabel(),
                                          yield.getResults());
  return loop;
}

/// Both kinds keep their regions in the order that the joinir op does.
static Operation *raiseChoice(RewriterBase &rewriter, Operation *op) {
  Operation *choice = nullptr;
  if (auto indexSwitch = dyn_cast<scf::IndexSwitchOp>(op)) {
    auto cases = llvm::map_to_vector(indexSwitch.getCases(), [](int64_t value) {
      return SmallVector<int64_t>{value};
    });
    choice = SwitchOp::create(rewriter, op->getLoc(), op->getResultTypes(),
                              indexSwitch.getArg(), cases);
  } else {
    choice = IfOp::create(rewriter, op->getLoc(), op->getResultTypes(),
                          op->getOperand(0), false);
  }
  for (auto [from, to] : llvm::zip(op->getRegions(), choice->getRegions())) {
    to.takeBody(from);
    for (Block &block : to) {
      rewriter.setInsertionPointToEnd(&block);
      rewriter.replaceOpWithNewOp<YieldOp>(&block.back(),
                                           block.back().getOperands());
    }
  }
  return choice;
}

bool raising::raiseWhileLoops(Operation *function) {
  SmallVector<Operation *> ops;
  DenseSet<Operation *> chosen;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isa<scf::WhileOp>(op) || (isa<scf::IfOp, scf::IndexSwitchOp>(op) &&
                                  chosen.contains(op->getParentOp()))) {
      ops.push_back(op);
      chosen.insert(op);
    }
  });

  IRRewriter rewriter(function->getContext());
  for (Operation *op : ops) {
    rewriter.setInsertionPoint(op);
    auto loop = dyn_cast<scf::WhileOp>(op);
    Operation *raised =
        loop ? raiseWhile(rewriter, loop) : raiseChoice(rewriter, op);
    raised->setDiscardableAttrs(op->getDiscardableAttrDictionary());
    rewriter.replaceOp(op, raised);
  }
  return !ops.empty();
}
