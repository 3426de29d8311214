//===- Trip.cpp - One trip of a loop, run symbolically --------------------===//
// Control flow becomes conditions and selects. An inner loop is followed only
// while a byte alone decides its trips, as in a search of a constant string, so
// the work for a whole function stays linear in its size.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/Symbolic/Trip.h"

#include "ConstantTables.h"
#include "InnerLoops.h"
#include "Memory.h"
#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/Symbolic/Conditions.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::joinir;

/// How many inner loops may count as part of one.
static constexpr unsigned maxMerged = 4;
/// An inner loop that tests more elements than this is not followed further.
static constexpr unsigned maxInnerBytes = 6;

namespace {
/// Paths that reach one place: when they do, and with what values.
struct Arrival {
  TermRef condition;
  SmallVector<TermRef> values = {};
};

class TripRunner {
public:
  TripRunner(Trip &trip, Terms &terms, LoopOp loop, Operation *scope,
             const DenseSet<Operation *> &cellAccesses)
      : trip(trip), terms(terms), scope(scope), cellAccesses(cellAccesses),
        activeCallees({loop->getParentOfType<func::FuncOp>()}) {
    merged.push_back(loop);
    trip.opaque = trip.repeatsInside = terms.boolean(false);
  }

  /// What `location` holds after the stores so far, if it held `initial`.
  TermRef getContents(TermRef location, TermRef initial);

  /// Runs the body of `loop` once, and returns the paths that continue it.
  Arrival runBody(LoopOp loop, TermRef live, ArrayRef<TermRef> carriers) {
    bind(loop.getCarriers(), carriers);
    continues[loop] = nowhere();
    runBlock(*loop.getBody(), live);
    return continues.find(loop)->second;
  }

  /// Runs the body of `loop` from `cut` to its end, and then again up to `cut`.
  /// Returns the paths that get there, with the values of `live`.
  Arrival runAround(LoopOp loop, Operation *cut, ValueRange live);

  /// Makes opaque the paths on which the life of an object begins and does not
  /// end, and returns what is left of `repeats`.
  TermRef keepLifetimes(TermRef repeats);

  /// Runs `op` as if it were always reached.
  Arrival runStatement(Operation *op) {
    Arrival past = runOp(op, terms.boolean(true));
    if (!past.condition->isFalse())
      bind(op->getResults(), past.values);
    return past;
  }

  /// How many lifetime markers have been run.
  size_t numMarkers = 0;

private:
  Arrival nowhere() { return {terms.boolean(false)}; }
  Arrival always(SmallVector<TermRef> values = {}) {
    return {terms.boolean(true), std::move(values)};
  }

  TermRef get(Value value) {
    if (TermRef term = known.lookup(value))
      return term;
    // The fields of one struct get one root, wherever their addresses are made.
    auto gep = value.getDefiningOp<LLVM::GEPOp>();
    TermRef field =
        gep && gep.getDynamicIndices().empty()
            ? getAddress(terms, gep, [&](Value base) { return get(base); })
            : nullptr;
    return known[value] = field ? field : terms.outer(value);
  }
  SmallVector<TermRef> get(ValueRange values) {
    return llvm::map_to_vector(values, [&](Value value) { return get(value); });
  }
  void bind(ValueRange values, ArrayRef<TermRef> bound) {
    for (auto [value, term] : llvm::zip_equal(values, bound))
      known[value] = term;
  }

  /// `a` where `condition` holds, and `b` elsewhere.
  Arrival choose(TermRef condition, Arrival a, const Arrival &b) {
    if (a.condition->isFalse())
      a.values = b.values;
    else if (!b.condition->isFalse())
      for (auto [first, second] : llvm::zip_equal(a.values, b.values))
        first = terms.select(condition, first, second);
    a.condition = terms.select(condition, a.condition, b.condition);
    return a;
  }

