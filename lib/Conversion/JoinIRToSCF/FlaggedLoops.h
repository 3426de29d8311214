//===- FlaggedLoops.h - Early exits as a flag -------------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_FLAGGEDLOOPS_H
#define JOINIR_CONVERSION_JOINIRTOSCF_FLAGGEDLOOPS_H

#include "joinir/Analysis/CountedLoop.h"

namespace mlir::joinir {

/// Replaces `loop` with one that only its header test ends, and updates
/// `counted` to describe that. The new loop leaves its counting to `counted`,
/// so it must become an `scf.for`. Loops inside `loop` must come first.
LoopOp flagEarlyExits(LoopOp loop, CountedLoop &counted);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOSCF_FLAGGEDLOOPS_H
