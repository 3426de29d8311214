//===- RunSummary.cpp - The common path, as a scan can compute it ---------===//
// What a scan cannot compute is taken to fail its test. That is always right: a
// scan that stops early leaves the rest of the run to the loop.
//===----------------------------------------------------------------------===//

#include "RunSummary.h"

#include "Breadth.h"
#include "Streams.h"
#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/ReadingAhead.h"
#include "joinir/Analysis/Symbolic/Recurrence.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;
using namespace mlir::joinir;

using Update = Run::Update;

namespace {
/// Which terms a scan can compute, given the reads and carriers that it knows
/// in each trip, beside those that step.
class Vocabulary {
public:
  Vocabulary(Steps &steps, ArrayRef<TermRef> known)
      : steps(steps), known(known) {}

  /// For one given trip.
  bool hasValue(TermRef term) {
    return memoize(values, term, [&] {
      return llvm::is_contained(known, term) || steps.isPredictable(term) ||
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
      if (llvm::is_contained(known, term) || steps.isFixed(term))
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
  ArrayRef<TermRef> known;
  DenseMap<TermRef, bool> values, lanes;
};

/// Fills in the test, the updates and the stores of a run, using given reads.
class Summarizer {
public:
  Summarizer(Terms &terms, const Trip &trip, const CommonPath &path,
             const Streams &streams, RunSummary &summary,
             ArrayRef<TermRef> reads)
      : terms(terms), trip(trip), path(path), streams(streams),
        summary(summary), run(summary.run), reads(reads),
        steps(path.getSteps()), vocabulary(steps, reads),
        toLanes(terms, [&](TermRef term) { return vocabulary.hasLanes(term); }),
        toValues(terms,
                 [&](TermRef term) { return vocabulary.hasValue(term); }),
        assuming(terms, summary.assumptions),
        onPath(followPath(terms, summary.assumptions, path.condition,
                          path.start.read)),
        condition(assuming(path.condition)) {}

  /// Returns whether any trip is left.
  bool summarize();

private:
  void require(TermRef also) { condition = terms.both(condition, also); }
  /// `term` in a form that a scan can compute, on a path narrowed to where that
  /// form is right.
  TermRef restrict(Restricting &restricting, TermRef term) {
    auto [holds, value] = restricting.split(term);
    require(holds);
    return value;
  }
  void summarizeOverwrites();
  void summarizeUpdate(TermRef carrier, Update &update);
  bool isMisread(ArrayRef<const Trip::Access *> sites);
  bool summarizeStores();
  TermRef asElement(TermRef value);
  TermRef simplify(TermRef test);
  TermRef makeTest();

  Terms &terms;
  const Trip &trip;
  const CommonPath &path;
  const Streams &streams;
  RunSummary &summary;
  Run &run;
  ArrayRef<TermRef> reads;
  Steps steps;
  Vocabulary vocabulary;
  Restricting toLanes, toValues;
  Assuming assuming, onPath;
  TermRef condition;
  /// The reads, and the carriers that hold a function of the previous elements.
  SmallVector<TermRef> readsAndPrevious;
};
} // namespace

// A test on an overwritten carrier is kept true by induction. The entry checks
// it for the first trip, and each trip counts as common only if its new values
// meet it too.
void Summarizer::summarizeOverwrites() {
  Assuming afterTrip(terms);
  readsAndPrevious.assign(reads);
  for (auto [carrier, update] : llvm::zip(trip.carriers, run.updates)) {
    if (update.kind != Update::Overwrite)
      continue;
    update.term = restrict(toValues, onPath(update.term));
    if (!update.term)
      return;
    afterTrip.replace(carrier, update.term);
    if (!run.backward && vocabulary.hasLanes(update.term) &&
        !anyTerm(update.term, [&](TermRef term) {
          return term->kind == Term::Read && term != reads[0];
        }))
      readsAndPrevious.push_back(carrier);
  }
  for (auto [test, truth] : summary.assumptions)
    if (test->carriers & path.getOverwritten())
      require(Assumption{afterTrip(test), truth}.asTerm(terms));
}

void Summarizer::summarizeUpdate(TermRef carrier, Update &update) {
  if (update.kind == Update::Step && update.term) {
    // Both sides move by the same step, so they stay equal once they are.
    TermRef next = onPath(std::exchange(update.term, nullptr));
    require(terms.boolean(steps.isPredictable(next) &&
                          steps.getStep(next) == update.factor));
    TermRef stepped =
        update.factor ? terms.offset(carrier, update.factor) : carrier;
    summary.guards.push_back(terms.equals(stepped, next));
  }

  if (update.restarts) {
    TermRef restarts = simplify(onPath(update.restarts));
    update.restarts = toLanes.surely(restarts);
    TermRef goesOn = toLanes.surely(restarts, false);
    require(terms.either(update.restarts, goesOn));
    Assuming restarting(terms);
    restarting.require(update.restarts);
    auto [holds, value] = toValues.split(restarting(onPath(update.restart)));
    require(terms.either(goesOn, holds));
    update.restart = value;
    if (!value)
      update.restarts = nullptr;
  }

  if (update.kind == Update::Accumulate) {
    bool mayLookBack = update.factor == 1 && !update.restarts;
    Vocabulary wider(steps, mayLookBack ? readsAndPrevious : reads);
    Restricting toSums(terms,
                       [&](TermRef term) { return wider.hasLanes(term); });
    update.term = restrict(toSums, onPath(update.term));
  }
}

/// The trip took places with different terms to be apart. If the path makes
/// `sites` one place, a read that saw one of these stores has missed the other.
bool Summarizer::isMisread(ArrayRef<const Trip::Access *> sites) {
  SmallPtrSet<TermRef, 2> places;
  for (const Trip::Access *site : sites)
    places.insert(site->location);
  return places.size() > 1 &&
         std::any_of(
             sites[0], trip.accesses.end(), [&](const Trip::Access &access) {
               return !access.stored && places.contains(access.location);
             });
}

/// The element at the cursor, if `value` always equals it on the path. Where
/// the element was found equal to another value, LLVM stores that one instead.
TermRef Summarizer::asElement(TermRef value) {
  TermRef element = reads[0];
  if (value->type != element->type || !element->getWidth())
    return value;
  TermRef differs = terms.negate(whereChoice(terms, value, [&](TermRef choice) {
    return terms.equals(element, choice);
  }));
  return asDecisionTree(terms, terms.both(condition, differs),
                        element->getByte())
                 ->isFalse()
             ? element
             : value;
}

bool Summarizer::summarizeStores() {
  for (SmallVector<const Trip::Access *, 1> sites : path.stores) {
    llvm::erase_if(sites, [&](const Trip::Access *site) {
      return onPath(site->condition)->isFalse();
    });
    if (sites.empty() || isMisread(sites))
      return false;
    TermRef location = onPath(sites[0]->location), value = nullptr;
    for (const Trip::Access *site : sites) {
      if (onPath(site->location) != location)
        require(terms.negate(assuming(site->condition)));
      else
        value = value ? terms.select(site->condition, site->stored, value)
                      : site->stored;
    }
    if (getElementStep(steps, location) != (run.backward ? -1 : 1) ||
        location->operands.size() != reads[0]->operands.size())
      return false;
    run.stores.push_back(
        {location, restrict(toLanes, asElement(onPath(value)))});
    summary.storeSites.push_back(sites[0]);
  }
  for (Run::Store &store : run.stores)
    for (const Run::Store &other : run.stores)
      store.isOverwritten |=
          getElementDistance(terms, other.location, store.location) ==
          (run.backward ? -1 : 1);

  for (TermRef cell : trip.carriers) {
    if (!(path.writtenCells & cell->carriers))
      continue;
    const Trip::Access &access = trip.getAccess(cell);
    run.writtenCells.push_back({cell, assuming(access.location), access.op});
  }
  return true;
}

/// A smaller test is left in the order that the loop makes it.
static constexpr unsigned maxPlainTerms = 32;

/// `test` as a decision tree, if that is much smaller, and none of its tests
/// can be poison once their inputs are frozen.
TermRef Summarizer::simplify(TermRef test) {
  if (countTerms(test) > maxPlainTerms || !vocabulary.hasLanes(test))
    test = assuming(testByteFirst(terms, test, reads[0]->getByte()));
  TermRef tree = asDecisionTree(terms, test, reads[0]->getByte());
  auto isPlain = [](TermRef term) { return !term->reads || term->getByte(); };
  if (countTerms(tree) * 3 > countTerms(test) * 2 ||
      !llvm::all_of(getTests(toLanes.surely(tree)),
                    [&](TermRef part) {
                      return isPlain(part) ||
                             (part->is(Opcode::Compare) &&
                              llvm::all_of(part->operands, isPlain));
                    }) ||
      !llvm::all_of(reads.drop_front(),
                    [&](TermRef read) { return !getElementStep(steps, read); }))
    return test;
  run.freezesInputs = true;
  return tree;
}

TermRef Summarizer::makeTest() {
  // A part may choose a value by what an earlier part has already decided.
  if (!reads[0]->getByte()) {
    SmallVector<TermRef> parts;
    splitConjunction(terms, condition, parts);
    Assuming passed(terms);
    condition = terms.boolean(true);
    for (TermRef part : parts) {
      require(passed(part));
      passed.require(part);
    }
  }
  TermRef test = toLanes.surely(simplify(condition));
  run.test = test;
  if (anyTerm(run.getComputedTerms(), [&](TermRef term) {
        return term->kind == Term::Read && !getElementStep(steps, term);
      }))
    test = terms.both(streams.lookupsHold, test);

  // What is the same for all lanes need not be tested in each.
  SmallVector<TermRef> parts;
  splitConjunction(terms, test, parts);
  test = terms.boolean(true);
  for (TermRef part : parts) {
    if (part->reads || part->isFalse())
      test = terms.both(test, part);
    else
      summary.guards.push_back(part);
  }
  if (streams.elements.size() > 1)
    test = streams.rollUp(terms, test);

  // A test on one byte alone is the simplest, if it is nearly as broad.
  if (getStateTests(test).empty())
    return test;
  for (TermRef read : reads) {
    TermRef byte = read->getByte();
    ByteSet sure = ~getPossibleBytes(terms, terms.negate(test), byte);
    if (byte && getBreadth(sure) >= 0.9 * getBreadth(test, byte))
      return terms.both(byte == reads[0] ? terms.boolean(true)
                                         : streams.lookupsHold,
                        terms.isIn(byte, sure));
  }
  return test;
}

bool Summarizer::summarize() {
  run.updates = path.updates;
  summarizeOverwrites();
  for (auto [carrier, update] : llvm::zip(trip.carriers, run.updates))
    summarizeUpdate(carrier, update);
  if (!summarizeStores() || condition->isFalse())
    return false;
  run.test = makeTest();
  for (Update &update : run.updates)
    if (update.restarts)
      update.restarts = simplifyWithin(terms, update.restarts, run.test);
  run.bytes = getPossibleBytes(terms, run.test, reads[0]->getByte());
  return !run.bytes.empty();
}

/// A sum of what is the same for all bytes that pass is a step.
static void simplifySums(Terms &terms, Run &run) {
  Assuming passing(terms);
  if (TermRef byte = run.streams[0].read->getByte())
    passing.restrict(byte, run.bytes);
  for (Update &update : run.updates) {
    if (update.kind != Update::Accumulate || update.factor != 1 ||
        passing(update.term)->kind != Term::Constant)
      continue;
    update.kind = Update::Step;
    update.factor = passing(std::exchange(update.term, nullptr))->getSigned();
  }
}

/// Whether the entry can make `assumption` hold in all trips of a run.
static bool canHold(Assumption assumption, const CommonPath &path,
                    Steps &steps) {
  if (steps.getBound(assumption))
    return true;
  CommonPath still = path;
  for (Update &update : still.updates)
    if (update.kind == Update::Overwrite)
      update = {Update::Step, 0};
  Steps firstTrip = still.getSteps();
  return firstTrip.isFixed(assumption.condition) &&
         firstTrip.isPredictable(assumption.condition);
}

std::optional<RunSummary> RunSummary::of(Terms &terms, const Trip &trip,
                                         const CommonPath &path,
                                         ArrayRef<Assumption> assumptions) {
  Steps steps = path.getSteps();
  RunSummary blank;
  for (Assumption assumption : assumptions)
    if (canHold(assumption, path, steps))
      blank.assumptions.push_back(assumption);
  Assuming assuming(terms, blank.assumptions);
  std::optional<Streams> streams =
      Streams::find(terms, trip, path, steps, assuming);
  if (!streams)
    return std::nullopt;
  llvm::append_range(blank.guards, streams->guards);
  blank.run.carriers = trip.carriers;
  blank.run.cursor = path.start.cursor;
  blank.run.backward = streams->backward;
  blank.run.unrolled = streams->elements.size();
  blank.run.stride = streams->stride;
  for (const Update &update : path.updates) {
    bool isPlainStep = update.kind == Update::Step && !update.restarts;
    // An append reads its elements after the run, and so after any stores.
    if ((blank.run.unrolled > 1 && (!isPlainStep || !path.stores.empty())) ||
        (blank.run.stride > 1 &&
         ((!isPlainStep && update.kind != Update::Overwrite) ||
          !path.stores.empty())) ||
        (update.kind == Update::Append && !path.stores.empty()) ||
        (blank.run.backward &&
         (update.restarts || update.kind == Update::Append ||
          (update.kind == Update::Accumulate && update.factor != 1))))
      return std::nullopt;
  }

  // Each further read makes a scan dearer, so it must double the breadth, or
  // halve what is left out if that is much.
  auto isFarBroader = [](double more, double fewer) {
    return more > 2 * fewer || (fewer < 0.8 && 1 - more < (1 - fewer) / 2);
  };
  TermRef first = streams->elements[0];
  SmallVector<TermRef> reads = llvm::to_vector(streams->elements);
  std::optional<RunSummary> best;
  auto consider = [&] {
    RunSummary summary = blank;
    if (Summarizer(terms, trip, path, *streams, summary, reads).summarize() &&
        (!best || isFarBroader(getBreadth(summary.run.bytes),
                               getBreadth(best->run.bytes))))
      best = summary;
  };
  consider();
  for (const Run::Lookup &lookup : streams->lookups)
    reads.push_back(lookup.read);
  for (Run::Stream other : streams->others)
    reads.push_back(other.read);
  if (reads.size() > streams->elements.size())
    consider();
  if (!best)
    return std::nullopt;

  Run &run = best->run;
  TermRef when = streams->readWhen.lookup(first);
  run.streams.push_back(
      {first, !steps.isFixed(when) || !steps.isPredictable(when)});
  simplifySums(terms, run);
  visitTerms(run.getComputedTerms(), [&](TermRef term) {
    for (Run::Stream other : streams->others)
      if (other.read == term)
        run.streams.push_back(other);
    for (const Run::Lookup &lookup : streams->lookups)
      if (lookup.read == term)
        run.lookups.push_back(lookup);
    return true;
  });
  return best;
}
