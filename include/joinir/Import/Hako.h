//===- Hako.h - Read Hakorune programs --------------------------*- C++ -*-===//

#ifndef JOINIR_IMPORT_HAKO_H
#define JOINIR_IMPORT_HAKO_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mlir::hako {

/// How many blocks, brackets and prefix operators may be open at once. Reading
/// that many takes the stack that `joinir::enlargeStacks` gives.
constexpr unsigned maxNesting = 1500;
/// How long a chain of operators or calls, such as `a + b + c`, may be.
constexpr unsigned maxChainLength = 10000;
/// How many recursive calls may be active at once.
constexpr unsigned maxRecursion = 20000;

struct ImportOptions {
  /// The one public function, which has the signature of C's `main`.
  std::string entryName = "main";
  /// If false, every value is tagged. The program means the same.
  bool inferTypes = true;
  /// Also translates the methods that nothing calls, for any arguments.
  bool keepUncalled = false;
};

/// Translates the program made of every buffer in `sources` into the `joinir`,
/// `hako`, `arith` and `func` dialects. The files that it names with `using`
/// are added to `sources`. Returns null after reporting an error.
OwningOpRef<ModuleOp> importHako(llvm::SourceMgr &sources, MLIRContext &context,
                                 const ImportOptions &options = {});

/// Adds a file to `sources` unless it is there already. `-` is standard input.
/// An error is reported at `loc`.
LogicalResult addSourceFile(llvm::SourceMgr &sources, StringRef path,
                            Location loc);

} // namespace mlir::hako

#endif // JOINIR_IMPORT_HAKO_H
