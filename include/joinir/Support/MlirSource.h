//===- MlirSource.h - Open MLIR input safely --------------------*- C++ -*-===//
#ifndef JOINIR_SUPPORT_MLIRSOURCE_H
#define JOINIR_SUPPORT_MLIRSOURCE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <optional>

namespace mlir::joinir {

/// The offset of the first bracket in MLIR text that passes `maxMlirNesting`.
std::optional<size_t> findExcessNesting(llvm::StringRef text);

/// What to tell the user about such a bracket.
std::string describeExcessNesting();

/// Opens MLIR text or bytecode (`-` is standard input) for the parser, without
/// its byte-order mark. If it cannot be read or nests too deeply, prints the
/// error and returns null.
std::unique_ptr<llvm::MemoryBuffer> openMlirSource(llvm::StringRef path);

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_MLIRSOURCE_H
