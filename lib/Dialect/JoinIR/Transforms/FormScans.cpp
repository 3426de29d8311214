//===- FormScans.cpp - Turn runs of trips over elements into scans --------===//
// At the top of each trip, a scan does the run of quiet trips that starts there
// (see Analysis/Runs.h), and the body goes on with the carriers after it:
//
//   loop(i) { body(i) }   =>   loop(i) { j = i < n ? scan(i, n) : i; body(j) }
//
// This is right whatever the body does, because the scan only does trips that
// the loop would have done, and the body does the rest. Where the analysis
// knows what the trip after a run does, that takes the place of the body. A
// loop of a few trips gets its scan once, before it.
//===----------------------------------------------------------------------===//

#include "RunLimit.h"
#include "joinir/Dialect/JoinIR/Transforms/CanonicalizeLoops.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/Report.h"
#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"
#include "joinir/Dialect/JoinIR/Utils/TermEmitter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_FORMSCANSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;
using Update = Run::Update;

namespace {
class ScanFormer {
public:
  ScanFormer(LoopOp loop, const Run &run, Terms &terms)
      : loop(loop), run(run), terms(terms), emit(loop),
        start(run.fixedTrips ? ValueRange(loop.getInitialValues())
                             : ValueRange(loop.getCarriers())),
        atStart(withCarriers(start)) {}

  void rewrite();

private:
  SmallVector<Value> emitRun(Value skip);
  ScanOp emitScan(Value from, Value to);
  void emitBody(ScanOp scan);
  Value step(Value carrier, int64_t factor, Value trips);
  Value emitLastValue(TermRef term, Value carrier, Value trips);
  TermEmitter withCarriers(ValueRange values);
  TermEmitter atLastTrip(Value trips);
  void emitExit(ValueRange carriers);

  LoopOp loop;
  const Run &run;
  Terms &terms;
  Emitter emit;
  /// The carriers with which the run starts, and terms for them.
  SmallVector<Value> start;
  TermEmitter atStart;
};
} // namespace

void ScanFormer::emitBody(ScanOp scan) {
  // What is the same for all elements is computed before the scan.
  DenseMap<TermRef, bool> varies;
  for (Run::Stream stream : run.streams)
    varies[stream.read] = true;
  auto isVarying = [&](auto &self, TermRef term) -> bool {
    if (auto found = varies.find(term); found != varies.end())
      return found->second;
    bool result = llvm::any_of(
        term->operands, [&](TermRef operand) { return self(self, operand); });
    return varies[term] = result;
  };
  SmallVector<TermRef> results = {run.test};
  for (const Update &update : run.updates)
    if (update.kind == Update::Accumulate)
      results.push_back(update.term);
  if (run.store.value)
    results.push_back(run.store.value);

  OpBuilder::InsertionGuard guard(emit);
  emit.setInsertionPoint(scan);
  TermEmitter forTest(emit);
  visitTerms(results, [&](TermRef term) {
    if (isVarying(isVarying, term))
      return term->kind != Term::Read;
    forTest.bind(term, atStart(term));
    return false;
  });
  Block *body = emit.createBlock(&scan.getRegion());
  for (Run::Stream stream : run.streams)
    forTest.bind(stream.read, body->addArgument(stream.read->type,
                                                stream.read->value.getLoc()));

  // Terms and stored values matter only for elements that pass the test.
  TermEmitter forValues = forTest;
  forValues.restrict(run.streams[0].read, run.bytes);
  SmallVector<Value> yielded = {forTest(run.test)};
  for (TermRef term : llvm::drop_begin(results)) {
    Value value = forValues(term);
    bool isTerm = yielded.size() <= scan.getSeeds().size();
    yielded.push_back(
        isTerm
            ? emit.resize(value, scan.getSeeds()[yielded.size() - 1].getType())
            : value);
  }
  YieldOp::create(emit, emit.loc, yielded);
}

