//===- Explain.cpp - Explain every loop of a module -----------------------===//
// Nothing here predicts what a pass would do. The pipelines run on copies of
// the module, whose loops send their reports back to the source loops.
//===----------------------------------------------------------------------===//

#include "joinir/Pipelines/Explain.h"

#include "Explanation.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Pipelines.h"
#include "joinir/Support/ReplaceFile.h"

#include <deque>
#include <map>

namespace mlir::joinir {
#define GEN_PASS_DEF_EXPLAINPASS
#include "joinir/Pipelines/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

static void addScanPasses(OpPassManager &pm) {
  addScanFormationPasses(pm);
  pm.addPass(createPlanScansPass());
}

static constexpr std::array<void (*)(OpPassManager &), 2> pipelines = {
    buildToSCFPipeline, addScanPasses};

LogicalResult joinir::explainLoops(ModuleOp module, ExplainFormat format,
                                   raw_ostream &os) {
  module.getContext()->getOrLoadDialect<JoinIRDialect>();
  std::deque<Explanation> explanations;
  OwningOpRef<ModuleOp> source = module.clone();
  CleanupsByLabel cleanups = findCleanups(*source);
  if (failed(inferCarriers(*source)))
    return failure();
  nameValuesFromSource(*source);
  std::vector<LoopShape> shapes = describeLoops(LoopAnalysis(*source));

  // A front end may have copied a loop, to inline or specialise its function.
  using Identity = std::tuple<const void *, LoopShape::Route, size_t>;
  std::map<Identity, Explanation *> known;
  SmallVector<const Explanation *> loops;
  for (LoopShape &shape : shapes) {
    addEarlyContinues(shape, cleanups[shape.loop.getLabel()]);
    FileLineColLoc position = findPosition(shape.loop.getLoc());
    Explanation *&explanation = known[{position.getAsOpaquePointer(),
                                       shape.route, shape.carriers.size()}];
    if (!explanation || !position || position.getLine() == 0) {
      explanation = &explanations.emplace_back(
          Explanation{&shape, {}, cleanups.lookup(shape.loop.getLabel())});
      loops.push_back(explanation);
    }
    explanation->record.attach(shape.loop);
  }

  for (auto addPasses : pipelines) {
    PassManager pm(module.getContext());
    addPasses(pm);
    if (failed(pm.run(*OwningOpRef<ModuleOp>(source->clone()))))
      return failure();
  }
  (format == ExplainFormat::JSON ? printJSON : printText)(loops, os);
  return success();
}

namespace {
struct ExplainPass final : joinir::impl::ExplainPassBase<ExplainPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager pm(ModuleOp::getOperationName());
    for (auto addPasses : pipelines)
      addPasses(pm);
    pm.getDependentDialects(registry);
  }

  void runOnOperation() override {
    markAllAnalysesPreserved();
    std::string report;
    llvm::raw_string_ostream os(report);
    if (failed(explainLoops(getOperation(), format, os)))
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
