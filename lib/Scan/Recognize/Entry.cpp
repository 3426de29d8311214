//===- Entry.cpp - What must hold before a run ----------------------------===//
// A run takes for granted that its assumptions hold, and that its stores change
// nothing else that it touches. The entry checks both at run time, and skips
// the scan if they fail. It follows the order of the first trip, because a cell
// may be unreadable until a test before it has passed, and because a store may
// hit a pointer that the trip goes on to follow.
//===----------------------------------------------------------------------===//

#include "Entry.h"
#include "joinir/Analysis/Symbolic/DecisionTrees.h"

#include "Extents.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// An access of the first trip that the entry, or the scan, makes too.
struct Load {
  unsigned order;
  /// A cell, or a stream's read.
  TermRef term;
  TermRef location, when;
};

class Scheduler {
public:
  Scheduler(Terms &terms, const Trip &trip, const CommonPath &path,
            RunSummary &summary)
      : terms(terms), trip(trip), path(path), summary(summary),
        run(summary.run), steps(path.getSteps()),
        assuming(terms, summary.assumptions), pending(summary.assumptions),
        extents(terms, run) {}

  std::optional<bool> schedule();

private:
  SmallVector<TermRef> getUsedTerms() const;
  /// The accesses that `matches`, and that the assumptions allow.
  SmallVector<unsigned>
  findAccesses(function_ref<bool(const Trip::Access &)> matches);
  void collectLoad(TermRef term, TermRef location, ArrayRef<unsigned> orders);
  bool collectCells();
  bool collectElements();
  void addGuard(TermRef condition);
  void addReadyAssumptions();
  bool addLoad(const Load &load);
  void addWrapBounds();
  bool isKnown(TermRef term) const;
  bool hasAddress(TermRef location) const {
    return llvm::all_of(location->operands,
                        [&](TermRef part) { return isKnown(part); });
  }

  Terms &terms;
  const Trip &trip;
  const CommonPath &path;
  RunSummary &summary;
  Run &run;
  Steps steps;
  Assuming assuming;
  /// Made when it is first needed, since that is seldom.
  std::optional<Assuming> onPath;
  SmallVector<Assumption> pending;
  Extents extents;
  SmallVector<Load> loads;
  SmallVector<Touch> touches;
  /// Checks for overlap that are due, and not yet in the entry.
  SmallVector<Run::EntryStep> checks;
  /// What the entry has loaded and checked so far.
  SmallPtrSet<TermRef, 8> loaded;
  SmallVector<Assumption> assumed;
  SmallVector<TermRef> guards;
  bool isExact = true;
};
} // namespace

SmallVector<TermRef> Scheduler::getUsedTerms() const {
  SmallVector<TermRef> used = run.getComputedTerms();
  llvm::append_range(used, summary.guards);
  for (Assumption assumption : summary.assumptions)
    used.push_back(assumption.condition);
  for (Run::Stream stream : run.streams)
    used.push_back(stream.read);
  for (const Run::Store &store : run.stores)
    used.push_back(store.location);
  for (const Run::Cell &cell : run.writtenCells) {
    used.push_back(cell.location);
    if (run.updates[cell.carrier->number].kind != Run::Update::Overwrite)
      used.push_back(cell.carrier);
  }
  return used;
}

SmallVector<unsigned>
Scheduler::findAccesses(function_ref<bool(const Trip::Access &)> matches) {
  SmallVector<unsigned> found;
  for (auto [order, access] : llvm::enumerate(trip.accesses))
    if (matches(access) && !assuming(access.condition)->isFalse())
      found.push_back(order);
  return found;
}

/// Where only a later one of the accesses at `orders` is sure to be made, the
/// load waits for the stores before that one.
void Scheduler::collectLoad(TermRef term, TermRef location,
                            ArrayRef<unsigned> orders) {
  Load load = {orders[0], term, location, terms.boolean(false)};
  for (unsigned order : orders) {
    TermRef when = terms.either(load.when, path.sureAccesses[order]);
    if (assuming(when) != assuming(load.when) &&
        llvm::any_of(llvm::seq(load.order, order), [&](unsigned between) {
          return trip.accesses[between].stored &&
                 path.makesStore(trip.accesses[between]);
        })) {
      // If all common trips have made the load by now, it need not wait.
      if (!onPath)
        onPath.emplace(followPath(terms, summary.assumptions, path.condition,
                                  path.start.read));
      if ((*onPath)(load.when)->isTrue())
        break;
      load.order = order;
    }
    load.when = when;
  }
  loads.push_back(load);
}

