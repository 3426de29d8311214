//===- Plan.h - Choosing how scans run --------------------------*- C++ -*-===//

#ifndef JOINIR_SCAN_PLAN_PLAN_H
#define JOINIR_SCAN_PLAN_PLAN_H

#include "joinir/Scan/Plan/Target.h"

namespace mlir::joinir {

/// Gives a plan to each scan in the functions of `module` that has none, for
/// the target that `setTarget` marked, and reports it. Erases an optional scan
/// that would be scalar.
void planScans(ModuleOp module);

/// On a loop: the numbers of the blocks that it carries, as an `array<i32>`.
inline constexpr StringLiteral carriedBlocksName = "joinir.blocks";

// A plan may be stale or written by hand, so the lowering asks these again.

/// Whether a mask of `scan` that is made in one trip of `loop` holds in the
/// next, unless memory changes.
bool mayCarryMask(LoopOp loop, ScanOp scan);

/// Whether the masks of `a` and `b` can describe one block that `loop` carries.
bool mayShareBlock(LoopOp loop, ScanOp a, ScanOp b);

/// Whether the buffer of `scan` varies in `loop`, so that its block must be
/// known by its address.
bool hasAbsoluteBlock(LoopOp loop, ScanOp scan);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_PLAN_PLAN_H