  /// Ends the paths on which `live` holds.
  Arrival giveUp(Operation *op, TermRef live) {
    if (!live->isFalse())
      trip.obstacles.push_back({live, op});
    trip.opaque = terms.either(trip.opaque, live);
    return nowhere();
  }

  // These take the condition under which their op is reached. The condition
  // that they return, of getting past it, takes that one for granted.
  Arrival runOps(llvm::iterator_range<Block::iterator> ops, TermRef live);
  Arrival runBlock(Block &block, TermRef live) { return runOps(block, live); }
  Arrival runOp(Operation *op, TermRef live);
  Arrival runArm(Region &arm, TermRef live, TermRef condition);
  Arrival runSwitch(SwitchOp op, TermRef live);
  Arrival runLabelled(Operation *op, TermRef live);
  Arrival runCall(func::CallOp call, TermRef live);
  Arrival runAccess(Operation *op, const MemoryOperands &operands,
                    TermRef live);
  TermRef getCell(TermRef location, Value site);
  void markLifetime(Operation *marker, TermRef live);
  TermRef testSearch(Operation *op);
  bool runSplitOff(LoopOp loop, TermRef live);
  void takeExit(ExitOpInterface exit, TermRef live);
  void addWay(TermRef live, Operation *op, Operation *destination);

  Trip &trip;
  Terms &terms;
  Operation *scope;
  const DenseSet<Operation *> &cellAccesses;
  /// By location: its cell, and the indices of the accesses that store to it.
  DenseMap<TermRef, TermRef> cells;
  DenseMap<TermRef, SmallVector<unsigned, 2>> stores;
  /// For each block that is being run, the stores that are directly in it.
  SmallVector<SmallVector<unsigned, 2>> dominatingStores;
  /// By stack object with markers: when the trip has begun its life and not
  /// ended it, and the marker that begins it.
  llvm::MapVector<TermRef, Trip::Obstacle> shortLived;
  /// For the result of a search of a constant string, when it is not null.
  DenseMap<TermRef, TermRef> searches;
  DenseMap<Value, TermRef> known;
  /// By target. An exit to any other op leaves the trip.
  DenseMap<Operation *, Arrival> continues, leaves;
  SmallPtrSet<Operation *, 4> activeCallees;
  /// The trip's own loop, and those that count as part of it.
  SmallVector<LoopOp, 2> merged;
  bool inInnerLoop = false;
  unsigned numOps = 0;
};
} // namespace

Arrival TripRunner::runOps(llvm::iterator_range<Block::iterator> ops,
                           TermRef live) {
  dominatingStores.emplace_back();
  llvm::scope_exit leave([&] { dominatingStores.pop_back(); });
  TermRef reached = terms.boolean(true);
  for (Operation &op : ops) {
    TermRef here = terms.both(live, reached);
    if (here->isFalse())
      return nowhere();
    if (isa<YieldOp>(op))
      addWay(here, &op, op.getParentOp());
    if (isa<YieldOp, scf::YieldOp, func::ReturnOp>(op))
      return {reached, get(op.getOperands())};
    Arrival past =
        ++numOps > Trip::maxOps ? giveUp(&op, here) : runOp(&op, here);
    if (past.condition->isFalse())
      return past;
    bind(op.getResults(), past.values);
    if (op.getNumResults() == 1 && past.values[0]->isBoolean() &&
        !past.values[0]->reads && op.getParentOfType<LoopOp>() == merged[0])
      trip.testValues[past.values[0]].push_back(op.getResult(0));
    reached = terms.both(reached, past.condition);
  }
  return {reached};
}

Arrival TripRunner::runAround(LoopOp loop, Operation *cut, ValueRange live) {
  Block *body = loop.getBody();
  bind(live, trip.carriers);
  continues[loop] = nowhere();
  runOps({cut->getIterator(), body->end()}, terms.boolean(true));
  Arrival again = std::exchange(continues.find(loop)->second, nowhere());
  if (again.condition->isFalse())
    return again;
  trip.ways.clear();
  bind(loop.getCarriers(), again.values);
  Arrival past = runOps({body->begin(), cut->getIterator()}, again.condition);
  giveUp(loop, continues.find(loop)->second.condition);
  trip.ways.remove_if(
      [&](const auto &way) { return way.second.destination == loop; });
  return {terms.both(again.condition, past.condition), get(live)};
}

