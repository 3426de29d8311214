//===- Runs.cpp - Runs of trips that a scan can do at once ----------------===//
// For each cursor in turn, this chooses a common path (CommonPath.cpp), keeps
// what a scan can compute of it (RunSummary.cpp), and works out what must be
// checked first (Entry.cpp). Assumptions that make no difference are dropped.
//===----------------------------------------------------------------------===//

#include "joinir/Scan/Recognize/Runs.h"

#include "Blame.h"
#include "Breadth.h"
#include "Entry.h"
#include "Sites.h"
#include "joinir/Analysis/ReadingAhead.h"
#include "joinir/Analysis/Symbolic/Recurrence.h"
#include "joinir/Analysis/Symbolic/TablePieces.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "joinir-form-scans"

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned maxAttempts = 4, maxStates = 4, maxRuns = 8,
                          maxMachineStates = 12;

namespace {
/// Makes a run of a common path.
class RunFinder {
public:
  RunFinder(LoopOp loop, Terms &terms, const Trip &trip, const CommonPath &path)
      : loop(loop), terms(terms), trip(trip), path(path),
        assumptions(path.assumptions) {}

  /// `earlier` are the runs of the same loop that were found before.
  std::variant<Run, Missing> find(ArrayRef<Run> earlier);

  /// The state of the carriers and settings for which the run was sought, as
  /// far as the cursor also steps in others.
  TermRef getState(TermRef among, TermRef given);

private:
  struct Found : RunSummary {
    /// As `scheduleEntry` says.
    bool isExact;
  };
  std::optional<Found> summarize(ArrayRef<Assumption> given);
  void dropNeedlessAssumptions(Found &found);
  bool hoistsTests(const Found &found);
  void findExit(Found &found);
  std::optional<Trip::Exit> getOnlyExit(Assuming &assuming);

  LoopOp loop;
  Terms &terms;
  const Trip &trip;
  const CommonPath &path;
  SmallVector<Assumption> assumptions;
};
} // namespace

std::optional<RunFinder::Found>
RunFinder::summarize(ArrayRef<Assumption> given) {
  std::optional<RunSummary> summary = RunSummary::of(terms, trip, path, given);
  std::optional<bool> isExact =
      summary ? scheduleEntry(terms, trip, path, *summary) : std::nullopt;
  return isExact ? std::optional(Found{*summary, *isExact}) : std::nullopt;
}

void RunFinder::dropNeedlessAssumptions(Found &found) {
  for (unsigned index = found.assumptions.size(); index-- > 0;) {
    SmallVector<Assumption> fewer = found.assumptions;
    fewer.erase(fewer.begin() + index);
    std::optional<Found> other = summarize(fewer);
    // A bound that most trips can do without may just as well never hold.
    auto isNearlyAsBroad = [&] {
      TermRef byte = found.run.streams[0].read->getByte();
      return !found.run.lookups.empty() &&
             other->run.bytes == found.run.bytes &&
             path.getSteps().getBound(found.assumptions[index]) &&
             getBreadth(other->run.test, byte) >=
                 0.75 * getBreadth(found.run.test, byte);
    };
    if (other && other->run.entry.size() < found.run.entry.size() &&
        (other->run.test == found.run.test || isNearlyAsBroad()) &&
        other->run.streams == found.run.streams &&
        other->run.updates == found.run.updates &&
        other->run.stores == found.run.stores)
      found = *other;
  }
}

/// A lone test is one that the loop makes first, if no access happens without
/// it.
bool RunFinder::hoistsTests(const Found &found) {
  if (found.assumptions.size() != 1 || !found.isExact)
    return !found.run.entry.empty();
  auto [condition, truth] = found.assumptions[0];
  Assuming failing(terms, {{condition, !truth}});
  return llvm::any_of(trip.accesses, [&](const Trip::Access &access) {
    return !failing(access.condition)->isFalse();
  });
}

