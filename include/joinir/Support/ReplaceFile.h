//===- ReplaceFile.h - Write a file whole or not at all ---------*- C++ -*-===//
#ifndef JOINIR_SUPPORT_REPLACEFILE_H
#define JOINIR_SUPPORT_REPLACEFILE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::joinir {

/// Replaces the file at `path` in one step, so a failure leaves it as it was.
/// It keeps its permissions. A link is followed, a device or pipe is written
/// to, and `-` is standard output.
llvm::Error replaceFile(llvm::StringRef path, llvm::StringRef contents,
                        bool isExecutable = false);

/// A file that is removed with this object, or if a signal ends the process.
/// LLVM's own temporary files take a `%` in a folder's name for a wildcard.
class TemporaryFile {
public:
  TemporaryFile() = default;
  TemporaryFile(const TemporaryFile &) = delete;
  TemporaryFile &operator=(const TemporaryFile &) = delete;
  ~TemporaryFile();

  /// Makes the file in `folder`. The umask applies to `mode`.
  llvm::Error create(llvm::StringRef folder, llvm::StringRef suffix,
                     llvm::StringRef contents, unsigned mode = 0600);

  llvm::StringRef getPath() const { return path; }

private:
  std::string path;
};

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_REPLACEFILE_H