Arrival TripRunner::runArm(Region &arm, TermRef live, TermRef condition) {
  live = terms.both(live, condition);
  if (!arm.empty())
    return runBlock(arm.front(), live);
  if (auto op = dyn_cast<IfOp>(arm.getParentOp()))
    addWay(live, op, op);
  return always();
}

Arrival TripRunner::runSwitch(SwitchOp op, TermRef live) {
  TermRef value = get(op.getValue()), matched = terms.boolean(false);
  SmallVector<std::pair<TermRef, Arrival>> arms;
  for (auto [index, arm] : llvm::enumerate(op.getCaseRegions())) {
    TermRef matches = terms.boolean(false);
    for (const APInt &label : op.getCaseValues(index))
      matches =
          terms.either(matches, terms.equals(value, label.getZExtValue()));
    arms.emplace_back(matches, runArm(arm, live, matches));
    matched = terms.either(matched, matches);
  }
  Arrival result = runArm(op.getDefaultRegion(), live, terms.negate(matched));
  for (auto &[matches, arm] : llvm::reverse(arms))
    result = choose(matches, arm, result);
  return result;
}

/// Runs one trip of `loop` as part of this trip, if it is this trip's first
/// step.
bool TripRunner::runSplitOff(LoopOp loop, TermRef live) {
  auto outer = loop->getParentOfType<LoopOp>();
  if (merged.size() > maxMerged || !llvm::is_contained(merged, outer) ||
      !continues.contains(outer) || !isFirstStep(loop, outer) ||
      llvm::any_of(get(loop.getInitialValues()),
                   [](TermRef term) { return term->kind == Term::Constant; }))
    return false;
  merged.push_back(loop);
  Arrival again = runBody(loop, live, get(loop.getInitialValues()));
  if (again.condition->isFalse())
    return true;
  // A trip that starts at a cut does not know the carriers that are dead there.
  if (!takesOverCarriers(loop, outer) || (trip.cut && outer == merged[0])) {
    giveUp(loop, again.condition);
    return true;
  }
  SmallVector<TermRef> values = get(outer.getCarriers());
  for (auto [initial, value] : llvm::zip(loop.getInitialValues(), again.values))
    values[cast<BlockArgument>(initial).getArgNumber() - 1] = value;
  Arrival &repeats = continues.find(outer)->second;
  repeats = choose(again.condition, always(values), repeats);
  trip.repeatsInside = terms.either(trip.repeatsInside, again.condition);
  return true;
}

Arrival TripRunner::runLabelled(Operation *op, TermRef live) {
  leaves[op] = nowhere();
  if (auto loop = dyn_cast<LoopOp>(op)) {
    if (runSplitOff(loop, live))
      return leaves.find(op)->second;
    Arrival again = {live, get(loop.getInitialValues())};
    auto isConstant = [](TermRef term) { return term->kind == Term::Constant; };
    if (inInnerLoop)
      return giveUp(op, live);
    llvm::SaveAndRestore inside(inInnerLoop, true);
    SmallPtrSet<TermRef, 8> bytes;
    while (llvm::any_of(again.values, isConstant)) {
      TermRef entered = again.condition;
      again = runBody(loop, entered, again.values);
      bool knownTrips = true;
      visitTerms(again.condition, [&](TermRef term) {
        bool known = term == entered ||
                     (entered->isNot() && term == entered->operands[0]) ||
                     isConstant(term) || term->getByte();
        if (term != entered && term->getByte())
          bytes.insert(term->getByte());
        knownTrips &= known || term->is(Opcode::Select);
        return !known && knownTrips;
      });
      if (!knownTrips || bytes.size() > maxInnerBytes)
        break;
    }
    giveUp(op, again.condition);
  } else {
    runBlock(op->getRegion(0).front(), live);
  }
  return leaves.find(op)->second;
}

