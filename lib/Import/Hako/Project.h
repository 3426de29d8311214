//===- Project.h - Find files by a project's hako.toml ----------*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_PROJECT_H
#define JOINIR_LIB_IMPORT_HAKO_PROJECT_H

#include "mlir/IR/Location.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::hako {

/// What the nearest `hako.toml` or `nyash.toml` above a main file says of where
/// files are. Without one, a project knows of no file.
class Project {
public:
  /// Fails, with an error, on a manifest that cannot be read or understood.
  static FailureOr<Project> read(StringRef mainFile, MLIRContext *context);

  /// The first file at `path` in the root or under a search path, or "".
  std::string findFile(StringRef path) const;
  /// The file that a dotted name stands for, which may not exist, or "".
  std::string findModule(StringRef name) const;

private:
  friend class ManifestReader;

  SmallVector<std::string> searchPaths;
  /// From a name to another name, to a file, and to a folder.
  llvm::StringMap<std::string> aliases, modules, moduleRoots;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_PROJECT_H