bool Scheduler::collectCells() {
  uint64_t needed = 0, written = 0;
  for (TermRef term : getUsedTerms())
    needed |= term->carriers;
  for (const Run::Cell &cell : run.writtenCells)
    written |= cell.carrier->carriers;
  // The address of a cell is made of earlier cells.
  for (TermRef cell :
       llvm::reverse(ArrayRef(trip.carriers).take_back(trip.cells.size()))) {
    if (!((needed | written) & cell->carriers))
      continue;
    TermRef location = assuming(trip.getAccess(cell).location);
    auto isOwn = [&](const Trip::Access &access) {
      return access.cell == cell;
    };
    SmallVector<unsigned> orders = findAccesses(isOwn);
    if (orders.empty() || location->kind != Term::Read ||
        !llvm::all_of(location->operands, [&](TermRef part) {
          return steps.isFixed(part) && steps.isPredictable(part);
        }))
      return false;
    needed |= location->carriers;
    if (needed & cell->carriers)
      collectLoad(cell, location, orders);
    touches.push_back({location, /*moves=*/false,
                       bool(written & cell->carriers), orders.front(),
                       orders.back()});
  }
  return true;
}

bool Scheduler::collectElements() {
  auto reading = [&](TermRef read) {
    return [this, read](const Trip::Access &access) {
      return !access.stored && !access.cell &&
             assuming(access.location) == read;
    };
  };
  for (Run::Stream stream : run.streams) {
    SmallVector<unsigned> orders = findAccesses(reading(stream.read));
    if (!stream.isConditional)
      collectLoad(stream.read, stream.read, orders);
    // An extent starts at its lowest element, which such a trip reads last.
    if (run.backward && run.unrolled > 1 && !run.writtenCells.empty())
      return false;
    touches.push_back({stream.read, /*moves=*/true, /*isWritten=*/false,
                       orders.front(), orders.back(), run.unrolled});
  }
  for (const Run::Lookup &lookup : run.lookups) {
    SmallVector<unsigned> orders = findAccesses(reading(lookup.read));
    SmallVector<uint8_t> bytes = lookup.bytes.members();
    TermRef start = terms.offset(lookup.offset, bytes.front());
    if (lookup.read->operands.size() == 1)
      start = terms.cast(start, IntegerType::get(start->type.getContext(), 64));
    TermRef location =
        lookup.read->operands.size() == 2
            ? terms.rebuild(lookup.read, {lookup.table, start})
            : terms.rebuild(lookup.read,
                            terms.binary(Opcode::Add, lookup.table, start));
    if (location->kind != Term::Read)
      return false;
    touches.push_back({location, /*moves=*/false, /*isWritten=*/false,
                       orders.front(), orders.back(),
                       unsigned(bytes.back() - bytes.front() + 1)});
  }
  for (auto [store, site] : llvm::zip(run.stores, summary.storeSites)) {
    unsigned order = site - trip.accesses.data();
    touches.push_back(
        {store.location, /*moves=*/true, /*isWritten=*/true, order, order});
  }
  return true;
}

/// Whether the entry can compute `term` by now.
bool Scheduler::isKnown(TermRef term) const {
  bool known = true;
  visitTerms(term, [&](TermRef part) {
    if (loaded.contains(part))
      return false;
    known &= isSafeToCompute(part) &&
             !(part->kind == Term::Carrier && trip.isCell(part));
    return known;
  });
  return known;
}

void Scheduler::addGuard(TermRef condition) {
  Assuming soFar(terms, assumed);
  for (TermRef guard : guards)
    soFar.require(guard);
  if (llvm::is_contained(guards, condition) || soFar(condition)->isTrue())
    return;
  guards.push_back(condition);
  run.entry.push_back(Run::Guard{condition});
  isExact = false;
}

void Scheduler::addReadyAssumptions() {
  llvm::erase_if(pending, [&](Assumption assumption) {
    if (!isKnown(assumption.condition))
      return false;
    assumed.push_back(assumption);
    std::optional<Bound> bound = steps.getBound(assumption);
    if (!bound) {
      run.entry.push_back(Run::Guard{assumption.asTerm(terms)});
      return true;
    }
    run.entry.push_back(*bound);
    // Any other count of trips may overflow, or be rounded down.
    isExact &= !bound->isInclusive() && std::abs(bound->step) == 1;
    return true;
  });
}