void TripRunner::addWay(TermRef live, Operation *op, Operation *destination) {
  auto loop = dyn_cast<LoopOp>(destination);
  if (live->isFalse() ||
      (loop ? loop : destination->getParentOfType<LoopOp>()) != merged[0])
    return;
  // An op of an inner loop may be run more than once.
  Trip::Way &way =
      trip.ways.insert({op, {terms.boolean(false), destination}}).first->second;
  way.condition = terms.either(way.condition, live);
}

void TripRunner::takeExit(ExitOpInterface exit, TermRef live) {
  auto &targets = isa<ContinueOp>(exit) ? continues : leaves;
  auto target = targets.find(exit.getTarget());
  if (target == targets.end())
    return trip.exits.push_back({live, exit, get(exit.getValues())});
  target->second = choose(live, always(get(exit.getValues())), target->second);
  addWay(live, exit, exit.getTarget());
}

Arrival TripRunner::runCall(func::CallOp call, TermRef live) {
  auto callee = terms.symbols.lookupNearestSymbolFrom<func::FuncOp>(
      call, call.getCalleeAttr());
  if (!callee || !scope->isProperAncestor(callee) ||
      !callee.getBody().hasOneBlock() || !activeCallees.insert(callee).second)
    return giveUp(call, live);
  bind(callee.getArguments(), get(call.getOperands()));
  Arrival returned = runBlock(callee.front(), live);
  activeCallees.erase(callee);
  return returned;
}

TermRef TripRunner::getContents(TermRef location, TermRef initial) {
  for (unsigned index : stores.lookup(location)) {
    const Trip::Access &store = trip.accesses[index];
    bool dominates =
        llvm::any_of(dominatingStores, [&](ArrayRef<unsigned> all) {
          return llvm::is_contained(all, index);
        });
    initial = dominates ? store.stored
                        : terms.select(store.condition, store.stored, initial);
  }
  return initial;
}

/// Null if there are too many.
TermRef TripRunner::getCell(TermRef location, Value site) {
  TermRef &cell = cells[location];
  if (!cell && trip.carriers.size() < Terms::maxCarriers) {
    cell = terms.carrier(site, trip.carriers.size());
    trip.carriers.push_back(cell);
    trip.cells.push_back(trip.accesses.size());
  }
  return cell;
}

Arrival TripRunner::runAccess(Operation *op, const MemoryOperands &operands,
                              TermRef live) {
  auto field = dyn_cast<FieldOpInterface>(op);
  SmallVector<TermRef, 2> place = {get(operands.base)};
  if (operands.position)
    place.push_back(get(operands.position));
  else if (field || isa<MemRefType>(operands.base.getType()))
    place.push_back(terms.constant(IndexType::get(op->getContext()),
                                   field ? field.getFieldNumber() : 0));
  Value value = operands.stored ? operands.stored : op->getResult(0);
  TermRef location =
      terms.read(value.getType(), place,
                 operands.stored ? operands.base : value, bool(field));
  if (location->kind != Term::Read && !operands.stored)
    return always({location});
  // A scan would touch such an object before its life has begun.
  if (location->kind != Term::Read ||
      getIntegerWidth(value.getType()) > Terms::maxWidth ||
      (!shortLived.empty() && anyTerm(place[0], [&](TermRef term) {
        return shortLived.contains(term);
      })))
    return giveUp(op, live);

  TermRef cell = cellAccesses.contains(op) ? getCell(location, value) : nullptr,
          stored = operands.stored ? get(operands.stored) : nullptr;
  if (cellAccesses.contains(op) && !cell)
    return giveUp(op, live);
  trip.accesses.push_back({live, location, stored, cell, op});
  if (!stored)
    return always({getContents(location, cell ? cell : location)});
  stores[location].push_back(trip.accesses.size() - 1);
  if (!dominatingStores.empty())
    dominatingStores.back().push_back(trip.accesses.size() - 1);
  return always();
}

