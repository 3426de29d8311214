//===- InferCarriers.h - Turn variables into SSA values ---------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_INFERCARRIERS_H
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_INFERCARRIERS_H

#include "mlir/Support/LLVM.h"

#include <cstdint>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::joinir {

/// What `inferCarriers` turns into values.
enum class Promote : uint8_t {
  /// `joinir.var` alone, as a lowering must.
  Variables,
  /// Also each scalar `memref.alloca` and `llvm.alloca` that does not escape.
  VariablesAndAllocas,
};

/// Removes the scopes inside `root`, and replaces the variables declared there
/// with carriers, results and block arguments. Ops that gain results are
/// rebuilt; `root` never is. Fails, with a diagnostic, only on a variable that
/// does not verify.
///
/// The caller's pass must depend on the `joinir` dialect.
LogicalResult inferCarriers(Operation *root,
                            Promote promote = Promote::VariablesAndAllocas);

/// Does what `inferCarriers` does for variables if `root` holds a scope, and
/// otherwise nothing. This is for a pass that can work on variables.
LogicalResult removeScopes(Operation *root);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_INFERCARRIERS_H
