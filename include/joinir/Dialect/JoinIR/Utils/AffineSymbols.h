//===- AffineSymbols.h - Affine ops that lose their scope -------*- C++ -*-===//
// A `joinir.join` is an affine scope, so a value at its top level is a symbol.
// It stops being one if it moves under an `if`, as code after an exit does, or
// if the join goes. No upstream op is a scope that could take the join's place.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_AFFINESYMBOLS_H
#define JOINIR_DIALECT_JOINIR_UTILS_AFFINESYMBOLS_H

#include "mlir/IR/Operation.h"

namespace mlir::joinir {

/// Lowers to `scf`, `memref` and `arith` those `affine` ops inside `root` whose
/// operands are no longer the dimensions and symbols that they must be.
void lowerStrandedAffineOps(Operation *root);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_AFFINESYMBOLS_H
