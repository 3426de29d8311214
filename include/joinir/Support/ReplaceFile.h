//===- ReplaceFile.h - Write a file whole or not at all ---------*- C++ -*-===//
#ifndef JOINIR_SUPPORT_REPLACEFILE_H
#define JOINIR_SUPPORT_REPLACEFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::joinir {

/// Replaces the file at `path` in one step, so a failure leaves it as it was.
/// A link is followed, a device or pipe is written to, and `-` is standard
/// output.
llvm::Error replaceFile(llvm::StringRef path, llvm::StringRef contents,
                        bool isExecutable = false);

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_REPLACEFILE_H