void TripRunner::markLifetime(Operation *marker, TermRef live) {
  ++numMarkers;
  Trip::Obstacle &begun =
      shortLived
          .insert({get(marker->getOperand(0)), {terms.boolean(false), marker}})
          .first->second;
  if (isa<LLVM::LifetimeStartOp>(marker))
    begun = {terms.either(live, begun.condition), marker};
  else
    begun.condition = terms.both(terms.negate(live), begun.condition);
}

// A scan skips the markers of the trips that it does, and may skip those of the
// trip that exits. Without its start, an object would be dead where it is used.
TermRef TripRunner::keepLifetimes(TermRef repeats) {
  for (auto [begun, marker] : llvm::make_second_range(shortLived)) {
    giveUp(marker, begun);
    Assuming repeating(terms);
    repeating.require(repeats);
    repeats = terms.both(repeats, terms.negate(repeating(begun)));
  }
  return repeats;
}

/// The result of `op`, if it compares a search of a constant string with null.
TermRef TripRunner::testSearch(Operation *op) {
  auto compare = dyn_cast<LLVM::ICmpOp>(op);
  if (!compare || !compare.getRhs().getDefiningOp<LLVM::ZeroOp>())
    return nullptr;
  TermRef found = searches.lookup(get(compare.getLhs()));
  if (found && compare.getPredicate() == LLVM::ICmpPredicate::eq)
    return terms.negate(found);
  return compare.getPredicate() == LLVM::ICmpPredicate::ne ? found : nullptr;
}

Arrival TripRunner::runOp(Operation *op, TermRef live) {
  auto isWide = [](Type type) {
    return getIntegerWidth(type) > Terms::maxWidth;
  };
  bool isNarrow = llvm::none_of(op->getOperandTypes(), isWide) &&
                  llvm::none_of(op->getResultTypes(), isWide);
  if (TermRef found = testSearch(op))
    return always({found});
  if (std::optional<IntegerOp> integer = decodeIntegerOp(op);
      integer && isNarrow)
    return always({terms.integer(*integer, op->getResultTypes()[0],
                                 get(op->getOperands()))});
  if (op->getNumResults() == 1 && isNarrow &&
      getConstantInteger(op->getResult(0)))
    return always({terms.outer(op->getResult(0))});

  if (isa<LLVM::FreezeOp>(op))
    if (TermRef carrier = get(op->getOperand(0));
        carrier->kind == Term::Carrier && !trip.isCell(carrier)) {
      trip.frozenCarriers |= carrier->carriers;
      return always({carrier});
    }

  if (auto exit = dyn_cast<ExitOpInterface>(op)) {
    takeExit(exit, live);
    return nowhere();
  }
  if (isa<ub::UnreachableOp>(op))
    return nowhere();
  if (isa<IfOp, scf::IfOp>(op)) {
    TermRef condition = get(op->getOperand(0));
    Arrival taken = runArm(op->getRegion(0), live, condition);
    return choose(condition, taken,
                  runArm(op->getRegion(1), live, terms.negate(condition)));
  }
  if (auto switchOp = dyn_cast<SwitchOp>(op);
      switchOp && !isWide(switchOp.getValue().getType()))
    return runSwitch(switchOp, live);
  if (isa<LoopOp, JoinOp>(op))
    return runLabelled(op, live);
  if (auto call = dyn_cast<func::CallOp>(op))
    return runCall(call, live);

  if (std::optional<MemoryOperands> operands = MemoryOperands::of(op))
    return runAccess(op, *operands, live);
  if (auto append = dyn_cast<AppendOpInterface>(op))
    return always(
        {terms.like(Term::Append, op->getResult(0),
                    {get(append.getBase()), get(append.getPiece())})});
  if (TermRef address =
          getAddress(terms, op, [&](Value value) { return get(value); }))
    return always({address});
  if (isa<LLVM::CallOp>(op))
    if (TermRef found =
            searchConstantString(terms, op, get(op->getOperands()))) {
      TermRef result = terms.unknown(op->getResult(0));
      searches[result] = found;
      return always({result});
    }

  if (isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp>(op)) {
    markLifetime(op, live);
    return always();
  }
  if (isHint(op))
    return always();
  if (!onlyReads(op))
    return giveUp(op, live);
  bool isFree = getOwnEffect(op) == Effect::None;
  return always(llvm::map_to_vector(op->getResults(), [&](Value result) {
    return isFree && isNarrow
               ? terms.like(Term::Pure, result, get(op->getOperands()))
               : terms.unknown(result);
  }));
}

