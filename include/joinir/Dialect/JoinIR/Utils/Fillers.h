//===- Fillers.h - Real values in place of poison ---------------*- C++ -*-===//
// Poison stands for a variable that is not yet set, and for a value on a path
// that never reads it. Upstream's passes read it all the same: deallocation
// compares a memref's address, `canonicalize` merges a nested `scf.if` into its
// parent, and neither bufferization nor the GPU conversions accept it.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_FILLERS_H
#define JOINIR_DIALECT_JOINIR_UTILS_FILLERS_H

#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::joinir {

/// Replaces `op` with a value that costs nothing, if it is a number, a vector,
/// a tensor or a memref. The `tensor` dialect must be loaded.
void replaceWithFiller(ub::PoisonOp op);

/// Whether control flow hands `op` on, or it is a tensor or a memref. Other
/// poison is the program's own, such as the start of a vector being built.
bool standsIn(ub::PoisonOp op);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_FILLERS_H
