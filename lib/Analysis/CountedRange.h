//===- CountedRange.h - A counter near the ends of its type -----*- C++ -*-===//

#ifndef JOINIR_LIB_ANALYSIS_COUNTEDRANGE_H
#define JOINIR_LIB_ANALYSIS_COUNTEDRANGE_H

#include "joinir/Analysis/CountedLoop.h"

namespace mlir::joinir {

/// Sets the `wrap` and `form` of `counted`, whose counter approaches its
/// bound. `promised` says that the step is marked as not overflowing. Fails if
/// no `scf.for` makes the same trips.
LogicalResult chooseRange(CountedLoop &counted, LoopOp loop, bool promised,
                          unsigned indexWidth);

} // namespace mlir::joinir

#endif // JOINIR_LIB_ANALYSIS_COUNTEDRANGE_H
