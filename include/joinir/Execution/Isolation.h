//===- Isolation.h - Run code that may crash, exit or hang ------*- C++ -*-===//
#ifndef JOINIR_EXECUTION_ISOLATION_H
#define JOINIR_EXECUTION_ISOLATION_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir::joinir {

/// What became of a child process.
struct ChildResult {
  /// The signal that ended it, or 0 if it exited.
  int signal = 0;
  int status = 0;
  double cpuSeconds = 0;
  std::string output;
  std::string errors;
  /// What it wrote to the stream that it was given.
  std::string report;

  /// Such as "exited with status 1".
  std::string describeEnd() const;
};

/// Runs `body`, which returns an exit status, in a copy of this process. The
/// copy has only the calling thread.
ChildResult runInChild(function_ref<int(raw_ostream &report)> body);

/// Ends this process with a signal once it has computed for `seconds` more.
/// Zero lifts the limit.
void limitCpuTime(double seconds);

/// From now on a fault, such as a wild read, prints an error and exits with 1.
void exitOnFaults();

} // namespace mlir::joinir

#endif // JOINIR_EXECUTION_ISOLATION_H
