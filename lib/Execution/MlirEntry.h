//===- MlirEntry.h - Make a program of an MLIR function ---------*- C++ -*-===//
#ifndef JOINIR_LIB_EXECUTION_MLIRENTRY_H
#define JOINIR_LIB_EXECUTION_MLIRENTRY_H

#include "joinir/Execution/Language.h"

namespace mlir::joinir {

/// Adds `programEntryName`, which opens the input, calls the function that
/// `options` select, and prints its results, all through the launcher.
LogicalResult addProgramEntry(ModuleOp module, const MlirEntryOptions &options);

} // namespace mlir::joinir

#endif // JOINIR_LIB_EXECUTION_MLIRENTRY_H
