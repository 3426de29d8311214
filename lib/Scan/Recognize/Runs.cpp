//===- Runs.cpp - Runs of trips that a scan can do at once ----------------===//
// Given the common path, this assumes each bound and each fixed condition on
// it, which leaves a test on elements. What a scan cannot compute is taken to
// fail that test: a scan that stops early is still right, as the loop goes on
// from there. Assumptions that turn out to make no difference are then dropped.
//===----------------------------------------------------------------------===//

#include "joinir/Scan/Recognize/Runs.h"

#include "CommonPath.h"
#include "RunSummary.h"
#include "Shadows.h"
#include "joinir/Analysis/ReadingAhead.h"
#include "joinir/Analysis/Symbolic/Recurrence.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "joinir-form-scans"

using namespace mlir;
using namespace mlir::joinir;

/// More than this many of either, and the rest count as failing the test.
static constexpr unsigned maxGuards = 8, maxBounds = 8;
static constexpr unsigned maxAttempts = 4, maxStates = 4;

SmallVector<TermRef> Run::getComputedTerms() const {
  SmallVector<TermRef> computed = {test};
  for (const Update &update : updates)
    if (update.term && update.kind != Update::Append)
      computed.push_back(update.term);
  for (TermRef stored : {store.value, fixedStore.value})
    if (stored)
      computed.push_back(stored);
  return computed;
}

void Run::print(raw_ostream &os) const {
  os << "run while " << *test << (backward ? ", backward\n" : "\n");
  for (TermRef guard : guards)
    os << "  guard " << *guard << "\n";
  for (const Bound &bound : bounds)
    os << "  bound " << *bound.moving << " " << stringifyEnum(bound.predicate)
       << " " << *bound.limit << "\n";
  static constexpr std::array kinds = {"steps", "accumulates", "appends",
                                       "becomes"};
  for (auto [index, update] : llvm::enumerate(updates)) {
    os << "  c" << index << " " << kinds[update.kind];
    if (update.kind <= Update::Accumulate)
      os << " by " << update.factor;
    if (update.term)
      os << " " << *update.term;
    os << "\n";
  }
  os << (isWholeLoop ? "  is the whole loop\n"
         : endsLoop  ? "  ends the loop\n"
                     : "");
}

namespace {
class RunFinder {
public:
  RunFinder(LoopOp loop, Terms &terms, const Trip &trip, const CommonPath &path,
            const Shadows &shadows)
      : loop(loop), terms(terms), trip(trip), path(path), shadows(shadows),
        steps(path.getSteps()) {}

  std::variant<Run, Missing> find(ArrayRef<Assumption> given);

  /// A guard on a carrier, if runs are also possible where it fails.
  std::optional<Assumption> state;

private:
  Run summarize(ArrayRef<Assumption> given) {
    Assuming assuming(terms, given);
    return summarizeRun(terms, trip, path, steps, assuming);
  }
  void chooseAssumptions(ArrayRef<Assumption> given);
  void dropNeedlessAssumptions(const Run &run);
  void addBounds(Run &run);
  void findExit(Run &run);
  std::optional<Trip::Exit> getOnlyExit(Assuming &assuming);
  Missing explainFailure();

  LoopOp loop;
  Terms &terms;
  const Trip &trip;
  const CommonPath &path;
  const Shadows &shadows;
  Steps steps;
  SmallVector<Assumption> assumptions;
  /// Whether a run may end where the loop itself sees no reason to.
  bool mayEndEarly = false;
};
} // namespace

