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
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_CONVERTJOINIRTOVECTORPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

static void lowerToVectors(ScanOp scan, VectorISA isa, const MaskUse &mask) {
  VectorEmitter emit(scan, isa);
  emit.shareConstants();
  WideScan wide(emit, scan);
  scan.replaceAllUsesWith(emit.join(scan.getResultTypes(), [&](Value done) {
    // A store into what is still to be read must be seen by the later tests.
    if (scan.getDestination())
      emit.when(emit.unlikely(emitStoresOverlap(emit, scan)),
                [&] { emit.leave(done, emitScalarScan(emit, scan)); });
    SmallVector<Value> state = getInitialState(scan);
    bool walks = mask.mask && mask.mask->passed;
    for (unsigned left = wide.countScalarSteps(walks);; --left) {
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

namespace {
struct ConvertJoinIRToVectorPass final
    : joinir::impl::ConvertJoinIRToVectorPassBase<ConvertJoinIRToVectorPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    FailureOr<Target> target = Target::get(module, cpu, triple);
    if (failed(target))
      return signalPassFailure();
    // Scans elsewhere, as in a nested module, are left to the scalar expansion.
    ScalarSetTests setTests(module);
    for (auto function :
         llvm::to_vector(module.getOps<FunctionOpInterface>())) {
      if (function.isExternal())
        continue;
      if (failed(lowerScans(function, target->applyTo(function))))
        return signalPassFailure();
      function.walk([&](InSetOp op) { setTests.lower(op); });
    }
  }

  LogicalResult lowerScans(FunctionOpInterface function, VectorISA isa) {
    SmallVector<ScanOp> scans;
    function.walk([&](ScanOp scan) {
      VectorEmitter emit(scan, isa);
      if (WideScan(emit, scan).isPossible())
        return scans.push_back(scan);
      scan.replaceAllUsesWith(emitScalarScan(emit, scan));
      scan.erase();
    });
    if (scans.empty())
      return success();
    CarriedMasks masks(scans, isa);
    for (ScanOp scan : scans) {
      MaskUse use = masks.lookup(scan);
      lowerToVectors(scan, isa, use);
      ++numVectorized;
      numCarried += use.mask != nullptr;
    }
    return inferCarriers(function, Promote::Variables);
  }
};
} // namespace
