//===- FormScan.cpp - Turn a run of trips over elements into a scan -------===//
// Between two trips, a scan does the run of common trips that starts there (see
// Runs.h), and the loop goes on with the carriers after it:
//
//   loop(i) { body(i) }   =>   loop(i) { j = i < n ? scan(i, n) : i; body(j) }
//
// This is right whatever the body does, because the scan only does trips that
// the loop would have done, and the body does the rest. Where the analysis
// knows what the trip after a run does, that takes the place of the body.
// Otherwise the scan comes after a trip instead of before it (see Sites.h), so
// that a loop which ends in its first trip pays nothing.
//===----------------------------------------------------------------------===//

#include "Breadth.h"
#include "EmitEntry.h"
#include "EmitScan.h"
#include "Facts.h"
#include "Sites.h"
#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::joinir;
using Update = Run::Update;

namespace {
class ScanFormer {
public:
  ScanFormer(LoopOp loop, const Run &run, Terms &terms)
      : loop(loop), run(run), terms(terms), emit(loop), atStart(emit) {}

  void insertBefore(ExitOpInterface site);
  void insertAtTop();

private:
  JoinOp emitRun(ValueRange carriers);
  SmallVector<Value> emitTrips(ValueRange start, Value skip);
  void replaceBody(JoinOp after);
  ScanOp emitSearch(Value to);
  /// Another scan over elements that the search has passed.
  ScanOp emitAgain(const ScanWork &work);
  Value emitUpdate(TermRef carrier, ResultRange::iterator &accumulator);
  Value emitRestart(TermRef carrier, const Update &update);
  Value emitSumLookingBack(TermRef carrier, const Update &update);
  Value emitLastValue(TermRef carrier, TermRef term);
  void emitStores(ArrayRef<Value> after);
  void emitExit(ValueRange carriers);
  Value step(Value carrier, int64_t factor, Value count);
  TermEmitter atTrip(Value count);

  LoopOp loop;
  const Run &run;
  Terms &terms;
  Emitter emit;
  /// Gives terms as the run starts.
  TermEmitter atStart;
  Value from, stop, trips;
};
} // namespace

static bool isSummedInSearch(const Run &run, const Update &update) {
  return update.kind == Update::Accumulate && !update.restarts &&
         !run.looksBack(update);
}

ScanOp ScanFormer::emitSearch(Value to) {
  ScanWork work = {from, to, run.backward, run.test};
  for (auto [carrier, update] : llvm::zip(run.carriers, run.updates))
    if (isSummedInSearch(run, update))
      work.sums.push_back({atStart(carrier), update.factor, update.term});
  if (run.isOneScan() && !run.stores.empty())
    work.store = &run.stores[0];
  ScanOp scan = emitScan(emit, run, terms, atStart, work);
  ScanFacts facts = getFacts(run, loop, terms);
  facts.isApart = work.store && run.storesAreApart;
  facts.attachTo(scan);
  return scan;
}

ScanOp ScanFormer::emitAgain(const ScanWork &work) {
  ScanOp scan = emitScan(emit, run, terms, atStart, work);
  ScanFacts facts;
  facts.follows = true;
  facts.isApart = work.store;
  facts.passing = getUsualBytes(work.test, run.streams[0].read->getByte());
  facts.attachTo(scan);
  return scan;
}

Value ScanFormer::step(Value carrier, int64_t factor, Value count) {
  if (factor == 0)
    return carrier;
  if (isa<LLVM::LLVMPointerType>(carrier.getType()))
    return emit.elementPointer(carrier, emit.getI8Type(),
                               emit.mul(count, factor));
  count = emit.resize(count, carrier.getType());
  return factor == -1 ? emit.sub(carrier, count)
                      : emit.add(carrier, emit.mul(count, factor));
}

/// Gives terms as they are after `count` trips, which must be fewer than the
/// run has, for the carriers that step.
TermEmitter ScanFormer::atTrip(Value count) {
  TermEmitter result(emit);
  for (auto [carrier, update] : llvm::zip(run.carriers, run.updates))
    if (Value start = atStart.lookup(carrier))
      result.bind(
          carrier,
          step(start, update.kind == Update::Step ? update.factor : 0, count));
  bindLookups(emit, run, result);
  return result;
}

