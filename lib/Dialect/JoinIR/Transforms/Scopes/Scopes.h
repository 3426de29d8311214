//===- Scopes.h - The two steps that remove scopes --------------*- C++ -*-===//
// `inferCarriers` runs one before it turns variables into values, and the other
// afterwards.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SCOPES_SCOPES_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SCOPES_SCOPES_H

#include "mlir/IR/Operation.h"

namespace mlir::joinir {

struct RemovedScopes {
  size_t count = 0;
  /// A *dispatch* is the `if` or `switch` after a cleanup that sends control on
  /// its way. Its operand, the *selector*, is a result of the join before the
  /// cleanup. Its arms set no variable, so it never needs to be rebuilt.
  SmallVector<Operation *> dispatches;
};

/// Replaces every scope inside `root` with joins, exits and dispatches.
RemovedScopes replaceScopesWithJoins(Operation *root);

/// Where an arm of `dispatch` uses a result of the join, and all the jumps that
/// select this arm agree on that value, has the arm use the value itself.
void separateValues(Operation *dispatch);

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SCOPES_SCOPES_H