void RunFinder::chooseAssumptions(ArrayRef<Assumption> given) {
  SmallVector<Assumption> guards(given);
  SmallPtrSet<TermRef, 8> leftInTest;
  while (true) {
    Assuming assuming = assumeBounds(terms, steps, guards);
    TermRef condition = assuming(path.condition),
            byte = assuming(path.read)->getByte();
    for (const Run::Update &update : path.updates)
      if (update.term)
        assuming(update.term);
    if (path.stores)
      assuming(trip.store.value);
    auto readConditions = llvm::map_to_vector(
        trip.reads, [&](Trip::Read read) { return assuming(read.condition); });
    assumptions = assuming.assumed;
    assumptions.truncate(
        std::min<size_t>(assumptions.size(), guards.size() + maxBounds));

    TermRef guard = nullptr;
    auto findGuard = [&](TermRef term) {
      if (guard || term->kind == Term::Constant || leftInTest.contains(term))
        return false;
      if (term->isBoolean() && !term->isNot() && steps.isFixed(term) &&
          steps.isPredictable(term))
        guard = term;
      return !guard;
    };
    visitTerms(readConditions, findGuard);
    bool guardsRead = guard;
    visitTerms(condition, findGuard);
    if (!guard || guards.size() + leftInTest.size() == maxGuards)
      return;

    auto getShare = [&](bool truth) {
      return getBreadth(getPossibleBytes(
          terms, Assuming(terms, {{guard, truth}})(condition), byte));
    };
    double ifTrue = getShare(true), ifFalse = getShare(false);
    // A setting from outside the loop can be part of the test, at no risk of
    // guessing it wrong.
    if (ifTrue > 0 && ifFalse > 0 && !guard->carriers && !guardsRead)
      leftInTest.insert(guard);
    else
      guards.push_back({guard, ifTrue >= ifFalse});
    if (ifTrue > 0 && ifFalse > 0 && guard->carriers && !state)
      state = guards.back();
  }
}

void RunFinder::dropNeedlessAssumptions(const Run &run) {
  for (unsigned index = assumptions.size(); index-- > 0;) {
    SmallVector<Assumption> fewer = assumptions;
    fewer.erase(fewer.begin() + index);
    Run other = summarize(fewer);
    if (other.test == run.test && other.streams == run.streams &&
        other.updates == run.updates && other.store == run.store &&
        other.fixedStore == run.fixedStore)
      assumptions = fewer;
  }
}

void RunFinder::addBounds(Run &run) {
  SmallVector<TermRef> used = run.getComputedTerms();
  for (auto [condition, truth] : assumptions) {
    used.push_back(condition);
    if (auto bound = steps.getBound(condition))
      run.bounds.push_back(bound->first);
    else
      run.guards.push_back(truth ? condition : terms.negate(condition));
  }
  llvm::append_range(used, run.store.place);
  llvm::append_range(used, run.fixedStore.place);
  // A run must stop short of what it stores through a pointer.
  mayEndEarly |= path.stores && trip.store.place.size() == 1;
  for (Run::Stream stream : run.streams) {
    used.push_back(stream.read);
    mayEndEarly |= stream.isConditional;
  }

  visitTerms(used, [&](TermRef term) {
    std::optional<Bound> wrap = steps.getWrapBound(terms, term);
    if (!wrap)
      return true;
    // A signed position cannot wrap around without leaving its buffer first.
    bool leavesBuffer =
        term->is(Opcode::CastS) &&
        llvm::any_of(run.streams, [&](Run::Stream stream) {
          return !stream.isConditional && stream.read->operands.back() == term;
        });
    bool isImplied =
        std::abs(wrap->step) == 1 &&
        llvm::any_of(run.bounds, [&](const Bound &bound) {
          return bound.moving == wrap->moving &&
                 arith::invertPredicate(swapOperands(bound.predicate)) ==
                     wrap->predicate;
        });
    if (!leavesBuffer && !isImplied)
      run.bounds.push_back(*wrap);
    return true;
  });
  mayEndEarly |= llvm::any_of(run.bounds, [](const Bound &bound) {
    return bound.isInclusive() || std::abs(bound.step) != 1;
  });

  // A lone test is one that the loop makes first, if no read happens without
  // it.
  run.hoistsTests = assumptions.size() > 1;
  if (assumptions.size() == 1) {
    Assuming failing(terms,
                     {{assumptions[0].condition, !assumptions[0].truth}});
    run.hoistsTests = llvm::any_of(trip.reads, [&](Trip::Read read) {
      return !failing(read.condition)->isFalse();
    });
  }

  for (auto [shadow, value] : shadows) {
    run.guards.push_back(terms.equals(shadow, value));
    run.hoistsTests = mayEndEarly = true;
  }
}

