//===- SimplifyValues.h - Drop needless carriers and results ----*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_IR_SIMPLIFYVALUES_H
#define JOINIR_DIALECT_JOINIR_IR_SIMPLIFYVALUES_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::joinir {

/// Removes the carriers and results that always hold one outer value, or that
/// nothing needs, from `root` and the control flow nested in it. No exit may
/// leave `root`. Fails if there are none. An op that `mayBeDropped`
/// needs its operands only if its results are needed.
LogicalResult simplifyValues(RewriterBase &rewriter, Operation *root,
                             function_ref<bool(Operation *)> mayBeDropped);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_SIMPLIFYVALUES_H