/// The exit that a trip takes if it does not repeat, if that is all it does.
std::optional<Trip::Exit> RunFinder::getOnlyExit(Assuming &assuming) {
  if (!assuming(trip.opaque)->isFalse())
    return std::nullopt;
  TermRef stores = whenAccessing(
      terms, trip, [](const Trip::Access &access) { return access.stored; });
  std::optional<Trip::Exit> only;
  for (Trip::Exit exit : trip.exits) {
    if (assuming(exit.condition)->isFalse())
      continue;
    for (TermRef &value : exit.values)
      value = assuming(value);
    if (!assuming(terms.both(exit.condition, stores))->isFalse() ||
        (only && !only->hasSameEffect(exit)))
      return std::nullopt;
    only = exit;
  }
  return only;
}

void RunFinder::findExit(Found &found) {
  Run &run = found.run;
  Assuming assuming(terms, found.assumptions);
  if (assuming(trip.repeats) != run.test || !run.isOneScan() ||
      !run.writtenCells.empty() || run.unrolled != 1 ||
      !trip.repeatsInside->isFalse() || trip.cut)
    return;

  bool isComputable = true, isIrregular = false, reads = false;
  std::optional<Trip::Exit> exit =
      run.test->isTrue() ? std::nullopt : getOnlyExit(assuming);
  visitTerms(exit ? exit->values : SmallVector<TermRef>(), [&](TermRef term) {
    reads |= term->kind == Term::Read;
    // The loop's own code looks such a value up faster than arithmetic gives
    // it.
    if (term->kind == Term::Table && !term->isBoolean()) {
      std::optional<TablePieces> fit = TablePieces::fit(term, ~ByteSet());
      isIrregular |= !fit || fit->pieces.size() > 2;
    }
    isComputable &= (isSafeToCompute(term) &&
                     !(term->kind == Term::Carrier && trip.isCell(term))) ||
                    llvm::is_contained(run.streams, Run::Stream{term, false});
    return true;
  });
  if (isIrregular)
    return;
  if (exit && isComputable)
    run.exit = exit;

  // The run ends where the test or an assumption fails. If no such trip
  // repeats, or meets an op that might make it, the loop never goes on after a
  // run.
  run.endsLoop = found.isExact && assuming(trip.opaque)->isFalse();
  run.isWholeLoop = run.exit && !reads;
  for (auto [condition, truth] : found.assumptions) {
    Assuming failing(terms, {{condition, !truth}});
    run.endsLoop &=
        failing(trip.repeats)->isFalse() && failing(trip.opaque)->isFalse();
    std::optional<Trip::Exit> other = getOnlyExit(failing);
    run.isWholeLoop &= other && run.exit && other->hasSameEffect(*run.exit);
  }
  run.isWholeLoop &= run.endsLoop;
  // A narrow run is often empty. Before a body that stays, the scan would then
  // only test the element twice.
  if (!run.isWholeLoop && run.streams[0].read->operands.size() == 1 &&
      getBreadth(run.bytes) < 0.25)
    std::tie(run.exit, run.endsLoop) = std::pair(std::nullopt, false);
}

/// Whether LLVM's own vectoriser and idioms can do all that `run` does.
static bool hasNothingToScan(const Run &run, const Trip &trip) {
  auto computes = [](const Run::Update &update) {
    return update.kind == Run::Update::Accumulate ||
           update.kind == Run::Update::Append || update.restarts;
  };
  bool isPlainCopy = run.lookups.empty() && run.writtenCells.empty() &&
                     trip.opaque->isFalse() &&
                     llvm::none_of(run.entry, [](const Run::EntryStep &step) {
                       return std::holds_alternative<Run::Cell>(step);
                     });
  return run.test->isTrue() && llvm::none_of(run.updates, computes) &&
         (run.stores.empty() || isPlainCopy);
}

