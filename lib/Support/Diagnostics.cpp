//===- Diagnostics.cpp - Errors that have no place in a file --------------===//

#include "joinir/Support/Diagnostics.h"

#include "joinir/Support/ReplaceFile.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace mlir;

LogicalResult joinir::printWithoutLocation(Diagnostic &diagnostic) {
  std::fflush(stdout);
  if (!isa<UnknownLoc>(diagnostic.getLocation()) ||
      diagnostic.getSeverity() != DiagnosticSeverity::Error)
    return failure();
  llvm::WithColor::error() << diagnostic.str() << "\n";
  return success();
}

LogicalResult joinir::flushStandardOutput() {
  llvm::Error error = replaceFile("-", "");
  if (!error)
    return success();
  llvm::WithColor::error() << "cannot write the output: "
                           << llvm::toString(std::move(error)) << "\n";
  return failure();
}

void joinir::reportExhaustedResources() {
  llvm::install_out_of_memory_new_handler();
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    std::fflush(stdout);
    std::fputs("error: out of memory\n", stderr);
    llvm::sys::RunInterruptHandlers();
    std::_Exit(1);
  });
  // The write then fails with a reason.
  std::signal(SIGXFSZ, SIG_IGN);
}