ScanOp ScanFormer::emitScan(Value from, Value to) {
  Value first = atStart.getPlace(terms, run.streams[0].read).second;
  SmallVector<Value> buffers, offsets, seeds;
  bool immutable = true;
  for (Run::Stream stream : run.streams) {
    auto [buffer, position] = atStart.getPlace(terms, stream.read);
    if (!buffers.empty())
      offsets.push_back(emit.sub(position, first));
    buffers.push_back(buffer);
    auto foreign = stream.read->value.getDefiningOp<ElementReadOpInterface>();
    immutable &= foreign && foreign.isImmutable();
  }
  SmallVector<int64_t> scales;
  for (auto [update, carrier] : llvm::zip(run.updates, start)) {
    if (update.kind != Update::Accumulate)
      continue;
    seeds.push_back(emit.resize(
        carrier, emit.getIntegerType(getIntegerWidth(carrier.getType()))));
    scales.push_back(update.factor);
  }
  Value destination, shift;
  if (run.store.place.size() == 1) {
    destination = atStart(run.store.place[0]);
    shift = emit.sub(emit.index(0), first);
  } else if (run.store.value) {
    destination = atStart(run.store.place[0]);
    shift = emit.sub(atStart.getIndex(run.store.place[1]), first);
  }
  auto scan = ScanOp::create(emit, emit.loc, emit.getIndexType(),
                             ValueRange(seeds).getTypes(), from, to, buffers,
                             offsets, seeds, destination, shift, scales,
                             run.backward, immutable);
  emitBody(scan);
  return scan;
}

Value ScanFormer::step(Value carrier, int64_t factor, Value trips) {
  if (factor == 0)
    return carrier;
  if (isa<LLVM::LLVMPointerType>(carrier.getType()))
    return emit.elementPointer(carrier, emit.getI8Type(),
                               emit.mul(trips, factor));
  trips = emit.resize(trips, carrier.getType());
  return factor == -1 ? emit.sub(carrier, trips)
                      : emit.add(carrier, emit.mul(trips, factor));
}

TermEmitter ScanFormer::withCarriers(ValueRange values) {
  TermEmitter result(emit);
  for (auto [index, carrier] : llvm::enumerate(loop.getCarriers()))
    result.bind(terms.carrier(carrier, index), values[index]);
  return result;
}

/// Terms as the last of `trips` trips starts. There must be one.
TermEmitter ScanFormer::atLastTrip(Value trips) {
  Value before = emit.sub(trips, 1);
  SmallVector<Value> carriers;
  for (auto [update, carrier] : llvm::zip(run.updates, start))
    carriers.push_back(
        step(carrier, update.kind == Update::Step ? update.factor : 0, before));
  return withCarriers(carriers);
}

/// What the last of `trips` trips sets `carrier` to, which is `term`.
Value ScanFormer::emitLastValue(TermRef term, Value carrier, Value trips) {
  return emit.join(carrier.getType(), [&](Value label) {
    emit.leaveIf(emit.eq(trips, 0), label, carrier);
    emit.leave(label, atLastTrip(trips)(term));
  })[0];
}

void ScanFormer::emitExit(ValueRange carriers) {
  TermEmitter atStop = withCarriers(carriers);
  auto values = llvm::map_to_vector(
      run.exit->values, [&](TermRef value) { return atStop(value); });
  cast<ExitOpInterface>(emit.clone(*run.exit->op))
      .getValuesMutable()
      .assign(values);
}

/// Returns the carriers after the run.
SmallVector<Value> ScanFormer::emitRun(Value skip) {
  Value limit = emitRunLimit(emit, run, terms, atStart, [&](Value condition) {
    emit.leaveIf(emit.bitNot(condition), skip, start);
  });
  TermRef first = run.streams[0].read;
  Value from = emit.add(atStart.getPlace(terms, first).second, run.backward);
  Value to = run.backward ? emit.sub(from, limit) : emit.add(from, limit);
  ScanOp scan = emitScan(from, to);
  Value stop = scan.getStop();
  Value trips = run.backward ? emit.sub(from, stop) : emit.sub(stop, from);

  SmallVector<Value> after;
  auto accumulator = scan.getAccumulators().begin();
  for (auto [update, carrier] : llvm::zip(run.updates, start)) {
    switch (update.kind) {
    case Update::Step:
      after.push_back(step(carrier, update.factor, trips));
      break;
    case Update::Accumulate:
      after.push_back(emit.resize(*accumulator++, carrier.getType()));
      break;
    case Update::Append:
      after.push_back(
          update.term->value.getDefiningOp<AppendOpInterface>().createRunAppend(
              emit, carrier, atStart.getBuffer(first), from, stop));
      break;
    case Update::Overwrite:
      after.push_back(emitLastValue(update.term, carrier, trips));
      break;
    }
  }
  if (run.fixedStore.value)
    emit.when(emit.ne(trips, 0), [&] {
      TermEmitter last = atLastTrip(trips);
      LLVM::StoreOp::create(emit, emit.loc, last(run.fixedStore.value),
                            last(run.fixedStore.place[0]), /*alignment=*/1);
    });
  // Without this, the body would test the last element a second time.
  if (run.exit && !run.isWholeLoop)
    emit.when(emit.ne(stop, to), [&] { emitExit(after); });
  return after;
}

