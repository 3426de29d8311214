//===- JoinIROps.h - The ops of the joinir dialect --------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_IR_JOINIROPS_H
#define JOINIR_DIALECT_JOINIR_IR_JOINIROPS_H

#include "joinir/Dialect/JoinIR/IR/JoinIRDialect.h"
#include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h.inc"

namespace mlir::joinir {

/// Whether an exit may leave `op`: whether it is a loop, join, if, switch or
/// scope. Analyses and passes meet no scope, as `inferCarriers` removes them.
inline bool isControlFlow(Operation *op) {
  return isa<LoopOp, JoinOp, IfOp, SwitchOp, ScopeOp>(op);
}

/// Whether `region` is the cleanup of a scope.
bool isCleanup(Region *region);

/// Whether `op` is the root of a nest of such ops, which no exit leaves.
inline bool isNestRoot(Operation *op) {
  return isControlFlow(op) && !isControlFlow(op->getParentOp());
}

/// Whether an arm of an `if` or `switch` goes on to the op after it.
inline bool yields(Region &arm) {
  return arm.empty() || isa<YieldOp>(arm.front().back());
}

/// Whether `arm` yields at once.
inline bool isIdle(Region &arm) {
  return arm.empty() || isa<YieldOp>(arm.front().front());
}

/// The arm that an `if` or `switch` takes when its operand is `selector`.
Region &getArmFor(Operation *choice, const APInt &selector);

/// Whether control can go on after `op`, which `isControlFlow`: whether there
/// is a break, jump or yield for it.
bool mayComplete(Operation *op);

/// The name that `value` has in its source, or an empty string. Names are for
/// people. They live in locations, so that they never affect a transformation.
StringRef getSourceName(Value value);

/// `loc` with `name` in place of any name that it had.
Location withSourceName(Location loc, StringRef name);
Location withoutSourceName(Location loc);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_JOINIROPS_H
