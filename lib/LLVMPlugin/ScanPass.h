//===- ScanPass.h - The LLVM pass -------------------------------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_SCANPASS_H
#define JOINIR_LIB_LLVMPLUGIN_SCANPASS_H

#include "llvm/IR/PassManager.h"

#include <memory>

namespace mlir::joinir::plugin {
class Optimizer;
} // namespace mlir::joinir::plugin

namespace llvm::nests {

/// Turns the loops of a function into scans, by way of MLIR.
class ScanPass : public PassInfoMixin<ScanPass> {
public:
  /// With `takesEveryLoop`, each nest goes to MLIR and back whether or not it
  /// has a scan. That is for tests of the round trip.
  explicit ScanPass(bool takesEveryLoop = false)
      : takesEveryLoop(takesEveryLoop) {}

  static StringRef name() { return "joinir"; }

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &analyses);

private:
  bool takesEveryLoop;
  /// Made when the first loop needs it.
  std::shared_ptr<mlir::joinir::plugin::Optimizer> optimizer;
};

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_SCANPASS_H
