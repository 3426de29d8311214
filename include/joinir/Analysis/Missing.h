//===- Missing.h - Why an optimisation declined -----------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_MISSING_H
#define JOINIR_ANALYSIS_MISSING_H

#include "mlir/IR/Location.h"

#include <string>

namespace mlir::joinir {

/// A capability that a loop lacks.
struct Missing {
  /// Stable, for programs; docs/LoopShapes.md lists them.
  StringRef tag;
  /// A sentence that tells the loop's author what to change.
  std::string message;
  /// The op in the way.
  Location loc;
};

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_MISSING_H
