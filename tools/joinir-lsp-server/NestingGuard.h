//===- NestingGuard.h - Keep text that nests too deeply away ----*- C++ -*-===//

#ifndef JOINIR_TOOLS_JOINIR_LSP_SERVER_NESTINGGUARD_H
#define JOINIR_TOOLS_JOINIR_LSP_SERVER_NESTINGGUARD_H

#include "mlir/Support/LLVM.h"

namespace mlir::joinir {

/// From now on standard input passes through a thread that reads the client's
/// messages. A document past the nesting limit ends the process with an error,
/// before it can overflow the parser's stack.
LogicalResult guardNestingOfDocuments();

} // namespace mlir::joinir

#endif // JOINIR_TOOLS_JOINIR_LSP_SERVER_NESTINGGUARD_H
