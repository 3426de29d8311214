//===- Raising.h - The steps of --joinir-raise, in order --------*- C++ -*-===//

#ifndef JOINIR_LIB_CONVERSION_CFGTOJOINIR_RAISING_H
#define JOINIR_LIB_CONVERSION_CFGTOJOINIR_RAISING_H

#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"

namespace mlir::joinir::raising {

/// How many joins are nested around one place, where there is another way.
constexpr unsigned maxNestedJoins = 32;

/// Gives each cycle of `region`, whose blocks are all reachable, a single
/// entry.
void makeReducible(Region &region);

/// Replaces the blocks of `region`, whose graph is reducible and has no
/// `Obstacle`, with one block of joinir ops. Adds variables. Fails, with an
/// error, if they would nest past the limit.
LogicalResult structure(Region &region);

/// Where the source has the loop that starts with `header`.
Location getLoopLoc(Block *header, ArrayRef<Operation *> backEdges);

/// Raises each `scf.while`, and the conditionals directly inside it. Returns
/// whether there was one.
bool raiseWhileLoops(Operation *function);

/// Turns a join around a single `if` or `switch` into that op's results.
void replaceJoinsWithYields(Operation *function);

/// Moves the only arm that yields out of its op, and decides tests that this
/// shows to be repeated.
void flattenArms(Operation *function);

/// Rewrites `if c {} else {...}` as `if !c {...}`, and drops an idle `else`.
void dropIdleArms(Operation *function);

} // namespace mlir::joinir::raising

#endif // JOINIR_LIB_CONVERSION_CFGTOJOINIR_RAISING_H
