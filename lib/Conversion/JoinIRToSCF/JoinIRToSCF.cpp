//===- JoinIRToSCF.cpp - Lower joinir control flow to scf -----------------===//
// Lowering.cpp and Loops.cpp arrange the code, Paths.cpp works out the flags
// and values that it must yield, and Drafts.cpp completes the ops. Each op is
// moved a bounded number of times, and none is copied.
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_CONVERTJOINIRTOSCFPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

static CountedLoops findCountedLoops(Operation *root) {
  LoopAnalysis analysis(root);
  CountedLoops found;
  for (LoopOp loop : analysis.getLoops()) {
    std::variant<CountedLoop, Missing> answer = analysis.getCountedLoop(loop);
    if (auto *counted = std::get_if<CountedLoop>(&answer)) {
      reportDone(loop, "counted", "scf.for");
      found.try_emplace(loop, std::move(*counted));
    } else {
      reportMissing(loop, "counted", std::get<Missing>(answer));
    }
  }
  return found;
}

namespace {
struct ConvertJoinIRToSCFPass final
    : joinir::impl::ConvertJoinIRToSCFPassBase<ConvertJoinIRToSCFPass> {
  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(inferCarriers(root, Promote::Variables)))
      return signalPassFailure();
    expandScanOps(root);
    LoweringCounts counts;
    lowerRegions(root, findCountedLoops(root), counts);
    numFor += counts.forLoops;
    numWhile += counts.whileLoops;
    numGuards += counts.guards;
  }
};
} // namespace
