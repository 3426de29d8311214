//===- Guards.h - Ordering and merging a block's exits ----------*- C++ -*-===//
// A *guard* is an `if` with no `else`, whose arm does not yield.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_GUARDS_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_GUARDS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// `op` if it is a guard; else null.
IfOp getGuard(Operation *op);

/// Whether `terminator` ends `block` in the usual way: by continuing the loop,
/// or by jumping to the join, whose body `block` is.
bool isUsualEnd(Operation *terminator, Block *block);

// Each of these returns whether it changed anything.

/// `if c { A; continue }; B; break` becomes `if !c { B; break }; A; continue`.
/// A `continue` that lies deeper comes up by one level.
bool putUsualEndLast(Block &block);

/// Of the two ways to write an `if` with two arms, chooses the one that tests
/// for equal, for less, or for the smaller set.
bool orderArms(IfOp op);

/// Makes one guard of neighbours that test the same byte.
bool mergeGuards(Block &block);

/// `if a { if b { exit } }` becomes one guard, if both test the same byte.
bool mergeNestedGuard(IfOp op);

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_GUARDS_H
