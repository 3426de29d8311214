//===- JoinIRToVector.cpp - Lower scans to vector code --------------------===//
// A scan becomes a search for its stop (Search.cpp), then the sums and stores
// of the run that was found (RunWork.cpp). Masks are `joinir.var`s at first
// (CarriedMasks.cpp), and SSA construction makes them carriers.
//===----------------------------------------------------------------------===//

#include "Overlap.h"
#include "RunWork.h"
#include "Search.h"
#include "SetTests.h"
#include "Tables.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"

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
  if (!target.canFollow(scan, plan))
    return scan.emitOpError(
        "has a plan with blocks that do not fit its target");
  if (plan.getLength() && (scan.isRaw() || scan.getBackward()))
    return scan.emitOpError("has a plan with a length, which needs a forward "
                            "scan of memrefs");
  return success();
}

/// Whether the vector code would be wrong for the addresses at hand.
static Value emitNeedsScalarCode(WideScan &wide, Value start) {
  VectorEmitter &emit = wide.emit;
  ScanOp scan = wide.scan;
  Value needs = emit.boolean(false);
  // A store into what is still to be read must be seen by the later tests.
  if (scan.getDestination() && !ScanFacts::of(scan).isApart)
    needs = emitStoresOverlap(emit, scan);
  // An element that is not aligned could straddle two aligned blocks.
  if (scan.isRaw()) {
    unsigned bits =
        scan.getBody()->getArgument(0).getType().getIntOrFloatBitWidth();
    Value address = emit.getAddress(scan.getBuffers()[0]);
    needs = emit.bitOr(needs, emit.ne(emit.bitAnd(address, bits / 8 - 1), 0));
  }
  for (LookupOp lookup : scan.getBody()->getOps<LookupOp>()) {
    Value first = emit.load(scan.getBuffers()[0], emit.getI8Type(),
                            emit.sub(start, scan.getBackward()));
    needs = emit.bitOr(needs,
                       emit.bitNot(emitTableIsReadable(emit, lookup, first)));
  }
  return needs;
}

/// LLVM would hoist the parts of the overlap checks that do not change out of
/// the loop, where they would cost time and registers even if no run ever
/// starts.
static void pinChecks(ScanOp scan, const VectorTarget &target) {
  for (Operation *op = scan; (op = op->getPrevNode());) {
    if (!isa<LLVM::FreezeOp>(op) || !op->getResult(0).getType().isInteger(64))
      continue;
    VectorEmitter emit(op, target);
    op->setOperand(0, emit.pin(op->getOperand(0)));
  }
}

/// Takes the plan's scalar steps from `state`, and leaves `done` if the run
/// ends in them. Of more than two, all but the first share one test of the
/// limit.
static SmallVector<Value> emitScalarSteps(VectorEmitter &emit, ScanOp scan,
                                          SmallVector<Value> state,
                                          Value done) {
  int64_t count = scan.getPlan().getSteps(), tested = count <= 2 ? count : 1;
  for (; tested != 0; --tested, --count) {
    emit.leaveIf(emit.unlikely(emit.eq(state[0], scan.getTo())), done, state);
    state = emitScalarStep(emit, scan, state, done);
  }
  if (count == 0)
    return state;
  return emit.join(scan.getResultTypes(), [&](Value label) {
    Value left = scan.getBackward() ? emit.sub(state[0], scan.getTo())
                                    : emit.sub(scan.getTo(), state[0]);
    emit.leaveIf(emit.unlikely(emit.ult(left, count)), label, state);
    while (count--)
      state = emitScalarStep(emit, scan, state, done);
    emit.leave(label, state);
  });
}

/// Nothing shows a table behind a pointer to be there until the loop reads it.
/// This steps to the first element that has an entry.
static SmallVector<Value> emitStepsToEntry(VectorEmitter &emit, ScanOp scan,
                                           ValueRange state, Value done) {
  auto lookups = scan.getBody()->getOps<LookupOp>();
  ByteSet withEntry =
      lookups.empty() ? ~ByteSet() : (*lookups.begin()).getSet();
  if (!scan.isRaw() || withEntry == ~ByteSet())
    return state;
  return emit.loop(
      scan.getResultTypes(), state, [&](Value label, ValueRange now) {
        emit.leaveIf(emit.unlikely(emit.eq(now[0], scan.getTo())), done, now);
        Value byte = emit.load(scan.getBuffers()[0], emit.getI8Type(),
                               emit.sub(now[0], scan.getBackward()));
        emit.leaveIf(emit.inSet(byte, withEntry), label, now);
        emit.repeat(label, emitScalarStep(emit, scan, now, done));
      });
}

static void lowerToVectors(ScanOp scan, const VectorTarget &target,
                           const MaskUse &mask) {
  if (scan.isRaw() && ScanFacts::of(scan).checks)
    pinChecks(scan, target);
  VectorEmitter emit(scan, target);
  emit.shareConstants();
  WideScan wide(emit, scan);
  scan.replaceAllUsesWith(emit.join(scan.getResultTypes(), [&](Value done) {
    SmallVector<Value> state = getInitialState(scan);
    state = emitScalarSteps(emit, scan, state, done);
    state = emitStepsToEntry(emit, scan, state, done);
    emit.leaveIf(emit.unlikely(emit.eq(state[0], scan.getTo())), done, state);
    if (Value needs = emitNeedsScalarCode(wide, state[0]);
        !matchPattern(needs, m_Zero()))
      emit.when(emit.unlikely(needs), [&] {
        emit.leave(done, ScanFacts::of(scan).isOptional
                             ? state
                             : emitScalarScan(emit, scan, state));
      });
    // To sum those elements again is cheaper than to go on from their sums.
    // They are not stored again, since a store in place has changed them.
    Value start = state[0];
    SmallVector<Value> results = {emitSearch(wide, mask, start)};
    for (unsigned index = 0; index < scan.getSeeds().size(); ++index)
      results.push_back(scan.getDestination()
                            ? emitAccumulator(wide, index, state[index + 1],
                                              start, results[0])
                            : emitAccumulator(wide, index,
                                              scan.getSeeds()[index],
                                              scan.getFrom(), results[0]));
    if (scan.getDestination())
      emitStores(wide, start, results[0]);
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
    if (failed(planScansFor(module, cpu, triple)))
      return signalPassFailure();
    Targets targets(module);
    // Scans elsewhere, as in a nested module, are left to the scalar expansion.
    ScalarTables tables(module);
    for (auto function :
         llvm::to_vector(module.getOps<FunctionOpInterface>())) {
      if (function.isExternal())
        continue;
      if (failed(lowerScans(function, targets)))
        return signalPassFailure();
      function.walk([&](Operation *op) { tables.lower(op); });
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
