//===- Diagnostics.cpp - Errors that have no place in a file --------------===//

#include "joinir/Support/Diagnostics.h"

#include "llvm/Support/WithColor.h"

using namespace mlir;

LogicalResult joinir::printWithoutLocation(Diagnostic &diagnostic) {
  std::fflush(stdout);
  if (!isa<UnknownLoc>(diagnostic.getLocation()) ||
      diagnostic.getSeverity() != DiagnosticSeverity::Error)
    return failure();
  llvm::WithColor::error() << diagnostic.str() << "\n";
  return success();
}
