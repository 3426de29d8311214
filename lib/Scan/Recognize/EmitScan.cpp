//===- EmitScan.cpp - One scan over the streams of a run ------------------===//

#include "EmitScan.h"

#include "EmitEntry.h"
#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"

using namespace mlir;
using namespace mlir::joinir;

static void emitBody(Emitter &emit, const Run &run, TermEmitter &atStart,
                     const ScanWork &work, ScanOp scan) {
  SmallVector<TermRef> results = {work.test};
  for (const ScanWork::Sum &sum : work.sums)
    results.push_back(sum.term);
  if (work.store)
    results.push_back(work.store->value);

  SmallVector<std::pair<TermRef, TermRef>> previous;
  SmallVector<TermRef> computed = results;
  uint64_t overwritten = 0;
  for (auto [carrier, update] : llvm::zip(run.carriers, run.updates)) {
    if (update.kind != Run::Update::Overwrite || !work.looksBack ||
        !(results[1]->carriers & carrier->carriers))
      continue;
    overwritten |= carrier->carriers;
    previous.emplace_back(carrier, update.term);
    computed.push_back(update.term);
  }

  // What is the same for all elements is computed before the scan.
  OpBuilder::InsertionGuard guard(emit);
  emit.setInsertionPoint(scan);
  TermEmitter forTest(emit);
  visitTerms(computed, [&](TermRef term) {
    if (term->reads || term->carriers & overwritten)
      return term->kind != Term::Read;
    forTest.bind(term, run.freezesInputs ? emit.freeze(atStart(term))
                                         : atStart(term));
    return false;
  });
  for (const Run::Lookup &lookup : run.lookups) {
    forTest.bind(lookup.table, atStart(lookup.table));
    forTest.bind(lookup.offset, atStart(lookup.offset));
  }

  Block *body = emit.createBlock(&scan.getRegion());
  TermEmitter before = forTest;
  auto addElement = [&](TermEmitter &values, TermRef read) {
    values.bind(read, body->addArgument(read->type, read->value.getLoc()));
  };
  for (Run::Stream stream : run.streams)
    addElement(forTest, stream.read);
  bindLookups(emit, run, forTest);
  if (work.looksBack)
    addElement(before, run.streams[0].read);
  before.restrict(run.streams[0].read, run.bytes);
  for (auto [carrier, value] : previous)
    forTest.bind(carrier, before(value));

  // Terms and stored values matter only for elements that pass the test.
  TermEmitter forValues = forTest;
  forValues.restrict(run.streams[0].read, run.bytes);
  SmallVector<Value> yielded = {forTest(work.test)};
  for (auto [sum, seed] : llvm::zip(work.sums, scan.getSeeds()))
    yielded.push_back(emit.resize(forValues(sum.term), seed.getType()));
  if (work.store)
    yielded.push_back(forValues(work.store->value));
  YieldOp::create(emit, emit.loc, yielded);
  eraseDeadOps(scan);
}

ScanOp joinir::emitScan(Emitter &emit, const Run &run, Terms &terms,
                        TermEmitter &atStart, const ScanWork &work) {
  Value first = atStart.getPlace(terms, run.streams[0].read, run.stride).second;
  SmallVector<Value> buffers, offsets, seeds;
  bool immutable = true;
  for (Run::Stream stream : run.streams) {
    auto [buffer, position] = atStart.getPlace(terms, stream.read, run.stride);
    if (!buffers.empty())
      offsets.push_back(emit.sub(position, first));
    buffers.push_back(buffer);
    auto foreign = stream.read->value.getDefiningOp<ElementReadOpInterface>();
    immutable &= foreign && foreign.isImmutable();
  }
  if (work.looksBack) {
    buffers.push_back(buffers[0]);
    offsets.push_back(emit.index(-1));
  }
  SmallVector<int64_t> scales;
  for (const ScanWork::Sum &sum : work.sums) {
    seeds.push_back(emit.resize(
        sum.seed, emit.getIntegerType(getIntegerWidth(sum.seed.getType()))));
    scales.push_back(sum.factor);
  }
  Value destination, shift;
  if (work.store) {
    ArrayRef<TermRef> place = work.store->location->operands;
    destination = atStart(place[0]);
    shift = emit.sub(
        place.size() == 1 ? emit.index(0) : atStart.getIndex(place[1]), first);
  }
  auto scan = ScanOp::create(emit, emit.loc, emit.getIndexType(),
                             ValueRange(seeds).getTypes(), work.from, work.to,
                             buffers, offsets, seeds, destination, shift,
                             scales, work.backward, immutable, run.stride);
  emitBody(emit, run, atStart, work, scan);
  return scan;
}
