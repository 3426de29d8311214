//===- Cleanup.h - Tidying that keeps every effect --------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_CLEANUP_H
#define JOINIR_DIALECT_JOINIR_UTILS_CLEANUP_H

#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::joinir {

/// Erases the ops inside `root` that nothing uses and that may be dropped.
void eraseDeadOps(Operation *root);

/// Runs upstream's greedy driver, which JoinIR must not start directly: it
/// would erase inline assembly that writes memory.
void applyPatternsKeepingEffects(Operation *root,
                                 const FrozenRewritePatternSet &patterns,
                                 GreedyRewriteConfig config = {});

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_CLEANUP_H