// The entry may make a load only if the loop is sure to. So it first checks
// whatever else the loop would test on the way there.
bool Scheduler::addLoad(const Load &load) {
  addReadyAssumptions();
  extents.addChecksBefore(load.order, checks);
  for (const Run::EntryStep &check : std::exchange(checks, {})) {
    const auto &apart = std::get<Run::Apart>(check);
    TermRef other = apart.other.location, written = apart.written.location;
    if (hasAddress(other) && hasAddress(written))
      run.entry.push_back(check);
    // A store through a cell comes after that cell's first load on every path.
    else if (load.term->kind == Term::Carrier &&
             written->carriers & load.term->carriers && hasAddress(other))
      checks.push_back(check);
    else
      return false;
  }
  TermRef reached = Restricting(terms, [&](TermRef term) {
                      return isKnown(term);
                    }).surely(Assuming(terms, assumed)(load.when));
  if (reached->isFalse() || !hasAddress(load.location))
    return false;
  // The run's own test may say as much, and is checked anyway.
  if (reached->reads && isKnown(run.test) && run.unrolled == 1 &&
      asDecisionTree(terms, terms.both(run.test, terms.negate(reached)),
                     run.streams[0].read->getByte())
          ->isFalse())
    reached = run.test;
  addGuard(reached);
  loaded.insert(load.term);
  if (load.term->kind == Term::Carrier)
    run.entry.push_back(
        Run::Cell{load.term, load.location, trip.accesses[load.order].op});
  return true;
}

/// A value that is widened moves by a constant step only until it wraps around.
void Scheduler::addWrapBounds() {
  SmallVector<Bound> bounds;
  for (const Run::EntryStep &step : run.entry)
    if (const auto *bound = std::get_if<Bound>(&step))
      bounds.push_back(*bound);
  visitTerms(getUsedTerms(), [&](TermRef term) {
    std::optional<Bound> wrap = steps.getWrapBound(terms, term);
    if (!wrap)
      return true;
    // A signed position that wraps around leaves its buffer, unless a bound
    // ends the loop before it reads there.
    bool leavesBuffer =
        term->is(Opcode::CastS) &&
        llvm::any_of(run.streams,
                     [&](Run::Stream stream) {
                       return !stream.isConditional &&
                              stream.read->operands.back() == term;
                     }) &&
        llvm::all_of(summary.assumptions, [&](Assumption assumption) {
          std::optional<Bound> bound = steps.getBound(assumption);
          return wrap->step < 0 ||
                 (bound && bound->moving == term && bound->isSigned() &&
                  !bound->recedes()) ||
                 !anyTerm(
                     assumption.condition,
                     [&](TermRef part) { return part == term; });
        });
    bool isImplied =
        std::abs(wrap->step) == 1 &&
        llvm::any_of(bounds, [&](const Bound &bound) {
          return bound.moving == wrap->moving &&
                 arith::invertPredicate(swapOperands(bound.predicate)) ==
                     wrap->predicate;
        });
    if (!leavesBuffer && !isImplied) {
      run.entry.push_back(*wrap);
      isExact = false;
    }
    return true;
  });
}

std::optional<bool> Scheduler::schedule() {
  if (!collectCells() || !collectElements())
    return std::nullopt;
  llvm::sort(loads,
             [](const Load &a, const Load &b) { return a.order < b.order; });
  llvm::sort(touches,
             [](const Touch &a, const Touch &b) { return a.first < b.first; });

  // One scan of memrefs means just what the loop does, however they overlap.
  bool isWritten = !run.stores.empty() || !run.writtenCells.empty();
  bool needsNoChecks =
      !isWritten || (run.isOneScan() && run.writtenCells.empty() &&
                     touches.size() == run.streams.size() + 1 &&
                     run.streams[0].read->operands.size() == 2 &&
                     llvm::all_of(touches,
                                  [&](const Touch &touch) {
                                    return touch.last <= touches.back().first;
                                  }) &&
                     touches.back().isWritten);
  run.storesAreApart = !needsNoChecks;
  for (const Touch &touch : touches)
    if (!needsNoChecks && !extents.add(touch))
      return std::nullopt;

  for (const Load &load : loads)
    if (!addLoad(load))
      return std::nullopt;
  addReadyAssumptions();
  if (!pending.empty())
    return std::nullopt;
  for (TermRef guard : llvm::concat<TermRef>(summary.guards, extents.guards))
    addGuard(guard);
  addWrapBounds();

  if (!extents.addChecks(checks))
    return std::nullopt;
  bool hasConditional = llvm::any_of(
      run.streams, [](Run::Stream stream) { return stream.isConditional; });
  // An empty run needs no checks.
  if (!checks.empty() && !hasConditional)
    addGuard(run.test);
  llvm::append_range(run.entry, checks);
  return isExact && !hasConditional && !run.storesAreApart;
}

std::optional<bool> joinir::scheduleEntry(Terms &terms, const Trip &trip,
                                          const CommonPath &path,
                                          RunSummary &summary) {
  return Scheduler(terms, trip, path, summary).schedule();
}