/// The exit that a trip takes if it does not repeat, if that is all it does.
std::optional<Trip::Exit> RunFinder::getOnlyExit(Assuming &assuming) {
  if (!assuming(trip.opaque)->isFalse())
    return std::nullopt;
  std::optional<Trip::Exit> only;
  for (Trip::Exit exit : trip.exits) {
    if (assuming(exit.condition)->isFalse())
      continue;
    for (TermRef &value : exit.values)
      value = assuming(value);
    if (!assuming(terms.both(exit.condition, trip.store.condition))
             ->isFalse() ||
        (only && !only->hasSameEffect(exit)))
      return std::nullopt;
    only = exit;
  }
  return only;
}

void RunFinder::findExit(Run &run) {
  Assuming assuming(terms, assumptions);
  if (assuming(trip.repeats) != run.test)
    return;

  bool isComputable = true, reads = false;
  std::optional<Trip::Exit> exit =
      run.test->isTrue() ? std::nullopt : getOnlyExit(assuming);
  visitTerms(exit ? exit->values : SmallVector<TermRef>(), [&](TermRef term) {
    reads |= term->kind == Term::Read;
    isComputable &= isSafeToCompute(term) ||
                    llvm::is_contained(run.streams, Run::Stream{term, false});
    return true;
  });
  if (exit && isComputable)
    run.exit = exit;

  run.endsLoop = !mayEndEarly && assuming(trip.opaque)->isFalse();
  run.isWholeLoop = run.exit && !reads;
  for (auto [condition, truth] : assumptions) {
    Assuming failing(terms, {{condition, !truth}});
    run.endsLoop &=
        failing(trip.repeats)->isFalse() && failing(trip.opaque)->isFalse();
    std::optional<Trip::Exit> other = getOnlyExit(failing);
    run.isWholeLoop &= other && run.exit && other->hasSameEffect(*run.exit);
  }
  run.isWholeLoop &= run.endsLoop;
}

Missing RunFinder::explainFailure() {
  Assuming assuming(terms, assumptions);
  TermRef read = assuming(path.read);
  Location readLoc = path.read->value.getLoc();
  if (read->kind != Term::Read ||
      !getStreamDirection(steps, read->operands, read->type))
    return {"not-contiguous",
            "a scan needs each trip to read the next element, an integer or a "
            "float, of one buffer",
            readLoc};
  std::optional<Missing> reason;
  visitTerms(assuming(path.condition), [&](TermRef term) {
    if (reason || term->kind == Term::Read)
      return false;
    if (term->is(Opcode::Compare) &&
        llvm::is_contained(term->operands, path.cursor))
      reason = {"bound-changes",
                "the cursor's bound changes in the loop, or is read there; "
                "compute it once before the loop",
                loop.getLoc()};
    else if (term->kind == Term::Unknown)
      reason = {"test-not-elementwise",
                "the loop's test depends on memory other than the elements "
                "that it steps over",
                term->value.getLoc()};
    return true;
  });
  if (path.stores)
    return reason.value_or(
        Missing{"side-effect",
                "each trip stores to memory, and a scan can store only a "
                "function of its element, to the next element of a buffer",
                loop.getLoc()});
  return reason.value_or(
      Missing{"test-not-elementwise",
              "whether the loop goes on depends on more than the elements at "
              "the cursor and values that the loop leaves alone",
              readLoc});
}

std::variant<Run, Missing> RunFinder::find(ArrayRef<Assumption> given) {
  chooseAssumptions(given);
  Run run = summarize(assumptions);
  if (run.test->isFalse())
    return explainFailure();
  for (Run::Stream stream : run.streams)
    if (auto missing = checkReadingAhead(stream.read->operands[0]->type, loop))
      return *missing;
  dropNeedlessAssumptions(run);
  addBounds(run);
  findExit(run);

  if (run.test->isTrue() &&
      llvm::none_of(run.updates, [](const Run::Update &update) {
        return update.kind == Run::Update::Accumulate ||
               update.kind == Run::Update::Append;
      }))
    return Missing{"nothing-to-scan",
                   "the loop neither tests its elements nor sums them up, so "
                   "it is left to LLVM",
                   loop.getLoc()};
  run.handled = path.steppingBytes & ~run.bytes;
  return run;
}

