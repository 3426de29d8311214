//===- FormScan.cpp - Turn a run of trips over elements into a scan -------===//
// At the top of each trip, a scan does the run of common trips that starts
// there (see Scan/Recognize/Runs.h), and the body goes on with the carriers
// after it:
//
//   loop(i) { body(i) }   =>   loop(i) { j = i < n ? scan(i, n) : i; body(j) }
//
// This is right whatever the body does, because the scan only does trips that
// the loop would have done, and the body does the rest. Where the analysis
// knows what the trip after a run does, that takes the place of the body.
//===----------------------------------------------------------------------===//

#include "RunLimit.h"
#include "joinir/Analysis/Symbolic/Conditions.h"
#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"
#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "joinir/Dialect/JoinIR/Utils/TermEmitter.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;
using Update = Run::Update;

namespace {
class ScanFormer {
public:
  ScanFormer(LoopOp loop, const Run &run, Terms &terms)
      : loop(loop), run(run), terms(terms), emit(loop),
        start(loop.getCarriers()), atStart(withCarriers(start)) {}

  void rewrite();

private:
  SmallVector<Value> emitRun(Value skip);
  ScanOp emitScan(Value from, Value to);
  void emitBody(ScanOp scan);
  ScanFacts getFacts();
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

/// The most trips that `bound` allows in `loop`, if constants say so.
static std::optional<uint64_t> countMostTrips(const Bound &bound, LoopOp loop,
                                              Terms &terms) {
  if (!bound.moving->getWidth() || bound.limit->carriers)
    return std::nullopt;
  Assuming atStart(terms, {});
  for (auto [index, carrier, initial] :
       llvm::enumerate(loop.getCarriers(), loop.getInitialValues()))
    atStart.replace(terms.carrier(carrier, index), terms.outer(initial));
  TermRef distance =
      terms.binary(Opcode::Sub, bound.limit, atStart(bound.moving));
  // A count that goes up to a constant, or to a masked value, starts at zero or
  // above.
  if (distance->kind != Term::Constant && bound.step > 0) {
    distance = bound.limit;
    Operation *op = distance->value ? distance->value.getDefiningOp() : nullptr;
    if (auto mask = decodeIntegerOp(op); mask && mask->opcode == Opcode::And)
      distance = terms.outer(op->getOperand(1));
    if (distance->isConstant(0) || distance->isConstant(1))
      return std::nullopt;
  }
  if (distance->kind != Term::Constant ||
      !llvm::isInt<16>(distance->getSigned()) ||
      distance->getSigned() / bound.step < 0)
    return std::nullopt;
  return distance->getSigned() / bound.step + bound.isInclusive();
}

ScanFacts ScanFormer::getFacts() {
  ScanFacts facts;
  facts.maxTrips = ScanFacts::of(loop).maxTrips;
  facts.isOptional = !run.exit && !run.endsLoop;
  facts.passing = run.bytes;
  facts.handled = run.handled;
  for (const Bound &bound : run.bounds)
    if (std::optional<uint64_t> trips = countMostTrips(bound, loop, terms))
      facts.maxTrips = std::min(*trips, facts.maxTrips.value_or(*trips));
  SmallVector<bool> digitsFit;
  for (const Update &update : run.updates) {
    facts.appends |= update.kind == Update::Append;
    if (update.kind == Update::Accumulate && update.factor != 1)
      digitsFit.push_back(update.term->getByte() == run.streams[0].read &&
                          llvm::all_of(run.bytes.members(), [&](uint8_t byte) {
                            return update.term->at(byte) <
                                   uint64_t(update.factor);
                          }));
  }
  facts.hasTrueDigits =
      !digitsFit.empty() && !llvm::is_contained(digitsFit, false);
  return facts;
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
  getFacts().attachTo(scan);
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
  emit.setInsertionPointToStart(body);
  Operation *join = nullptr;
  SmallVector<Value> after = emit.join(loop.getOperandTypes(), [&](Value skip) {
    join = skip.getParentBlock()->getParentOp();
    emit.leave(skip, emitRun(skip));
  });
  eraseDeadOps(join);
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

void joinir::formScan(LoopOp loop, const Run &run, Terms &terms) {
  ScanFormer(loop, run, terms).rewrite();
}