std::variant<Run, Missing> RunFinder::find(ArrayRef<Run> earlier) {
  std::optional<Found> found = summarize(assumptions);
  ArrayRef<TermRef> place = path.start.read->operands;
  if (auto missing = checkReadingAhead(place[0]->type, loop))
    return *missing;
  if (!found)
    return blamePath(terms, trip, path, loop);
  dropNeedlessAssumptions(*found);
  assumptions = found->assumptions;
  for (TermRef guard : found->guards)
    assumptions.push_back(
        {guard->isNot() ? guard->operands[0] : guard, !guard->isNot()});

  Run &run = found->run;
  for (Run::Stream stream : run.streams)
    if (auto missing = checkReadingAhead(stream.read->operands[0]->type, loop))
      return *missing;
  Assuming assuming(terms, found->assumptions);
  if (!trip.repeatsInside->isFalse() &&
      !getBreadth(
          terms.both(run.test, terms.negate(assuming(trip.repeatsInside))),
          run.streams[0].read->getByte()))
    return Missing{"inner-loop", "each trip runs an inner loop or region",
                   loop.getLoc()};
  if (hasNothingToScan(run, trip))
    return Missing{"nothing-to-scan",
                   "the loop neither tests its elements nor sums them up, so "
                   "it is left to LLVM",
                   loop.getLoc()};
  run.hoistsTests = hoistsTests(*found);
  run.cut = trip.cut;
  run.frozenCarriers = trip.frozenCarriers;
  findExit(*found);
  run.handled = ~run.bytes & getPossibleBytes(terms, assuming(path.stepping),
                                              run.streams[0].read->getByte());
  if (run.isOptional()) {
    Assuming onPath =
        followPath(terms, assumptions, path.condition, path.start.read);
    run.site =
        chooseSite(loop, terms, trip, run, path.start.read, onPath, earlier);
  }
  for (const Run::Lookup &lookup : run.lookups)
    run.handledEntries =
        std::max(run.handledEntries,
                 (~getPossibleBytes(terms, run.test, lookup.read) &
                  getPossibleBytes(terms, assuming(path.stepping), lookup.read))
                     .size());
  return run;
}

TermRef RunFinder::getState(TermRef among, TermRef given) {
  Steps steps = path.getSteps();
  Assuming assuming(terms);
  if (given)
    assuming.require(given);
  TermRef state = terms.boolean(true), byte = path.start.read->getByte(),
          stepping = asDecisionTree(
              terms, assuming(terms.both(path.stepping, among)), byte);
  for (auto [test, truth] : assumptions)
    if (test != given && steps.isFixed(test) &&
        getBreadth(stepping, byte, {{test, !truth}}) >
            getBreadth(stepping, byte, {{test, truth}}) / 10)
      state = terms.both(state, Assumption{test, truth}.asTerm(terms));
  return state;
}

/// For a machine that switches on a carrier: that the carrier has each of the
/// values in which trips may leave it, the broadest first. `read` is the
/// element.
static SmallVector<TermRef> listStates(Terms &terms, const Trip &trip,
                                       TermRef read) {
  SmallVector<TermRef> tests = getTests(trip.repeats);
  SmallVector<std::pair<double, TermRef>> states;
  for (auto [carrier, next] : llvm::zip(trip.carriers, trip.next)) {
    size_t numCases = llvm::count_if(tests, [carrier = carrier](TermRef test) {
      return test->is(Opcode::Compare) && test->operands[0] == carrier &&
             test->integer.predicate == arith::CmpIPredicate::eq &&
             test->operands[1]->kind == Term::Constant;
    });
    // A machine may go back to a state that it has saved in another carrier.
    auto isState = [&](TermRef choice) {
      return terms.boolean(llvm::is_contained(
          {Term::Carrier, Term::Constant, Term::Table}, choice->kind));
    };
    if (numCases < 2 || numCases < states.size() || carrier->isBoolean() ||
        !whereChoice(terms, next, isState)->isTrue())
      continue;
    // With a value for most bytes, it is only the last byte that was read.
    constexpr unsigned mostBytes = 128;
    SmallVector<int64_t> values = getConstantChoices(next, mostBytes);
    if (values.size() < 2 || values.size() == mostBytes)
      continue;
    states.clear();
    for (int64_t value : values) {
      TermRef state = terms.equals(carrier, value);
      Assuming assuming(terms);
      assuming.require(state);
      TermRef stays = whereChoice(terms, assuming(next), [&](TermRef choice) {
        return terms.equals(choice, value);
      });
      TermRef byte = assuming(read)->getByte();
      stays = asDecisionTree(terms, terms.both(assuming(trip.repeats), stays),
                             byte);
      states.emplace_back(-getBreadth(stays, byte), state);
    }
  }
  llvm::sort(states, [](auto a, auto b) {
    return std::pair(a.first, a.second->operands[1]->number) <
           std::pair(b.first, b.second->operands[1]->number);
  });
  llvm::erase_if(states, [](auto state) { return state.first == 0; });
  states.truncate(std::min<size_t>(states.size(), maxMachineStates));
  return llvm::to_vector(llvm::make_second_range(states));
}

