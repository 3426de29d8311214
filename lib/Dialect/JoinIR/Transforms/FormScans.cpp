//===- FormScans.cpp - Turn runs of trips over elements into scans --------===//

#include "joinir/Dialect/JoinIR/Transforms/CanonicalizeLoops.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "joinir/Scan/Recognize/Runs.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Debug.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_FORMSCANSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

#define DEBUG_TYPE "joinir-form-scans"

using namespace mlir;
using namespace mlir::joinir;

namespace {
struct FormScansPass final : joinir::impl::FormScansPassBase<FormScansPass> {
  void runOnOperation() override {
    if (failed(removeScopes(getOperation())))
      return signalPassFailure();
    if (demoteCarriers(getOperation()))
      canonicalizeLoops(getOperation());
    SymbolTableCollection symbols;
    // Outer loops first: a search of a constant string may be part of a test,
    // and then goes with the loop around it.
    SmallVector<Operation *> worklist = {getOperation()};
    while (!worklist.empty()) {
      Operation *op = worklist.pop_back_val();
      if (auto loop = dyn_cast<LoopOp>(op); loop && visit(loop, symbols))
        continue;
      for (Region &region : llvm::reverse(op->getRegions()))
        for (Block &block : llvm::reverse(region))
          for (Operation &nested : llvm::reverse(block))
            if (nested.getNumRegions())
              worklist.push_back(&nested);
    }
  }

  /// Returns whether the loop's body is gone.
  bool visit(LoopOp loop, SymbolTableCollection &symbols) {
    Terms terms(&getContext(), symbols);
    FoundRuns found = findRuns(loop, terms, getOperation());
    const Runs *runs = std::get_if<Runs>(&found);
    if (!runs) {
      reportMissing(loop, "vectorized", std::get<Missing>(found));
      ++numDeclined;
      return false;
    }
    LLVM_DEBUG(for (const Run &run : *runs) run.print(llvm::dbgs()));
    formScans(loop, *runs, terms);
    ++numScans;
    // A run that is the whole loop has no other beside it.
    numReplaced += runs->front().isWholeLoop;
    return runs->front().isWholeLoop;
  }
};
} // namespace

void mlir::joinir::addScanFormationPasses(OpPassManager &pm) {
  pm.addPass(createInferCarriersPass());
  pm.addPass(createInlineHelpersPass());
  pm.addPass(createPromoteFieldsPass());
  // A variable that a helper took by reference no longer escapes.
  pm.addPass(createInferCarriersPass());
  pm.addPass(createFormScansPass());
}
