//===- Cleanups.cpp - The cleanups of each loop, as they were written -----===//

#include "Explanation.h"

using namespace mlir;
using namespace mlir::joinir;

/// Adds the way by which `exit` leaves the scopes of `loop`.
static void addWay(Cleanup &cleanup, ExitOpInterface exit, LoopOp loop,
                   bool hasLeftLoop) {
  if (isa<JumpOp>(exit) && (!hasLeftLoop || isReturn(exit))) {
    (hasLeftLoop ? cleanup.returns : cleanup.jumps) = true;
  } else if (isa<ContinueOp>(exit) && exit.getLabel() == loop.getLabel()) {
    cleanup.continues = true;
    cleanup.continuesEarly |= !isa<ScopeOp>(exit->getParentOp());
  } else {
    cleanup.breaks = true;
  }
}

CleanupsByLabel joinir::findCleanups(Operation *root) {
  llvm::MapVector<Operation *, std::pair<LoopOp, Cleanup>> scopes;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto scope = dyn_cast<ScopeOp>(op))
      if (auto loop = scope->getParentOfType<LoopOp>())
        scopes.insert(
            {op, {loop, {op->getLoc(), yields(scope.getBodyRegion())}}});
    auto exit = dyn_cast<ExitOpInterface>(op);
    // Once scopes are removed, such a jump goes to a cleanup first.
    if (exit && isReturn(exit))
      op->setLoc(withSourceName(op->getLoc(), "return"));
    if (!exit || scopes.empty())
      return;
    SmallVector<Operation *> left;
    for (op = op->getParentOp(); op != exit.getTarget(); op = op->getParentOp())
      left.push_back(op);
    // Seen from the outside, a scope's loop is left if any loop came before it.
    bool hasLeftLoop = false;
    for (Operation *around : llvm::reverse(left)) {
      hasLeftLoop |= isa<LoopOp>(around);
      if (auto *found = scopes.find(around); found != scopes.end())
        addWay(found->second.second, exit, found->second.first, hasLeftLoop);
    }
  });
  CleanupsByLabel cleanups;
  for (auto &[loop, cleanup] : scopes.values())
    cleanups[loop.getLabel()].push_back(cleanup);
  return cleanups;
}

void joinir::addEarlyContinues(LoopShape &shape, ArrayRef<Cleanup> cleanups) {
  shape.continues |=
      llvm::any_of(cleanups, std::mem_fn(&Cleanup::continuesEarly));
  if (shape.continues && !shape.returns)
    shape.route = LoopShape::Route::Continue;
}