void ScanFormer::rewrite() {
  Block *body = loop.getBody();
  if (!run.fixedTrips)
    emit.setInsertionPointToStart(body);
  Operation *join = nullptr;
  SmallVector<Value> after = emit.join(loop.getOperandTypes(), [&](Value skip) {
    join = skip.getParentBlock()->getParentOp();
    emit.leave(skip, emitRun(skip));
  });
  eraseDeadOps(join);
  if (run.fixedTrips)
    return loop.getInitialValuesMutable().assign(after);
  for (auto [carrier, value] : llvm::zip(loop.getCarriers(), after))
    carrier.replaceUsesWithIf(value, [&](OpOperand &use) {
      return !join->isAncestor(use.getOwner());
    });

  if (run.isWholeLoop) {
    Operation *oldBody = join->getNextNode();
    emitExit(after);
    for (Operation *last = nullptr; last != oldBody; last->erase())
      last = &body->back();
    if (auto exit = dyn_cast<BreakOp>(body->back());
        exit && exit.getTarget() == loop) {
      IRRewriter(emit).replaceAllUsesWith(loop.getCarriers(),
                                          loop.getInitialValues());
      loop.replaceAllUsesWith(exit.getValues());
      exit.erase();
      loop->getBlock()->getOperations().splice(loop->getIterator(),
                                               body->getOperations());
      loop.erase();
    }
  } else if (run.endsLoop) {
    for (Operation *user :
         llvm::make_early_inc_range(loop.getLabel().getUsers())) {
      if (!isa<ContinueOp>(user))
        continue;
      emit.setInsertionPoint(user);
      emit.unreachable();
      user->erase();
    }
  }
}

static std::string describe(const Run &run) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (run.test->kind == Term::Table || run.test->isTrue())
    run.test->getSet().print(os);
  else
    os << (run.streams.size() > 1 ? "a test on several buffers"
                                  : "a test on each element");
  os << (run.backward ? ", backward" : "");
  for (const Update &update : run.updates) {
    if (update.kind == Update::Accumulate)
      os << (update.factor == 1 ? ", summing" : ", building a number");
    if (update.kind == Update::Append)
      os << ", appending";
  }
  os << (run.store.value ? ", copying" : "");
  return text;
}

namespace {
struct FormScansPass final : joinir::impl::FormScansPassBase<FormScansPass> {
  void runOnOperation() override {
    if (demoteCarriers(getOperation()))
      canonicalizeLoops(getOperation());
    SymbolTableCollection symbols;
    // Outer loops first: a search of a constant string may be part of a test,
    // and then goes with the loop around it.
    SmallVector<Operation *> worklist = {getOperation()};
    while (!worklist.empty()) {
      Operation *op = worklist.pop_back_val();
      if (auto loop = dyn_cast<LoopOp>(op); loop && formScan(loop, symbols))
        continue;
      for (Region &region : llvm::reverse(op->getRegions()))
        for (Block &block : llvm::reverse(region))
          for (Operation &nested : llvm::reverse(block))
            if (nested.getNumRegions())
              worklist.push_back(&nested);
    }
  }

  /// Returns whether the loop's body is gone.
  bool formScan(LoopOp loop, SymbolTableCollection &symbols) {
    Terms terms(&getContext(), symbols);
    FoundRuns found = findRuns(loop, terms, getOperation());
    const Runs *runs = std::get_if<Runs>(&found);
    if (!runs) {
      reportMissing(loop, "vectorized", std::get<Missing>(found));
      ++numDeclined;
      return false;
    }
    reportDone(loop, "vectorized",
               llvm::join(llvm::map_range(*runs, describe), "; "));
    // A run that is the whole loop has no other beside it.
    for (const Run &run : *runs)
      ScanFormer(loop, run, terms).rewrite();
    ++numScans;
    numReplaced += runs->front().isWholeLoop;
    return runs->front().isWholeLoop;
  }
};
} // namespace

void mlir::joinir::addScanFormationPasses(OpPassManager &pm) {
  pm.addPass(createInferCarriersPass());
  pm.addPass(createInlineHelpersPass());
  // A variable that a helper took by reference no longer escapes.
  pm.addPass(createInferCarriersPass());
  pm.addPass(createFormScansPass());
}
