//===- Explain.cpp - Explain the two pipelines ----------------------------===//

#include "joinir/Pipelines/Explain.h"

#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Pipelines.h"
#include "joinir/Support/ReplaceFile.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_EXPLAINPASS
#include "joinir/Pipelines/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

/// `--joinir-to-llvm`, as far as it decides anything.
static void addScanPasses(OpPassManager &pm) {
  addScanFormationPasses(pm);
  pm.addPass(createPlanScansPass());
}

LogicalResult joinir::explainLoops(ModuleOp module, ExplainFormat format,
                                   raw_ostream &os, StringRef cpu,
                                   StringRef triple) {
  PassManager toSCF(module.getContext()), toScans(module.getContext());
  for (PassManager *pm : {&toSCF, &toScans})
    pm->addPass(createSetTargetPass({cpu.str(), triple.str()}));
  buildToSCFPipeline(toSCF);
  addScanPasses(toScans);
  return explainPipelines(module, {&toSCF, &toScans}, format, os);
}

namespace {
struct ExplainPass final : joinir::impl::ExplainPassBase<ExplainPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager pm(ModuleOp::getOperationName());
    buildToSCFPipeline(pm);
    addScanPasses(pm);
    pm.getDependentDialects(registry);
  }

  void runOnOperation() override {
    markAllAnalysesPreserved();
    std::string report;
    llvm::raw_string_ostream os(report);
    if (failed(explainLoops(getOperation(), format, os, cpu, triple)))
      return signalPassFailure();
    if (output == "-") {
      llvm::outs() << report;
    } else if (llvm::Error error = replaceFile(output, report)) {
      emitError(getOperation().getLoc())
          << "cannot write '" << output
          << "': " << llvm::toString(std::move(error));
      signalPassFailure();
    }
  }
};
} // namespace
