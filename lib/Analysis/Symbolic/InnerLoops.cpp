//===- InnerLoops.cpp - Inner loops that are part of the outer one --------===//

#include "InnerLoops.h"

#include "joinir/Analysis/Effects.h"

using namespace mlir;
using namespace mlir::joinir;

bool joinir::isGuard(Operation *op) {
  auto guard = dyn_cast<IfOp>(op);
  return guard && guard.getElseRegion().empty() &&
         !yields(guard.getThenRegion());
}

/// Whether `a` is in an arm of an `if` from which no path in the same trip of
/// `loop` leads to `b`, nor from `b` to it.
static bool excludes(Operation *a, Operation *b, LoopOp loop) {
  for (Operation *op = a; op->getParentOp() != loop; op = op->getParentOp()) {
    Operation *parent = op->getParentOp();
    if (parent->isAncestor(b))
      return isa<IfOp>(parent) &&
             !op->getParentRegion()->findAncestorOpInRegion(*b);
    Operation *beside = parent->getBlock()->findAncestorOpInBlock(*b);
    if (isGuard(parent) && beside && parent->isBeforeInBlock(beside))
      return true;
  }
  return false;
}

bool joinir::isFirstStep(LoopOp inner, LoopOp outer) {
  for (Operation *op = inner; op != outer; op = op->getParentOp()) {
    if (!isa<JoinOp, IfOp>(op->getParentOp()) && op->getParentOp() != outer)
      return false;
    for (Operation *before = op; (before = before->getPrevNode());)
      if (!mayRunEarly(before) && !isGuard(before))
        return false;
  }
  return true;
}

bool joinir::takesOverCarriers(LoopOp inner, LoopOp outer) {
  auto isOwnUse = [&](Operation *user) {
    return user == inner || isDebugMarker(user) ||
           (isa<LoopOp>(user) &&
            (excludes(inner, user, outer) || excludes(user, inner, outer)));
  };
  return llvm::all_of(inner.getInitialValues(), [&](Value initial) {
    return llvm::is_contained(outer.getCarriers(), initial) &&
           llvm::count(inner.getInitialValues(), initial) == 1 &&
           llvm::all_of(initial.getUsers(), isOwnUse);
  });
}
