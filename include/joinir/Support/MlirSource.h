//===- MlirSource.h - Open MLIR input safely --------------------*- C++ -*-===//
#ifndef JOINIR_SUPPORT_MLIRSOURCE_H
#define JOINIR_SUPPORT_MLIRSOURCE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>

namespace mlir {
class DialectRegistry;
} // namespace mlir

namespace mlir::joinir {

/// Prints an error, and fails, if MLIR text nests more than `maxMlirNesting`
/// deep.
LogicalResult checkNesting(llvm::MemoryBufferRef text);

/// What to tell the user about IR past that limit.
std::string describeExcessNesting();

/// Opens MLIR text or bytecode (`-` is standard input) for the parser, without
/// its byte-order mark. If it cannot be read or nests too deeply, prints the
/// error and returns null.
std::unique_ptr<llvm::MemoryBuffer>
openMlirSource(StringRef path, const DialectRegistry &registry);

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_MLIRSOURCE_H
