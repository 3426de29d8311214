//===- JoinIRToSCF.cpp - Lower joinir control flow to scf -----------------===//
// Lowering.cpp and Loops.cpp arrange the code, Paths.cpp works out the flags
// and values that it must yield, and Drafts.cpp completes the ops. Each op is
// moved a bounded number of times, and none is copied.
//===----------------------------------------------------------------------===//

#include "FlaggedLoops.h"
#include "Lowering.h"
#include "Switches.h"
#include "joinir/Analysis/DeviceCode.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Utils/AffineSymbols.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "joinir/Dialect/JoinIR/Utils/Fillers.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_CONVERTJOINIRTOSCFPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

/// Whether `loop` must be kept from upstream, which erases a loop that has no
/// effect whether or not it ends. `counted` is null if it is not counted.
static bool isIdle(const LoopAnalysis &analysis, LoopOp loop,
                   const CountedLoop *counted) {
  // SPIR-V has no op to keep a loop with, and requires that shaders end.
  if (!analysis.mayLeave(loop.getBody(), loop))
    return !hasSPIRVTarget(loop);
  if (analysis.getEffect(loop) == Effect::Write)
    return false;
  bool ends = counted ? counted->wrap != CountedLoop::Wrap::Endless
                      : countsToItsEnd(analysis, loop);
  return !ends && !isDeviceCode(loop);
}

/// SPIR-V has no conversion for `scf.index_switch`. Bufferization does not see
/// that its results name the tensors of its arms, and overwrites those.
static bool needsIfs(Operation *op, DenseMap<Operation *, bool> &hasTensors) {
  Operation *function = op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>();
  auto [known, isNew] = hasTensors.try_emplace(function, false);
  if (isNew && function)
    known->second = findOp(*function, [](Operation *inner) {
      return llvm::any_of(inner->getOperandTypes(), llvm::IsaPred<TensorType>);
    });
  return known->second || isDeviceCode(op);
}

static LoopFacts analyze(Operation *root, EarlyExit earlyExit) {
  LoopFacts facts;
  SmallVector<Operation *> calls;
  DenseMap<Operation *, bool> hasTensors;
  root->walk([&](Operation *op) {
    if (isa<func::CallOp>(op))
      calls.push_back(op);
    else if (isa<SwitchOp>(op) && needsIfs(op, hasTensors))
      replaceWithIfs(cast<SwitchOp>(op));
  });
  LoopAnalysis analysis(root);
  for (Operation *call : calls)
    if (!analysis.findThreadDependent(call))
      facts.sequentialCalls.insert(call);

  SmallVector<std::pair<LoopOp, CountedLoop>, 0> toFlag;
  for (LoopOp loop : analysis.getLoops()) {
    std::variant<CountedLoop, Missing> answer =
        getCountedLoop(analysis, loop, earlyExit == EarlyExit::For);
    auto *counted = std::get_if<CountedLoop>(&answer);
    if (isIdle(analysis, loop, counted))
      facts.idle.insert(loop);
    if (!counted) {
      reportMissing(loop, "counted", std::get<Missing>(answer));
      continue;
    }
    reportDone(loop, "counted", "scf.for");
    if (counted->hasEarlyExits)
      toFlag.emplace_back(loop, std::move(*counted));
    else
      facts.counted.try_emplace(loop, std::move(*counted));
  }
  for (auto &[loop, counted] : llvm::reverse(toFlag)) {
    LoopOp flagged = flagEarlyExits(loop, counted);
    facts.counted.insert_or_assign(flagged, std::move(counted));
  }
  return facts;
}

namespace {
struct ConvertJoinIRToSCFPass final
    : joinir::impl::ConvertJoinIRToSCFPassBase<ConvertJoinIRToSCFPass> {
  using Base::Base;

  void runOnOperation() override {
    Operation *root = getOperation();
    if (failed(inferCarriers(root, Promote::Variables)))
      return signalPassFailure();
    expandScanOps(root);
    LoweringCounts counts;
    lowerRegions(root, analyze(root, earlyExit), counts);
    Dialect *affine = getContext().getLoadedDialect("affine");
    bool hasAffineOps = false;
    root->walk([&](Operation *op) {
      hasAffineOps |= op->getDialect() == affine;
      auto poison = dyn_cast<ub::PoisonOp>(op);
      if (poison && (standsIn(poison) || isDeviceCode(poison)))
        replaceWithFiller(poison);
    });
    if (hasAffineOps)
      lowerStrandedAffineOps(root);
    numFor += counts.forLoops;
    numWhile += counts.whileLoops;
    numGuards += counts.guards;
  }
};
} // namespace
