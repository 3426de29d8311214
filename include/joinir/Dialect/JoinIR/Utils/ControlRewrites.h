//===- ControlRewrites.h - Rewrites of flags and arms -----------*- C++ -*-===//
// Raising and the normal form of loops share these.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_CONTROLREWRITES_H
#define JOINIR_DIALECT_JOINIR_UTILS_CONTROLREWRITES_H

#include "joinir/Analysis/Sameness.h"

namespace mlir::joinir {

/// Where a flag decides that an exit follows, takes the exit at once. Returns
/// whether it changed anything in `root`.
bool threadFlags(Operation *root);

/// Tests a loop's flag where it is computed, instead of on the next trip.
/// Returns whether it changed anything in `root`.
bool testFlagsEarly(Operation *root);

/// An integer constant of the dialect that the surrounding function uses.
Value createConstant(OpBuilder &builder, Location loc, Type type,
                     const APInt &value);

/// The opposite of `condition`: as a test of its own, if it is a comparison or
/// a byte's `in_set`; else null.
Value createOppositeTest(OpBuilder &builder, Value condition);

/// The opposite of any `condition`.
Value createNegation(OpBuilder &builder, Value condition);

/// The one arm of an `if` or `switch` that yields; else null.
Region *getOnlyYieldingArm(Operation *op);

/// Moves the ops of that arm below `op`. Returns what is left of `op`.
Operation *hoistYieldingArm(Operation *op, Region &arm);

/// Rebuilds an `if` or `switch` without its results, which have no uses.
Operation *dropResults(Operation *op);

/// Negates the condition of `op`, and has its branch weights follow. The caller
/// exchanges the arms. The old condition stays.
void negateCondition(IfOp op);

/// Rewrites `if c {} else {...}` as `if !c {...}`, and drops an idle `else`.
/// Returns whether it changed `op`.
bool dropIdleArm(IfOp op);

/// `value` at the builder's position: copies of the ops inside `home` that
/// compute it, which have no regions. `copies` remembers them, and may replace
/// their inputs.
Value recompute(OpBuilder &builder, Value value, Operation *home,
                IRMapping &copies);

/// Replaces a loop's `carrier` with `value`, and stops passing it.
void replaceCarrier(BlockArgument carrier, Value value);

/// One `continue` of `loop` in place of `continues`, or by default of all.
/// Several now jump to a join around the ops of its body from `first` on.
ContinueOp mergeContinues(LoopOp loop, Operation *first,
                          SmallVector<ContinueOp> continues = {});

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_CONTROLREWRITES_H
