//===- Diagnostics.h - Errors that have no place in a file ------*- C++ -*-===//

#ifndef JOINIR_SUPPORT_DIAGNOSTICS_H
#define JOINIR_SUPPORT_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::joinir {

/// A diagnostic handler to put before upstream's. It flushes what a program has
/// printed, and prints those errors itself that have no place in the source.
LogicalResult printWithoutLocation(Diagnostic &diagnostic);

/// Flushes `llvm::outs()`. Prints an error, and fails, if any of what was
/// written to it was lost.
LogicalResult flushStandardOutput();

/// From now on, running out of memory or past the limit on a file's size is an
/// error and no crash. A tool calls this once LLVM has set its own handlers.
void reportExhaustedResources();

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_DIAGNOSTICS_H
