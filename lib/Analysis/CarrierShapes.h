//===- CarrierShapes.h - The roles and updates of carriers ------*- C++ -*-===//

#ifndef JOINIR_LIB_ANALYSIS_CARRIERSHAPES_H
#define JOINIR_LIB_ANALYSIS_CARRIERSHAPES_H

#include "joinir/Analysis/LoopShape.h"
#include "joinir/Analysis/Sums.h"

namespace mlir::joinir {

/// Fills in `shape.carriers`. Returns whether a branch chooses the next value
/// of any of them.
bool describeCarriers(const LoopAnalysis &analysis, Sums &sums,
                      LoopShape &shape);

} // namespace mlir::joinir

#endif // JOINIR_LIB_ANALYSIS_CARRIERSHAPES_H
