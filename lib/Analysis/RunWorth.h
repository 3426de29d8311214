//===- RunWorth.h - Whether a scan would pay --------------------*- C++ -*-===//

#ifndef JOINIR_LIB_ANALYSIS_RUNWORTH_H
#define JOINIR_LIB_ANALYSIS_RUNWORTH_H

#include "QuietPath.h"

namespace mlir::joinir {

/// Why a scan of `run` would be slower than `loop`, if it would. It judges by
/// the loop alone, and may restrict `run` to the part that pays.
std::optional<Missing> checkWorth(Run &run, LoopOp loop, Terms &terms,
                                  const QuietPath &path);

} // namespace mlir::joinir

#endif // JOINIR_LIB_ANALYSIS_RUNWORTH_H
