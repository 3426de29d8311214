//===- RunSummary.cpp - The common path, as a scan can compute it ---------===//

#include "RunSummary.h"

#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/ReadingAhead.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::joinir;
using Update = Run::Update;

static constexpr unsigned maxStreams = 4;

int mlir::joinir::getStreamDirection(Steps &steps, ArrayRef<TermRef> place,
                                     Type element) {
  if (!isScanElement(element) ||
      !llvm::all_of(place,
                    [&](TermRef part) { return steps.isPredictable(part); }) ||
      (place.size() == 2 && !steps.isFixed(place[0])))
    return 0;
  int64_t step = steps.getStep(place.back()).value_or(0),
          stride = place.size() == 1 ? element.getIntOrFloatBitWidth() / 8 : 1;
  return step == stride ? 1 : step == -stride ? -1 : 0;
}

namespace {
/// Which terms a scan can compute, given the reads that it may make.
class Vocabulary {
public:
  Vocabulary(Steps &steps, ArrayRef<TermRef> reads)
      : steps(steps), reads(reads) {}

  /// For one given trip.
  bool hasValue(TermRef term) {
    return memoize(values, term, [&] {
      if (term->kind == Term::Read)
        return llvm::is_contained(reads, term);
      return steps.isPredictable(term) ||
             (term->kind != Term::Carrier && isSafeToCompute(term) &&
              llvm::all_of(term->operands,
                           [&](TermRef operand) { return hasValue(operand); }));
    });
  }

  /// For many trips at once, in the lanes of a vector.
  bool hasLanes(TermRef term) {
    return memoize(lanes, term, [&] {
      if (!hasValue(term) || !(term->type.isIntOrIndexOrFloat()) ||
          term->getWidth() > Terms::maxWidth)
        return false;
      if (term->kind == Term::Read || steps.isFixed(term))
        return true;
      Operation *op =
          term->kind == Term::Pure ? term->value.getDefiningOp() : nullptr;
      return term->kind != Term::Carrier && (!op || mayRunOnLanes(op)) &&
             llvm::all_of(term->operands,
                          [&](TermRef operand) { return hasLanes(operand); });
    });
  }

private:
  static bool memoize(DenseMap<TermRef, bool> &memo, TermRef term,
                      function_ref<bool()> compute) {
    if (auto found = memo.find(term); found != memo.end())
      return found->second;
    bool result = compute();
    return memo[term] = result;
  }

  Steps &steps;
  ArrayRef<TermRef> reads;
  DenseMap<TermRef, bool> values, lanes;
};
} // namespace

/// Fills in the test, updates and stored value of `run`, using only `reads`.
static void restrictTo(ArrayRef<TermRef> reads, Run &run, Terms &terms,
                       const Trip &trip, const CommonPath &path, Steps &steps,
                       Assuming &assuming) {
  Vocabulary vocabulary(steps, reads);
  Restricting toLanes(terms,
                      [&](TermRef term) { return vocabulary.hasLanes(term); });
  // A last value is worked out after the run, whose stores to a memref may by
  // then have changed the elements.
  Vocabulary afterRun(steps, run.store.place.size() == 2 ? ArrayRef<TermRef>()
                                                         : reads);
  Restricting toLastValues(
      terms, [&](TermRef term) { return afterRun.hasValue(term); });
  TermRef condition = assuming(path.condition);
  auto restrict = [&](Restricting &restricting, TermRef term) {
    auto [holds, value] = restricting.split(assuming(term));
    condition = terms.both(condition, holds);
    return value;
  };

  run.updates = path.updates;
  for (Update &update : run.updates)
    if (update.kind == Update::Accumulate || update.kind == Update::Overwrite)
      update.term =
          restrict(update.kind == Update::Overwrite ? toLastValues : toLanes,
                   update.term);
  if (!run.store.place.empty())
    run.store.value = restrict(toLanes, trip.store.value);
  if (!run.fixedStore.place.empty())
    run.fixedStore.value = restrict(toLastValues, trip.store.value);
  run.test = toLanes.surely(condition);
  run.bytes = getPossibleBytes(terms, run.test, reads.front()->getByte());
}