/// The runs of the broadest few states that have any.
static FoundRuns findInEachState(LoopOp loop, Terms &terms, const Trip &trip,
                                 CommonPath::Start start) {
  Runs runs;
  std::optional<Missing> reason;
  auto search = [&](TermRef state, TermRef among) {
    LLVM_DEBUG(if (state) llvm::dbgs() << "in state " << *state << "\n");
    auto path = CommonPath::choose(terms, trip, start, among, state);
    if (auto *missing = std::get_if<Missing>(&path)) {
      LLVM_DEBUG(llvm::dbgs() << "no path: " << missing->tag << "\n");
      reason = reason.value_or(*missing);
      return terms.boolean(false);
    }
    RunFinder finder(loop, terms, trip, std::get<CommonPath>(path));
    std::variant<Run, Missing> found = finder.find(runs);
    auto *run = std::get_if<Run>(&found);
    // A second state with the very same trips is seldom worth their code again.
    if (run && llvm::none_of(runs, [&](const Run &other) {
          return other.test == run->test && other.updates == run->updates;
        }))
      runs.push_back(*run);
    else if (!run)
      reason = reason.value_or(std::get<Missing>(found));
    return !run && state
               ? terms.boolean(false)
               : terms.both(among, terms.negate(finder.getState(among, state)));
  };
  auto searchOften = [&](TermRef state, unsigned times) {
    TermRef among = terms.boolean(true);
    for (unsigned count = 0; count < times && !among->isFalse(); ++count)
      among = search(state, among);
  };
  SmallVector<TermRef> states = listStates(terms, trip, start.read);
  for (TermRef state : states)
    searchOften(state, 2);
  if (states.empty())
    searchOften(nullptr, maxStates);
  while (runs.size() > maxRuns)
    runs.erase(llvm::min_element(runs, [](const Run &a, const Run &b) {
      return getBreadth(a.bytes) < getBreadth(b.bytes);
    }));
  // Such a run changes the loop around it, which the others were found in.
  if (llvm::any_of(runs, [](const Run &run) { return run.endsLoop; }))
    runs.truncate(1);
  return runs.empty() ? FoundRuns(*reason) : runs;
}

/// The constants by which `cursor` may step, the broadest first. The smallest
/// is always among them, and any other if it is not far narrower than the
/// first.
static SmallVector<int64_t> listSteps(Terms &terms, const Trip &trip,
                                      TermRef cursor, TermRef read) {
  constexpr unsigned maxSteps = 17;
  if (cursor->getWidth() <= 1 && !isa<LLVM::LLVMPointerType>(cursor->type))
    return {};
  Recurrence recurrence =
      Recurrence::of(terms, trip.next[cursor->number], cursor);
  SmallVector<std::pair<double, int64_t>> steps;
  for (int64_t step : getConstantChoices(recurrence.rest, maxSteps))
    if (TermRef when = recurrence.stepsBy(terms, step);
        step != 0 && !terms.both(trip.repeats, when)->isFalse())
      steps.emplace_back(
          getBreadth(terms.both(when, trip.repeats), read->getByte()), step);
  int64_t smallest = steps.empty() ? 0 : steps[0].second;
  SmallVector<int64_t> broadest;
  for (double most = 0; !steps.empty();) {
    auto *next = llvm::max_element(steps, llvm::less_first());
    most = std::max(most, next->first);
    if (next->first >= most / 8 || next->second == smallest)
      broadest.push_back(next->second);
    steps.erase(next);
  }
  return broadest;
}

