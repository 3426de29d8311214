//===- Folding.h - What upstream's folds may come to know -------*- C++ -*-===//
// `canonicalize` mistreats some `scf.for` ops once it knows enough about their
// operands. These are guesses at when it may, which err toward yes.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_ANALYSIS_FOLDING_H
#define JOINIR_LIB_ANALYSIS_FOLDING_H

#include "joinir/Analysis/CountedLoop.h"

namespace mlir::joinir {

/// Whether folding, or inlining a private function, may make `value` constant.
bool mayBecomeConstant(Value value, unsigned depth = 4);

/// A tensor that the `scf.for` for `counted` would carry, if its shape may
/// differ from the one that it starts with. Upstream gives a carried tensor the
/// static shape of its first value.
Value findChangingShape(const LoopAnalysis &analysis, LoopOp loop,
                        const CountedLoop &counted);

} // namespace mlir::joinir

#endif // JOINIR_LIB_ANALYSIS_FOLDING_H