/// A sum of what is the same for all bytes that pass is a step.
static void simplifySums(Run &run) {
  for (Update &update : run.updates) {
    if (update.kind != Update::Accumulate || update.factor != 1 ||
        (update.term->kind != Term::Constant &&
         update.term->getByte() != run.streams[0].read))
      continue;
    auto values = llvm::map_to_vector(run.bytes.members(), [&](uint8_t byte) {
      return update.term->at(byte);
    });
    if (llvm::all_equal(values))
      update = {Update::Step,
                llvm::SignExtend64(values[0], update.term->getWidth())};
  }
}

Run mlir::joinir::summarizeRun(Terms &terms, const Trip &trip,
                               const CommonPath &path, Steps &steps,
                               Assuming &assuming) {
  Run run;
  run.cursor = path.cursor;
  run.test = terms.boolean(false);
  llvm::MapVector<TermRef, TermRef> readWhen;
  for (const Trip::Read &read : trip.reads) {
    TermRef &when =
        readWhen.try_emplace(assuming(read.element), terms.boolean(false))
            .first->second;
    when = terms.either(when, assuming(read.condition));
  }

  TermRef first = assuming(path.read);
  int direction = first->kind == Term::Read
                      ? getStreamDirection(steps, first->operands, first->type)
                      : 0;
  // Only a memref has an extent that can stand in for a read that is not made.
  bool isRaw = first->operands.size() == 1;
  if (!direction || (isRaw && !readWhen[first]->isTrue()))
    return run;
  run.backward = direction < 0;
  if (llvm::any_of(path.updates, [&](const Update &update) {
        // An append reads its elements after the run, and so after any stores.
        if (update.kind == Update::Append)
          return run.backward || path.stores;
        return run.backward && update.kind == Update::Accumulate &&
               update.factor != 1;
      }))
    return run;
  if (path.stores) {
    auto place = llvm::map_to_vector<2>(
        trip.store.place, [&](TermRef part) { return assuming(part); });
    Type type = trip.store.value->type;
    if (place.size() != first->operands.size() ||
        (isRaw && (run.backward || place[0]->type != first->operands[0]->type)))
      return run;
    if (isRaw && steps.isFixed(place[0]) && steps.isPredictable(place[0]) &&
        (isScanElement(type) || isa<LLVM::LLVMPointerType>(type)))
      run.fixedStore.place = place;
    else if (getStreamDirection(steps, place, type) == direction &&
             (!isRaw || type == first->type))
      run.store.place = place;
    else
      return run;
  }

  SmallVector<TermRef> reads = {first}, others;
  for (auto [read, when] : readWhen) {
    if (read == first || read->kind != Term::Read)
      continue;
    if (steps.isFixed(read) && when->isTrue() && !path.stores &&
        llvm::all_of(read->operands,
                     [&](TermRef part) { return steps.isPredictable(part); }))
      reads.push_back(read);
    else if (!isRaw && read->operands.size() == 2 &&
             others.size() + 1 < maxStreams &&
             getStreamDirection(steps, read->operands, read->type) == direction)
      others.push_back(read);
  }

  // One stream is much the cheaper, unless it gives up much of the text.
  restrictTo(reads, run, terms, trip, path, steps, assuming);
  if (!others.empty()) {
    Run wider = run;
    llvm::append_range(reads, others);
    restrictTo(reads, wider, terms, trip, path, steps, assuming);
    if (getBreadth(run.bytes) < getBreadth(wider.bytes) / 2)
      run = wider;
  }
  if (run.bytes.empty()) {
    run.test = terms.boolean(false);
    return run;
  }

  run.streams.push_back({first, !readWhen[first]->isTrue()});
  simplifySums(run);
  visitTerms(run.getComputedTerms(), [&](TermRef term) {
    if (llvm::is_contained(others, term))
      run.streams.push_back({term, !readWhen[term]->isTrue()});
    return true;
  });
  return run;
}