/// A cursor is any carrier that steps on some path, and that a read follows,
/// perhaps by way of a carrier that is set from it.
static SmallVector<CommonPath::Start> listStarts(Terms &terms,
                                                 const Trip &trip) {
  SmallVector<CommonPath::Start> starts;
  // Of the reads that follow one cursor, the element is one that decides
  // whether the loop goes on, and that most trips make.
  SmallPtrSet<TermRef, 8> tested;
  visitTerms(trip.repeats, [&](TermRef term) {
    if (term->kind == Term::Read)
      tested.insert(term);
    return true;
  });
  SmallVector<std::pair<double, const Trip::Access *>> reads;
  for (const Trip::Access &access : trip.accesses)
    if (!access.stored && !access.cell)
      reads.emplace_back(-getBreadth(access.condition, nullptr) -
                             tested.contains(access.location),
                         &access);
  llvm::sort(reads);

  uint64_t tried = 0;
  for (const Trip::Access &access :
       llvm::make_pointee_range(llvm::make_second_range(reads))) {
    // An entry of a table is found by an element.
    if (llvm::any_of(access.location->operands, [](TermRef part) {
          return part->getByte() ||
                 (part->is(Opcode::Add) && part->operands[1]->getByte());
        }))
      continue;
    auto addStarts = [&](uint64_t followed) {
      size_t before = starts.size();
      for (TermRef cursor : trip.carriers)
        if (followed & cursor->carriers & ~tried) {
          tried |= cursor->carriers;
          for (int64_t step : listSteps(terms, trip, cursor, access.location))
            starts.push_back({access.location, cursor, step});
        }
      return starts.size() != before;
    };
    uint64_t own = access.location->carriers, sources = 0;
    for (auto [carrier, next] : llvm::zip(trip.carriers, trip.next))
      sources |= own & carrier->carriers ? next->carriers : 0;
    if (own & ~tried && !addStarts(own))
      addStarts(sources);
  }
  starts.truncate(std::min<size_t>(starts.size(), maxAttempts));
  return starts;
}

FoundRuns mlir::joinir::findRuns(LoopOp loop, Terms &terms, Operation *scope) {
  if (std::optional<Missing> request = checkRequests(loop))
    return *request;
  if (getIndexWidth(loop).value_or(64) != 64)
    return Missing{"target", "a scan needs an index of 64 bits", loop.getLoc()};
  std::optional<Trip> trip = Trip::run(loop, terms, scope);
  if (!trip)
    return Missing{"too-large",
                   "the loop has more than " +
                       std::to_string(Terms::maxCarriers) + " carriers",
                   loop.getLoc()};

  std::optional<Missing> reason;
  auto search = [&](const Trip &each) -> std::optional<Runs> {
    LLVM_DEBUG(each.print(llvm::dbgs()));
    for (CommonPath::Start start : listStarts(terms, each)) {
      FoundRuns found = findInEachState(loop, terms, each, start);
      if (auto *runs = std::get_if<Runs>(&found))
        return *runs;
      reason = reason.value_or(std::get<Missing>(found));
    }
    return std::nullopt;
  };
  std::optional<Runs> runs;
  if (Operation *cut = findCut(loop, terms, *trip))
    if (std::optional<Trip> shifted = Trip::run(loop, terms, scope, cut))
      runs = search(*shifted);
  if (!runs) {
    reason.reset();
    runs = search(*trip);
  }
  if (!runs && terms.isExhausted())
    return blameEffort(loop.getLoc());
  return runs ? FoundRuns(*runs) : blameLoop(*trip, loop, reason);
}