/// What the run's last trip sets `carrier` to, which is `term`.
Value ScanFormer::emitLastValue(TermRef carrier, TermRef term) {
  return emit.join(carrier->type, [&](Value label) {
    if (run.exit)
      emit.leaveIf(emit.eq(trips, 0), label, atStart(carrier));
    emit.leave(label, atTrip(emit.sub(trips, 1))(term));
  })[0];
}

/// Only the last restart counts, so a scan goes back to it from the run's end.
Value ScanFormer::emitRestart(TermRef carrier, const Update &update) {
  ScanWork work = {stop, from, /*backward=*/true,
                   terms.negate(update.restarts)};
  if (update.kind == Update::Accumulate)
    work.sums.push_back({emit.constant(carrier->type, 0), 1, update.term});
  ScanOp back = emitAgain(work);
  Value base = emit.join(carrier->type, [&](Value label) {
    Value before = emit.sub(back.getStop(), from);
    emit.leaveIf(emit.eq(before, 0), label, atStart(carrier));
    emit.leave(label, atTrip(emit.sub(before, 1))(update.restart));
  })[0];
  if (update.kind == Update::Step)
    return step(base, update.factor, emit.sub(stop, back.getStop()));
  return emit.add(base, emit.resize(back.getAccumulators()[0], carrier->type));
}

/// The first trip has no element before it, and uses the carriers themselves.
Value ScanFormer::emitSumLookingBack(TermRef carrier, const Update &update) {
  Value first = emit.resize(atTrip(emit.index(0))(update.term), carrier->type);
  ScanWork work = {emit.add(from, 1), stop, /*backward=*/false,
                   terms.boolean(true)};
  work.sums.push_back({emit.add(atStart(carrier), first), 1, update.term});
  work.looksBack = true;
  return emit.resize(emitAgain(work).getAccumulators()[0], carrier->type);
}

/// What `carrier` is after the run. Null for a cell that the run does not
/// touch.
Value ScanFormer::emitUpdate(TermRef carrier,
                             ResultRange::iterator &accumulator) {
  const Update &update = run.updates[carrier->number];
  if (update.restarts)
    return emitRestart(carrier, update);
  switch (update.kind) {
  case Update::Step:
    return step(atStart.lookup(carrier), update.factor, trips);
  case Update::Accumulate:
    return isSummedInSearch(run, update)
               ? emit.resize(*accumulator++, carrier->type)
               : emitSumLookingBack(carrier, update);
  case Update::Append:
    return update.term->value.getDefiningOp<AppendOpInterface>()
        .createRunAppend(emit, atStart(carrier),
                         atStart.getBuffer(run.streams[0].read), from, stop);
  case Update::Overwrite:
    return emitLastValue(carrier, update.term);
  }
  llvm_unreachable("the cases cover all kinds");
}

// The entry has shown that these stores are apart from each other, so their
// order does not matter. They come last because one of them may rewrite the
// run's elements in place.
void ScanFormer::emitStores(ArrayRef<Value> after) {
  auto store = [&](TermEmitter &values, TermRef location, Value value) {
    ArrayRef<TermRef> place = location->operands;
    emit.store(value, values(place[0]),
               place.size() == 2 ? values.getIndex(place[1]) : Value());
  };
  for (const Run::Store &each : run.stores) {
    if (each.isOverwritten) {
      TermEmitter last = atTrip(emit.sub(trips, 1));
      store(last, each.location, last(each.value));
    } else if (!run.isOneScan()) {
      emitAgain({from, stop, run.backward, terms.boolean(true), {}, &each});
    }
  }
  for (const Run::Cell &cell : run.writtenCells) {
    Value value = after[cell.carrier->number];
    if (auto field = dyn_cast<FieldOpInterface>(cell.op))
      field.createWrite(emit, atStart(cell.location->operands[0]), value);
    else
      store(atStart, cell.location, value);
  }
}

void ScanFormer::emitExit(ValueRange carriers) {
  TermEmitter atStop(emit);
  for (auto [carrier, value] : llvm::zip(run.carriers, carriers))
    atStop.bind(carrier, value);
  auto values = llvm::map_to_vector(
      run.exit->values, [&](TermRef value) { return atStop(value); });
  cast<ExitOpInterface>(emit.clone(*run.exit->op))
      .getValuesMutable()
      .assign(values);
}

