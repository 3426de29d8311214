//===- PlanScans.cpp - The passes that name a target and plan for it ------===//

#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Scan/Plan/Plan.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_PLANSCANSPASS
#define GEN_PASS_DEF_SETTARGETPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

LogicalResult joinir::planScansFor(ModuleOp module, StringRef cpu,
                                   StringRef triple) {
  if (failed(removeScopes(module)) || failed(setTarget(module, cpu, triple)))
    return failure();
  planScans(module);
  return success();
}

namespace {
struct SetTargetPass final : joinir::impl::SetTargetPassBase<SetTargetPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(setTarget(getOperation(), cpu, triple)))
      return signalPassFailure();
    // Only attributes have changed, so the verifier need not run again.
    markAllAnalysesPreserved();
  }
};

struct PlanScansPass final : joinir::impl::PlanScansPassBase<PlanScansPass> {
  using Base::Base;

  void runOnOperation() override {
    if (failed(planScansFor(getOperation(), cpu, triple)))
      signalPassFailure();
  }
};
} // namespace
