//===- Diagnostics.h - Errors that have no place in a file ------*- C++ -*-===//

#ifndef JOINIR_SUPPORT_DIAGNOSTICS_H
#define JOINIR_SUPPORT_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::joinir {

/// A diagnostic handler to put before upstream's. It flushes what a program has
/// printed, and prints those errors itself that have no place in the source.
LogicalResult printWithoutLocation(Diagnostic &diagnostic);

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_DIAGNOSTICS_H