/// The runs of the first state that has any, and of the states after it.
static FoundRuns findInEachState(LoopOp loop, Terms &terms, const Trip &trip,
                                 const CommonPath &path,
                                 const Shadows &shadows) {
  Runs runs;
  std::optional<Missing> reason;
  SmallVector<Assumption> otherStates;
  while (otherStates.size() < maxStates) {
    RunFinder finder(loop, terms, trip, path, shadows);
    std::variant<Run, Missing> found = finder.find(otherStates);
    auto *run = std::get_if<Run>(&found);
    // The state may turn out to matter only off the common path.
    if (run && llvm::none_of(runs, [&](const Run &other) {
          return other.guards == run->guards && other.test == run->test;
        }))
      runs.push_back(*run);
    else if (!run && !reason)
      reason = std::get<Missing>(found);
    if (!finder.state)
      break;
    otherStates.push_back({finder.state->condition, !finder.state->truth});
  }
  // Such a run changes the loop around it, which the others were found in.
  if (llvm::any_of(runs, [](const Run &run) { return run.endsLoop; }))
    runs.truncate(1);
  return runs.empty() ? FoundRuns(*reason) : runs;
}

static Missing explainOpaque(LoopOp loop, Operation *op) {
  if (!op)
    return {"never-repeats", "the loop never starts a second trip",
            loop.getLoc()};
  if (op->getNumRegions())
    return {"inner-loop", "each trip runs an inner loop or region",
            op->getLoc()};
  return {"side-effect",
          ("each trip runs '" + op->getName().getStringRef() +
           "', which may have a side effect; a scan needs a common path "
           "without one")
              .str(),
          op->getLoc()};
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

  Shadows shadows = findShadows(terms, *trip);
  if (!shadows.empty())
    trip = Trip::run(loop, terms, scope, shadows);
  LLVM_DEBUG(trip->print(llvm::dbgs()));

  // A cursor is any carrier that steps on some path, and that a read follows.
  std::optional<Missing> reason;
  unsigned attempts = 0;
  uint64_t tried = 0;
  for (const Trip::Read &read : trip->reads) {
    for (TermRef cursor : trip->carriers) {
      if (!(read.element->carriers & cursor->carriers & ~tried) ||
          !(cursor->getWidth() > 1 || isa<LLVM::LLVMPointerType>(cursor->type)))
        continue;
      tried |= cursor->carriers;
      Recurrence recurrence =
          Recurrence::of(terms, trip->next[cursor->number], cursor);
      for (int64_t step : getConstantChoices(recurrence.rest)) {
        if (step == 0 ||
            terms.both(trip->repeats, recurrence.stepsBy(terms, step))
                ->isFalse() ||
            ++attempts > maxAttempts)
          continue;
        auto path =
            CommonPath::choose(terms, *trip, read.element, cursor, step);
        auto *chosen = std::get_if<CommonPath>(&path);
        auto result =
            chosen ? findInEachState(loop, terms, *trip, *chosen, shadows)
                   : std::get<Missing>(path);
        if (std::holds_alternative<Runs>(result))
          return result;
        if (!reason)
          reason = std::get<Missing>(result);
      }
    }
  }

  if (reason)
    return *reason;
  if (trip->repeats->isFalse())
    return explainOpaque(loop, trip->firstOpaqueOp);
  if (tried)
    return Missing{"step-not-constant",
                   "on no path does the position that the loop reads move by a "
                   "constant step",
                   loop.getLoc()};
  if (trip->firstOpaqueOp)
    return explainOpaque(loop, trip->firstOpaqueOp);
  return Missing{"no-element-read",
                 "the loop does not step through the elements of a buffer",
                 loop.getLoc()};
}
