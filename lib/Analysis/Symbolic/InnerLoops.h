//===- InnerLoops.h - Inner loops that are part of the outer ----*- C++ -*-===//
// LLVM splits a loop that has a `continue` into two, one inside the other, and
// may then copy the inner one for each of two settings.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_INNERLOOPS_H
#define JOINIR_ANALYSIS_SYMBOLIC_INNERLOOPS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// Whether `op` is an `if` with one arm, which does not come back.
bool isGuard(Operation *op);

/// Whether a trip of `outer` does nothing before `inner` but test its carriers.
bool isFirstStep(LoopOp inner, LoopOp outer);

/// Whether `inner` starts from carriers of `outer` that nothing else uses. If
/// it is also the first step, a new trip of `outer` would come straight back to
/// it, so to continue the one is to continue the other.
bool takesOverCarriers(LoopOp inner, LoopOp outer);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_INNERLOOPS_H
