//===- Explain.cpp - Explain every loop of a module -----------------------===//
// Nothing here predicts what a pass would do. The pipelines run on copies of
// the module, whose loops send their reports back to the source loops.
//===----------------------------------------------------------------------===//

#include "joinir/Explain/Explain.h"

#include "Explanation.h"
#include "joinir/Analysis/CountedLoop.h"
#include "joinir/Conversion/CFGToJoinIR.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Support/Operations.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// Tells the copies that inlining or specialising made of one loop from other
/// loops at the same place in the source, such as those of one macro.
class Originals {
public:
  /// The explanation of the loop that `shape` is a copy of, or a null to set.
  Explanation *&find(const LoopShape &shape) {
    Location own = shape.loop->getLoc(), loc = withoutCallers(own);
    Operation *function = shape.loop->getParentOfType<FunctionOpInterface>();
    // The versions of a function share its location, and so stand for one.
    Attribute home = function ? function->getLoc() : loc;
    FileLineColLoc position = findPosition(loc);
    if (!position || position.getLine() == 0)
      home = DistinctAttr::create(home);
    else if (loc != own)
      home = homes.lookup(loc);
    homes.try_emplace(loc, home);
    return known[{loc, home, numSeen[{own, function}]++, shape.route,
                  shape.carriers.size()}];
  }

private:
  DenseMap<Location, Attribute> homes;
  DenseMap<std::pair<Location, Operation *>, unsigned> numSeen;
  DenseMap<std::tuple<Location, Attribute, unsigned, LoopShape::Route, size_t>,
           Explanation *>
      known;
};
} // namespace

LogicalResult joinir::explainPipelines(ModuleOp module,
                                       ArrayRef<PassManager *> pipelines,
                                       ExplainFormat format, raw_ostream &os) {
  module.getContext()->getOrLoadDialect<JoinIRDialect>();
  OwningOpRef<ModuleOp> source = module.clone();
  CleanupsByLabel cleanups = findCleanups(*source);
  if (failed(inferCarriers(*source)))
    return failure();
  nameValuesFromSource(*source);
  LoopAnalysis analysis(*source);

  Explanations loops;
  LoopRecorder recorder(module.getContext());
  Originals originals;
  for (LoopShape &shape : describeLoops(analysis)) {
    LoopOp loop = shape.loop;
    addEarlyContinues(shape, cleanups[loop.getLabel()]);
    Explanation *&explanation = originals.find(shape);
    if (!explanation)
      explanation = &loops.emplace_back(Explanation{
          loop->getParentOfType<FunctionOpInterface>(), loop.getLoc(),
          std::move(shape), cleanups[loop.getLabel()]});
    recorder.watch(loop, explanation->record);
  }
  for (PassManager *pm : pipelines)
    if (failed(pm->run(*OwningOpRef<ModuleOp>(source->clone()))))
      return failure();

  // The scf lowering has seen only the flag of a promoted loop, which its
  // author has not.
  for (Explanation &loop : loops) {
    if (!loop.record.done.contains("promoted"))
      continue;
    auto answer = getCountedLoop(analysis, loop.shape.loop);
    if (auto *missing = std::get_if<Missing>(&answer))
      loop.record.missing.insert_or_assign("counted", *missing);
  }
  source->walk([&](FunctionOpInterface function) {
    forEachUnraisedLoop(function, [&](Location loc, const Missing &missing) {
      Explanation &loop = loops.emplace_back(Explanation{function, loc});
      for (StringRef action : {"counted", "vectorized"})
        loop.record.missing.try_emplace(action, missing);
    });
  });
  (format == ExplainFormat::JSON ? printJSON : printText)(loops, os);
  return success();
}
