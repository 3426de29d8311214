//===- PromoteCarriers.cpp - Turn exit tests on body locals into carriers -===//
// All loops are planned on one analysis, and then rewritten from the inside
// out. Promotion.cpp shows the rewrite; Unrotate.cpp undoes it.
//===----------------------------------------------------------------------===//

#include "Promotion.h"
#include "joinir/Analysis/BodyLocals.h"
#include "joinir/Dialect/JoinIR/Transforms/CanonicalizeLoops.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Dialect/JoinIR/Utils/AffineSymbols.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <deque>

namespace mlir::joinir {
#define GEN_PASS_DEF_PROMOTECARRIERSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

namespace {
struct PromoteCarriersPass final
    : joinir::impl::PromoteCarriersPassBase<PromoteCarriersPass> {
  using Base::Base;

  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(inferCarriers(root, Promote::Variables)))
      return signalPassFailure();
    demoteCarriers(root);
    canonicalizeLoops(root);

    std::deque<Promotion> plans = planAll();
    for (const Promotion &plan : llvm::reverse(plans)) {
      reportDone(plan.loop, "promoted",
                 llvm::to_vector_of<StringRef>(plan.names));
      promote(plan);
      ++numPromoted;
      numSlices += plan.slices.size();
    }
    if (!plans.empty())
      lowerStrandedAffineOps(root);
  }

  std::deque<Promotion> planAll() {
    LoopAnalysis analysis(getOperation());
    std::deque<Promotion> plans;
    // These are copied as part of another loop's tests.
    DenseSet<LoopOp> inTests;
    for (LoopOp loop : analysis.getLoops()) {
      if (inTests.contains(loop) || getContinues(loop).empty())
        continue;
      BodyLocals locals(analysis, loop);
      if (locals.getTested().empty())
        continue;
      auto answer = planPromotion(loop, analysis, locals, onlyIfCleaner);
      if (auto *plan = std::get_if<Promotion>(&answer)) {
        inTests.insert_range(plan->loopsInTests);
        plans.push_back(std::move(*plan));
      } else {
        decline(loop, std::get<Missing>(answer));
      }
    }
    return plans;
  }

  void decline(LoopOp loop, const Missing &missing) {
    reportMissing(loop, "promoted", missing);
    ++numDeclined;
    if (!strict)
      return;
    InFlightDiagnostic error = emitError(loop.getLoc())
                               << "the loop's exit test is not promoted ["
                               << missing.tag << "]";
    error.attachNote(missing.loc) << missing.message;
    signalPassFailure();
  }
};
} // namespace
