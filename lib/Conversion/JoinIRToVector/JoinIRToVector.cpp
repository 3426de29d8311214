//===- JoinIRToVector.cpp - Lower scans to vector code --------------------===//
// A scan becomes a search for its stop (Search.cpp), then the sums and stores
// of the run that was found (RunWork.cpp). Masks are `joinir.var`s at first
// (CarriedMasks.cpp), and SSA construction makes them carriers.
//===----------------------------------------------------------------------===//

#include "Overlap.h"
#include "RunWork.h"
#include "Search.h"
#include "SetTests.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "joinir/Scan/Plan/Plan.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_CONVERTJOINIRTOVECTORPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

/// Whether the plan of `scan`, which may be stale or written by hand, is one
/// that `target` can follow.
static LogicalResult verifyPlan(ScanOp scan, const VectorTarget &target) {
  if (std::optional<Missing> missing = target.checkWidening(scan))
    return scan.emitOpError("has a plan for vector code, but ")
           << missing->message;
  PlanAttr plan = scan.getPlan();
  unsigned bytes = plan.getLanes() * scan.getElementBytes();
  if (plan.getLanes() > target.getMaxLanes(scan) ||
      (scan.isRaw() &&
       (bytes < 16 || bytes * plan.getGroup() > target.getProtectionBytes())))
    return scan.emitOpError(
        "has a plan with blocks that do not fit its target");
  if (plan.getLength() && (scan.isRaw() || scan.getBackward()))
    return scan.emitOpError("has a plan with a length, which needs a forward "
                            "scan of memrefs");
  return success();
}

static void lowerToVectors(ScanOp scan, const VectorTarget &target,
                           const MaskUse &mask) {
  VectorEmitter emit(scan, target);
  emit.shareConstants();
  WideScan wide(emit, scan);
  scan.replaceAllUsesWith(emit.join(scan.getResultTypes(), [&](Value done) {
    // A store into what is still to be read must be seen by the later tests.
    if (scan.getDestination())
      emit.when(emit.unlikely(emitStoresOverlap(emit, scan)),
                [&] { emit.leave(done, emitScalarScan(emit, scan)); });
    // Only then does no element straddle two aligned blocks.
    if (scan.isRaw() && wide.elementBytes > 1)
      emit.when(emit.unlikely(
                    emit.ne(emit.bitAnd(emit.getAddress(scan.getBuffers()[0]),
                                        wide.elementBytes - 1),
                            0)),
                [&] { emit.leave(done, emitScalarScan(emit, scan)); });
    SmallVector<Value> state = getInitialState(scan);
    for (unsigned left = wide.plan.getSteps();; --left) {
      emit.leaveIf(emit.unlikely(emit.eq(state[0], scan.getTo())), done, state);
      if (left == 0)
        break;
      state = emitScalarStep(emit, scan, state, done);
    }
    // To take those elements again is cheaper than to go on from their sums.
    SmallVector<Value> results = {emitSearch(wide, mask, state[0])};
    for (unsigned index = 0; index < scan.getSeeds().size(); ++index)
      results.push_back(emitAccumulator(wide, index, results[0]));
    if (scan.getDestination())
      emitStores(wide, results[0]);
    emit.leave(done, results);
  }));
  scan.erase();
}

/// Clang says that its functions have no 512-bit operands, and LLVM would then
/// refuse ours.
static void allowWidestVectors(Operation *function) {
  if (auto entries = function->getAttrOfType<ArrayAttr>("passthrough"))
    function->setAttr(
        "passthrough",
        ArrayAttr::get(function->getContext(),
                       llvm::filter_to_vector(entries, [](Attribute entry) {
                         auto pair = dyn_cast<ArrayAttr>(entry);
                         auto name = pair && !pair.empty()
                                         ? dyn_cast<StringAttr>(pair[0])
                                         : nullptr;
                         return !name || name != "min-legal-vector-width";
                       })));
}

namespace {
struct ConvertJoinIRToVectorPass final
    : joinir::impl::ConvertJoinIRToVectorPassBase<ConvertJoinIRToVectorPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(removeScopes(module)) || failed(setTarget(module, cpu, triple)))
      return signalPassFailure();
    planScans(module);
    Targets targets(module);
    // Scans elsewhere, as in a nested module, are left to the scalar expansion.
    ScalarSetTests setTests(module);
    for (auto function :
         llvm::to_vector(module.getOps<FunctionOpInterface>())) {
      if (function.isExternal())
        continue;
      if (failed(lowerScans(function, targets)))
        return signalPassFailure();
      function.walk([&](InSetOp op) { setTests.lower(op); });
    }
  }

  LogicalResult lowerScans(FunctionOpInterface function, Targets &targets) {
    SmallVector<ScanOp> scans;
    function.walk([&](ScanOp scan) {
      if (scan.getPlan().getLanes() > 1)
        return scans.push_back(scan);
      Emitter emit(scan);
      scan.replaceAllUsesWith(emitScalarScan(emit, scan));
      scan.erase();
    });
    if (scans.empty())
      return success();
    VectorTarget target = targets.get(function);
    for (ScanOp scan : scans)
      if (failed(verifyPlan(scan, target)))
        return failure();
    if (target.registerBytes == 64)
      allowWidestVectors(function);
    CarriedMasks masks(scans, target);
    for (ScanOp scan : scans) {
      MaskUse use = masks.lookup(scan);
      lowerToVectors(scan, target, use);
      ++numVectorized;
      numCarried += use.mask != nullptr;
    }
    return inferCarriers(function, Promote::Variables);
  }
};
} // namespace