/// Returns the loop's carriers after the run.
SmallVector<Value> ScanFormer::emitTrips(ValueRange start, Value skip) {
  for (auto [carrier, value] : llvm::zip(run.carriers, start))
    atStart.bind(carrier, value);
  Value limit = emitEntry(emit, run, terms, atStart, [&](Value condition) {
    emit.leaveIf(emit.bitNot(condition), skip, start);
  });
  // If this wraps around, the scan only stops sooner.
  limit = emit.mul(limit, run.unrolled);
  from =
      emit.add(atStart.getPlace(terms, run.streams[0].read, run.stride).second,
               run.backward);
  Value to = run.backward ? emit.sub(from, limit) : emit.add(from, limit);
  ScanOp scan = emitSearch(to);
  stop = scan.getStop();
  trips = emit.binary(
      Opcode::DivU, run.backward ? emit.sub(from, stop) : emit.sub(stop, from),
      run.unrolled);

  // A run without a trip has no last values, and must store nothing.
  if (!run.exit && (!run.isOneScan() || !run.writtenCells.empty() ||
                    llvm::any_of(run.updates, [](const Update &update) {
                      return update.kind == Update::Overwrite;
                    })))
    emit.leaveIf(emit.eq(trips, 0), skip, start);
  SmallVector<Value> after;
  auto accumulator = scan.getAccumulators().begin();
  for (TermRef carrier : run.carriers)
    after.push_back(emitUpdate(carrier, accumulator));
  emitStores(after);
  // Without this, the body would test the last element a second time.
  if (run.exit && !run.isWholeLoop)
    emit.when(emit.ne(stop, to), [&] { emitExit(after); });
  after.truncate(start.size());
  return after;
}

JoinOp ScanFormer::emitRun(ValueRange carriers) {
  JoinOp join;
  emit.join(carriers.getTypes(), [&](Value skip) {
    join = cast<JoinOp>(skip.getParentBlock()->getParentOp());
    SmallVector<Value> start = carriers;
    for (auto [index, value] : llvm::enumerate(start))
      if (run.frozenCarriers >> index & 1)
        value = emit.freeze(value);
    emit.leave(skip, emitTrips(start, skip));
  });
  eraseDeadOps(join);
  return join;
}

void ScanFormer::replaceBody(JoinOp after) {
  Block *body = loop.getBody();
  Operation *oldBody = after->getNextNode();
  emitExit(after.getResults());
  for (Operation *last = nullptr; last != oldBody; last->erase())
    last = &body->back();
  auto exit = dyn_cast<BreakOp>(body->back());
  if (!exit || exit.getTarget() != loop)
    return;
  IRRewriter(emit).replaceAllUsesWith(loop.getCarriers(),
                                      loop.getInitialValues());
  loop.replaceAllUsesWith(exit.getValues());
  exit.erase();
  loop->getBlock()->getOperations().splice(loop->getIterator(),
                                           body->getOperations());
  loop.erase();
}

void ScanFormer::insertBefore(ExitOpInterface site) {
  emit.setInsertionPoint(site);
  site.getValuesMutable().assign(emitRun(site.getValues()).getResults());
}

void ScanFormer::insertAtTop() {
  emit.setInsertionPointToStart(loop.getBody());
  JoinOp after = emitRun(loop.getCarriers());
  for (auto [carrier, value] :
       llvm::zip(loop.getCarriers(), after.getResults()))
    carrier.replaceUsesWithIf(value, [&](OpOperand &use) {
      return !after->isAncestor(use.getOwner());
    });
  if (run.isWholeLoop)
    return replaceBody(after);
  if (!run.endsLoop)
    return;
  // The scan stops only at an element that fails the test or at a bound, and
  // the analysis has shown that no such trip repeats. Saying so lets LLVM see
  // that there is no loop left.
  for (ContinueOp repeat : getContinues(loop)) {
    emit.setInsertionPoint(repeat);
    emit.unreachable();
    repeat.erase();
  }
}

void joinir::formScans(LoopOp loop, ArrayRef<Run> runs, Terms &terms) {
  for (auto [run, site] : llvm::zip(runs, makeSites(loop, runs))) {
    ScanFormer former(loop, run, terms);
    if (site)
      former.insertBefore(site);
    else
      former.insertAtTop();
  }
}
