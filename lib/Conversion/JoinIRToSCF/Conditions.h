//===- Conditions.h - The last touches to an scf.while ----------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_CONDITIONS_H
#define JOINIR_CONVERSION_JOINIRTOSCF_CONDITIONS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::joinir {

/// `whenTrue` or `whenFalse`, by `condition`, where poison may be either.
Value createChoice(OpBuilder &builder, Location loc, Value condition,
                   Value whenTrue, Value whenFalse);

/// Computes the condition of `loop` without a branch, if only a little
/// arithmetic stands between its tests.
void flattenTest(scf::WhileOp loop);

/// Keeps upstream's `canonicalize` from miscompiling `loop`. The values that
/// its second region uses must be passed before those that it does not.
void protectCondition(scf::WhileOp loop);

/// Gives `loop`, which may never end, an effect if it would be erased as dead.
void keepAlive(Operation *loop);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOSCF_CONDITIONS_H
