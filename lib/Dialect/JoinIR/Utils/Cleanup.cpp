//===- Cleanup.cpp - Tidying that keeps every effect ----------------------===//

#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"

#include "joinir/Analysis/Effects.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;

void joinir::eraseDeadOps(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != root && op->use_empty() && mayBeDropped(op))
      op->erase();
  });
}

void joinir::applyPatternsKeepingEffects(
    Operation *root, const FrozenRewritePatternSet &patterns,
    GreedyRewriteConfig config) {
  // The driver keeps volatile assembly. Patterns may copy or erase an op, so
  // the ones that only pretend are told by an attribute.
  auto pretends = StringAttr::get(root->getContext(), "joinir.not_volatile");
  root->walk([&](LLVM::InlineAsmOp op) {
    if (op.getHasSideEffects())
      return;
    op.setHasSideEffects(true);
    op->setDiscardableAttr(pretends, UnitAttr::get(op.getContext()));
  });
  (void)applyPatternsGreedily(root, patterns, config);
  root->walk([&](LLVM::InlineAsmOp op) {
    if (op->removeDiscardableAttr(pretends))
      op.setHasSideEffects(false);
  });
}