SmallVector<Value> joinir::getLiveValues(Operation *cut) {
  Block *body = cut->getBlock();
  SmallVector<Value> live(body->getArguments().drop_front());
  for (Operation &op : llvm::make_range(body->begin(), cut->getIterator()))
    if (op.getNumOperands() || !mayRunEarly(&op))
      llvm::append_range(live, op.getResults());
  llvm::erase_if(live, [&](Value value) {
    return llvm::all_of(value.getUsers(), [&](Operation *user) {
      return body->findAncestorOpInBlock(*user)->isBeforeInBlock(cut);
    });
  });
  return live;
}

static Trip runTrip(LoopOp loop, Terms &terms, Operation *scope, Operation *cut,
                    ValueRange carried,
                    const DenseSet<Operation *> &cellAccesses) {
  Trip trip;
  trip.cut = cut;
  for (auto [index, carrier] : llvm::enumerate(carried))
    trip.carriers.push_back(terms.carrier(carrier, index));
  SmallVector<TermRef> own = trip.carriers;
  TripRunner runner(trip, terms, loop, scope, cellAccesses);
  Arrival again = cut ? runner.runAround(loop, cut, carried)
                      : runner.runBody(loop, terms.boolean(true), own);
  trip.repeats = runner.keepLifetimes(again.condition);
  trip.next = again.condition->isFalse() ? own : again.values;
  for (TermRef cell : llvm::drop_begin(trip.carriers, own.size()))
    trip.next.push_back(
        runner.getContents(trip.getAccess(cell).location, cell));
  return trip;
}

std::optional<Trip> Trip::run(LoopOp loop, Terms &terms, Operation *scope,
                              Operation *cut) {
  SmallVector<Value> carried =
      cut ? getLiveValues(cut) : llvm::to_vector_of<Value>(loop.getCarriers());
  if (carried.size() > Terms::maxCarriers)
    return std::nullopt;
  Trip trip = runTrip(loop, terms, scope, cut, carried, {});
  DenseSet<Operation *> cellAccesses = findCellAccesses(trip);
  return cellAccesses.empty() || trip.repeats->isFalse()
             ? trip
             : runTrip(loop, terms, scope, cut, carried, cellAccesses);
}

SmallVector<std::pair<Operation *, SmallVector<TermRef>>, 0>
mlir::joinir::findPureStatements(LoopOp loop, Terms &terms, Operation *scope) {
  Trip trip;
  DenseSet<Operation *> noCells;
  TripRunner runner(trip, terms, loop, scope, noCells);
  SmallVector<std::pair<Operation *, SmallVector<TermRef>>, 0> found;
  for (Operation &op : *loop.getBody()) {
    // A guard's arm does not come back, so nothing in it matters.
    if (isGuard(&op))
      continue;
    size_t numExits = trip.exits.size(), numMarkers = runner.numMarkers;
    Arrival past = runner.runStatement(&op);
    if (past.condition->isFalse() || !trip.opaque->isFalse() ||
        llvm::any_of(trip.accesses,
                     [](const Trip::Access &access) { return access.stored; }))
      break;
    if (past.condition->isTrue() && trip.exits.size() == numExits &&
        runner.numMarkers == numMarkers)
      found.emplace_back(&op, past.values);
  }
  return found;
}
