//===- Optimizer.h - JoinIR's passes, run on a nest -------------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_OPTIMIZER_H
#define JOINIR_LIB_LLVMPLUGIN_OPTIMIZER_H

#include "LoopFacts.h"
#include "Origins.h"

#include "mlir/Pass/PassManager.h"

namespace mlir::joinir::plugin {

/// What became of one loop.
struct Verdict {
  bool isScan = false;
  /// Why not, as a tag; empty for a scan.
  StringRef tag;
  std::string message;
};

/// What the passes made of a nest.
struct Outcome {
  /// By the header of each loop.
  DenseMap<llvm::BasicBlock *, Verdict> verdicts;
  /// Whether the outermost loop has a scan or carries masks for one. The
  /// function is then in the llvm dialect again. If not, the loops inside it
  /// lose nothing by going alone.
  bool needsOutermost = false;
};

/// Whether JOINIR_STRICT is set, as it is in tests. The IR is then verified
/// after each pass, and any fault ends the compilation.
bool isStrict();

/// Holds an MLIR context and the pipelines. It serves one thread.
class Optimizer {
public:
  /// With `lowersEveryNest`, the outermost loop is always needed.
  explicit Optimizer(bool lowersEveryNest);

  MLIRContext *getContext() { return &context; }

  /// Raises the nest of `header`, forms scans and lowers them. `facts` are by
  /// the header of each loop.
  Outcome run(SentNest &sent, llvm::BasicBlock *header,
              const DenseMap<llvm::BasicBlock *, LoopFacts> &facts);

private:
  void print(StringRef stage, SentNest &sent, llvm::BasicBlock *header) const;

  MLIRContext context;
  PassManager raising, formation, lowering;
  bool lowersEveryNest;
  /// The stages that JOINIR_PRINT_NESTS names.
  StringRef printedStages;
};

} // namespace mlir::joinir::plugin

#endif // JOINIR_LIB_LLVMPLUGIN_OPTIMIZER_H
