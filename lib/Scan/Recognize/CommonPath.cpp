//===- CommonPath.cpp - Choosing which trips count as common --------------===//
// The path starts as all trips in which the cursor steps. It is narrowed, one
// choice at a time, to the side that stays broadest: whether each store is
// made, how each carrier is updated, and which way each test on the state goes.
//===----------------------------------------------------------------------===//

#include "CommonPath.h"

#include "Blame.h"
#include "Breadth.h"
#include "SureAccesses.h"
#include "Updates.h"
#include "joinir/Analysis/Symbolic/Recurrence.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "joinir-form-scans"

using namespace mlir;
using namespace mlir::joinir;

using Update = Run::Update;

static constexpr unsigned maxAssumptions = 16, maxTestsWeighed = 24;

TermRef
joinir::whenAccessing(Terms &terms, const Trip &trip,
                      function_ref<bool(const Trip::Access &)> matches) {
  TermRef when = terms.boolean(false);
  for (const Trip::Access &access : trip.accesses)
    if (matches(access))
      when = terms.either(when, access.condition);
  return when;
}

/// `condition` as a decision tree. What is left of a test once the byte is
/// known may be one that is assumed.
static TermRef asTree(Terms &terms, Assuming &assuming, TermRef condition,
                      TermRef byte) {
  return asDecisionTree(
      terms, assuming(testByteFirst(terms, assuming(condition), byte)), byte);
}

Assuming joinir::followPath(Terms &terms, ArrayRef<Assumption> assumptions,
                            TermRef condition, TermRef read) {
  Assuming onPath(terms, assumptions);
  TermRef byte = onPath(read)->getByte(),
          tree = asTree(terms, onPath, condition, byte);
  if (byte)
    onPath.restrict(byte, getPossibleBytes(terms, tree, byte));
  for (auto [test, truth] : getNeededTests(tree))
    if (!byte || test->getByte() != byte)
      onPath.require(test, truth);
  onPath.require(condition);
  return onPath;
}

Steps CommonPath::getSteps() const {
  SmallVector<std::optional<int64_t>> steps(updates.size());
  for (auto [index, update] : llvm::enumerate(updates))
    if (update.kind == Update::Step && !update.restarts &&
        !(untouchedCells >> index & 1))
      steps[index] = update.factor;
  return Steps(steps);
}

uint64_t CommonPath::getOverwritten() const {
  uint64_t carriers = 0;
  for (auto [index, update] : llvm::enumerate(updates))
    carriers |= uint64_t(update.kind == Update::Overwrite) << index;
  return carriers;
}

bool CommonPath::makesStore(const Trip::Access &store) const {
  if (store.cell)
    return store.cell->carriers & writtenCells;
  return llvm::any_of(stores, [&](const auto &sites) {
    return llvm::is_contained(sites, &store);
  });
}

namespace {
class Chooser {
public:
  Chooser(Terms &terms, const Trip &trip, CommonPath &path, TermRef among,
          TermRef state);

  /// Returns the carrier that has no update that fits, if there is one.
  TermRef chooseEffects();
  void decideTests(bool onlyForced);
  void simplifyUpdates();

private:
  /// How narrow the path is with one truth of `test` beside the other, and the
  /// truth that makes it broader.
  std::pair<double, bool> weigh(TermRef test, Assuming &assuming,
                                bool updatesAreKnown);
  bool isWorthDeciding(TermRef test, double ratio, Assuming &assuming);
  void preferAscii();
  void chooseStores();
  SmallVector<Candidate> listCandidates(TermRef carrier, Use use);
  bool chooseUpdate(TermRef carrier);
  void findFollowers();
  Use getUse(TermRef carrier);
  /// Narrows the path to `condition` or to its opposite, whichever is broader.
  bool takeBroader(TermRef condition, bool ifEqual);
  double getBreadthWith(TermRef condition);
  void narrow(TermRef condition);
  void refresh(bool followsPath = true);

  Terms &terms;
  const Trip &trip;
  CommonPath &path;
  TermRef among;
  /// Drops from a term what other states of a machine do. The path's condition
  /// still has the test for its own, as a part of `among`.
  Assuming inState;
  std::optional<Assuming> onPath;
  /// The path's condition and the cursor's byte, under the assumptions.
  TermRef assumed = nullptr, byte = nullptr;
  /// The bytes that the path's condition starts by testing for.
  ByteSet known;
  /// The assumptions that a follower of a constant has that value.
  SmallVector<TermRef> followersValues;
};
} // namespace

Chooser::Chooser(Terms &terms, const Trip &trip, CommonPath &path,
                 TermRef among, TermRef state)
    : terms(terms), trip(trip), path(path), among(among), inState(terms) {
  if (!state)
    return;
  Assuming assuming(terms, {{state, true}});
  for (TermRef test : getTests(trip.repeats))
    if (test->carriers == state->carriers &&
        assuming(test)->kind == Term::Constant)
      inState.replace(test, assuming(test));
}

void Chooser::refresh(bool followsPath) {
  Assuming assuming(terms, path.assumptions);
  byte = assuming(path.start.read)->getByte();
  assumed = asTree(terms, assuming, path.condition, byte);
  // A later tree may be too large to show this again.
  if (ByteSet bytes = getPossibleBytes(terms, assumed, byte);
      byte == path.start.read && !(known & ~bytes).empty()) {
    known = bytes;
    path.condition = terms.both(terms.isIn(byte, bytes), path.condition);
  }
  if (followsPath)
    onPath.emplace(
        followPath(terms, path.assumptions, path.condition, path.start.read));
}

void Chooser::narrow(TermRef condition) {
  condition = inState(condition);
  path.condition = terms.both(path.condition, condition);
  if (!(*onPath)(condition)->isTrue())
    decideTests(/*onlyForced=*/true);
}

double Chooser::getBreadthWith(TermRef condition) {
  return getBreadth(
      asDecisionTree(terms, terms.both(assumed, (*onPath)(condition)), byte),
      byte);
}

bool Chooser::takeBroader(TermRef condition, bool ifEqual) {
  double with = getBreadthWith(condition),
         without = getBreadthWith(terms.negate(condition));
  bool truth = with == without ? ifEqual : with > without;
  narrow(truth ? condition : terms.negate(condition));
  return truth;
}

std::pair<double, bool> Chooser::weigh(TermRef test, Assuming &assuming,
                                       bool updatesAreKnown) {
  // A test on an overwritten carrier must hold for its new value too.
  TermRef next = nullptr;
  Steps steps = path.getSteps();
  if (updatesAreKnown && test->carriers & path.getOverwritten()) {
    Assuming afterTrip(terms);
    for (auto [carrier, update] : llvm::zip(trip.carriers, path.updates))
      if (update.kind == Update::Overwrite)
        afterTrip.replace(carrier, (*onPath)(update.term));
    next = afterTrip(test);
  }
  auto getBreadthIf = [&](bool truth) {
    if (updatesAreKnown && !next && !steps.getBound({test, truth}) &&
        !(steps.isFixed(test) && steps.isPredictable(test)))
      return 0.0;
    TermRef keeps =
        next ? Assumption{next, truth}.asTerm(terms) : terms.boolean(true);
    double breadth =
        getBreadth(terms.both(assumed, keeps), byte, {{test, truth}});
    // A cursor is seldom past its end already.
    if (std::optional<Bound> bound = steps.getBound({test, truth});
        bound && bound->recedes() && bound->limit->kind != Term::Constant)
      breadth /= 4;
    // A range check may let a trip go on without its read, but only at the end.
    if (test->carriers & path.start.cursor->carriers && !next)
      for (const Trip::Access &access : trip.accesses)
        if (!access.stored && !access.cell &&
            !getBreadth(assuming(access.condition), byte, {{test, truth}}))
          breadth *= 0.8;
    return breadth;
  };
  double ifTrue = getBreadthIf(true), ifFalse = getBreadthIf(false);
  if (ifTrue == 0 && ifFalse == 0)
    return {2, false};
  return {std::min(ifTrue, ifFalse) / std::max(ifTrue, ifFalse),
          ifTrue >= ifFalse};
}

/// Each assumption costs a check before every run, and may be false there. A
/// test that is not decided stays in the scan if it is the same for all lanes,
/// and otherwise counts as failing.
bool Chooser::isWorthDeciding(TermRef test, double ratio, Assuming &assuming) {
  if (ratio > 1)
    return false;
  if (!path.getSteps().isFixed(test))
    return getBreadth(assumed, byte, {{test, true}}) <
               0.95 * getBreadth(assumed, byte, {{test, false}}) ||
           getBreadth(assumed, byte, {{test, false}}) <
               0.95 * getBreadth(assumed, byte, {{test, true}}) ||
           (ratio > 0 && ratio < 0.95);
  // Each state of a machine gets a run of its own, and a setting does not.
  bool isState = llvm::any_of(trip.carriers, [&](TermRef carrier) {
    return test->carriers & carrier->carriers &&
           trip.next[carrier->number] != carrier;
  });
  return isState || ratio < 0.6;
}

void Chooser::decideTests(bool onlyForced) {
  for (refresh(!onlyForced);
       path.assumptions.size() < maxAssumptions && !terms.isExhausted();
       refresh(!onlyForced)) {
    Assuming assuming(terms, path.assumptions);
    SmallVector<TermRef> tests = getStateTests(assumed);
    llvm::erase_if(tests, [&](TermRef test) { return assuming(test) != test; });
    tests.truncate(std::min<size_t>(tests.size(), maxTestsWeighed));
    terms.spend(tests.size() * countTerms(assumed));
    std::optional<Assumption> best;
    double bestRatio = 2;
    for (TermRef test : tests) {
      auto [ratio, truth] = weigh(test, assuming, !onlyForced);
      if (ratio < bestRatio &&
          (onlyForced ? ratio < 0.1 : isWorthDeciding(test, ratio, assuming)))
        std::tie(best, bestRatio) = std::pair(Assumption{test, truth}, ratio);
      if (bestRatio == 0)
        break;
    }
    if (!best)
      break;
    LLVM_DEBUG(llvm::dbgs() << "assume " << *best->asTerm(terms) << ", of "
                            << getTests(assumed).size() << " tests\n");
    path.assumptions.push_back(*best);
  }
  if (onlyForced)
    refresh();
}

/// Narrows the path to ASCII if that needs far fewer other elements than the
/// rest does, as in a decoder of UTF-8. They would hide how simple the path is.
void Chooser::preferAscii() {
  if (!byte || getTests(assumed).size() < 4)
    return;
  ByteSet ascii = ByteSet::where([](unsigned at) { return at < 128; });
  auto countTestsOnOthers = [&](const ByteSet &bytes) {
    Assuming within(terms);
    within.restrict(byte, bytes);
    return llvm::count_if(getTests(within(assumed)), [&](TermRef test) {
      return test->reads && test->getByte() != byte;
    });
  };
  if (countTestsOnOthers(~ascii) > 2 * countTestsOnOthers(ascii) + 2)
    narrow(terms.isIn(byte, ascii));
}

void Chooser::chooseStores() {
  llvm::MapVector<TermRef, SmallVector<const Trip::Access *, 1>> byPlace;
  for (const Trip::Access &access : trip.accesses)
    if (access.stored)
      byPlace[access.cell ? access.cell : (*onPath)(access.location)].push_back(
          &access);
  for (auto &[place, stores] : byPlace) {
    if (terms.isExhausted())
      return;
    TermRef when = whenAccessing(
        terms, trip, [&, &stores = stores](const Trip::Access &access) {
          return llvm::is_contained(stores, &access);
        });
    // A trip that stores one element is likelier than one that stores several.
    if (!takeBroader(when, /*ifEqual=*/stores[0]->cell || path.stores.empty()))
      continue;
    if (stores[0]->cell)
      path.writtenCells |= place->carriers;
    else
      path.stores.push_back(stores);
  }
}

Use Chooser::getUse(TermRef carrier) {
  uint64_t updates = 0, values = assumed->carriers, positions = 0;
  for (Assumption assumption : path.assumptions)
    values |= assumption.condition->carriers;
  for (const Trip::Access &access : trip.accesses) {
    if ((*onPath)(access.condition)->isFalse())
      continue;
    // An entry of a table is found by an element, not by a carrier.
    visitTerms((*onPath)(access.location)->operands, [&](TermRef term) {
      positions |= term->kind == Term::Carrier ? term->carriers : 0;
      return term->kind != Term::Read;
    });
    if (access.stored && !access.cell)
      values |= (*onPath)(access.stored)->carriers;
  }
  for (auto [other, next] : llvm::zip(trip.carriers, trip.next))
    updates |= (*onPath)(next)->carriers & ~other->carriers;
  return positions & carrier->carriers ? Use::Position
         : values & carrier->carriers  ? Use::Value
         : updates & carrier->carriers ? Use::Update
                                       : Use::None;
}

SmallVector<Candidate> Chooser::listCandidates(TermRef carrier, Use use) {
  return listUpdates(terms, inState(trip.next[carrier->number]), carrier, use,
                     path.start.read, path.start.step < 0, *onPath);
}

bool Chooser::chooseUpdate(TermRef carrier) {
  Use use = getUse(carrier);
  SmallVector<Candidate> candidates = listCandidates(carrier, use);
  // A scan cannot follow a state that is overwritten, so where it can, it does
  // better to keep one.
  bool keepsState =
      use > Use::Update &&
      getBreadth(getPossibleBytes(terms, (*onPath)(candidates[0].condition),
                                  byte)) >= 0.5;
  const Candidate *best = nullptr;
  double bestBreadth = 0;
  for (const Candidate &candidate : candidates) {
    double breadth = getBreadthWith(candidate.condition);
    if (breadth > bestBreadth * (1 + 1e-6) &&
        !(keepsState && candidate.update.kind == Update::Overwrite))
      std::tie(best, bestBreadth) = std::pair(&candidate, breadth);
  }
  if (!best)
    return false;
  path.updates[carrier->number] = best->update;
  narrow(best->condition);
  return true;
}

/// LLVM often carries one value twice: as `i` and `i + 1`, at two widths, or in
/// a register and in memory. The copy is overwritten, but it moves in step.
void Chooser::findFollowers() {
  for (auto [carrier, update] : llvm::zip(trip.carriers, path.updates)) {
    if (update.kind != Update::Overwrite || getUse(carrier) == Use::None ||
        !(carrier->getWidth() || isa<LLVM::LLVMPointerType>(carrier->type)))
      continue;
    Steps steps = path.getSteps();
    TermRef next = (*onPath)(update.term);
    if (!steps.isPredictable(next) || !steps.getStep(next))
      continue;
    update.kind = Update::Step;
    update.factor = *steps.getStep(next);
    if (next->kind != Term::Constant)
      continue;
    TermRef holds = terms.equals(carrier, next);
    bool isNot = holds->isNot();
    followersValues.push_back(isNot ? holds->operands[0] : holds);
    llvm::erase_if(path.assumptions,
                   [&, carrier = carrier](Assumption earlier) {
                     return earlier.condition->carriers == carrier->carriers;
                   });
    path.assumptions.push_back({followersValues.back(), !isNot});
    refresh();
  }
}

TermRef Chooser::chooseEffects() {
  llvm::erase_if(path.assumptions, [&](Assumption assumption) {
    return llvm::is_contained(followersValues, assumption.condition);
  });
  followersValues.clear();
  path.condition = terms.both(inState(path.stepping), among);
  known = getPossibleBytes(terms, path.condition, path.start.read->getByte());
  path.updates.assign(trip.carriers.size(), {Update::Step, 0});
  path.updates[path.start.cursor->number].factor = path.start.step;
  path.stores.clear();
  path.writtenCells = path.untouchedCells = 0;
  decideTests(/*onlyForced=*/true);
  preferAscii();
  chooseStores();

  // The narrower choices come first, so that the others see what is left.
  SmallVector<std::pair<Use, TermRef>> order;
  for (TermRef carrier : trip.carriers)
    if (carrier != path.start.cursor && trip.next[carrier->number] != carrier &&
        (!trip.isCell(carrier) || path.writtenCells & carrier->carriers))
      order.emplace_back(getUse(carrier), carrier);
  llvm::sort(order, [](auto a, auto b) {
    return std::pair(b.first, a.second->number) <
           std::pair(a.first, b.second->number);
  });
  for (TermRef carrier : llvm::make_second_range(order))
    if (terms.isExhausted() || !chooseUpdate(carrier))
      return carrier;

  for (TermRef cell : ArrayRef(trip.carriers).take_back(trip.cells.size())) {
    TermRef touches =
        whenAccessing(terms, trip, [&](const Trip::Access &access) {
          return access.cell == cell;
        });
    if (!(path.writtenCells & cell->carriers) &&
        getBreadthWith(touches) < getBreadthWith(terms.negate(touches)))
      path.untouchedCells |= cell->carriers;
  }
  findFollowers();
  return nullptr;
}

/// A choice that came later may have ruled out what an update was chosen for.
void Chooser::simplifyUpdates() {
  for (auto [carrier, update] : llvm::zip(trip.carriers, path.updates)) {
    if (update.kind != Update::Accumulate && !update.restarts)
      continue;
    for (const Candidate &candidate : listCandidates(carrier, Use::None)) {
      if (candidate.update == update)
        break;
      if (getBreadthWith(terms.negate(candidate.condition)) != 0)
        continue;
      update = candidate.update;
      path.condition = terms.both(path.condition, candidate.condition);
      break;
    }
  }
}

/// A bound may be a choice between a small constant and a capacity, as for a
/// string that starts inside its own object. No run pays in so little room, and
/// there the capacity shares its bytes with the text.
static void assumeRoom(Terms &terms, SmallVectorImpl<Assumption> &assumptions) {
  for (unsigned index = 0; index < assumptions.size(); ++index) {
    TermRef test = assumptions[index].condition;
    for (TermRef limit :
         test->is(Opcode::Compare) ? test->operands : ArrayRef<TermRef>()) {
      auto isSmall = [&](unsigned arm) {
        return limit->operands[arm]->kind == Term::Constant &&
               limit->operands[arm]->number <= 64;
      };
      if (!limit->is(Opcode::Select) || limit->reads ||
          isSmall(1) == isSmall(2))
        continue;
      Assumption hasRoom = {limit->operands[0], isSmall(2)};
      TermRef simpler = Assuming(terms, hasRoom)(test);
      if (!simpler->is(Opcode::Compare))
        continue;
      assumptions[index].condition = simpler;
      assumptions.insert(&assumptions[index++], hasRoom);
      break;
    }
  }
}

std::variant<CommonPath, Missing> CommonPath::choose(Terms &terms,
                                                     const Trip &trip,
                                                     Start start, TermRef among,
                                                     TermRef state) {
  // A rotated loop tests its next position, which on this path is known.
  TermRef next = trip.next[start.cursor->number];
  Assuming stepped(terms);
  stepped.replace(next, terms.offset(start.cursor, start.step));
  TermRef reads = whenAccessing(terms, trip, [&](const Trip::Access &access) {
    return access.location == start.read && !access.stored;
  });
  TermRef stepping = terms.both(
      terms.both(
          reads,
          Recurrence::of(terms, next, start.cursor).stepsBy(terms, start.step)),
      stepped(trip.repeats));
  CommonPath path = {start, stepping, stepping};
  if (state) {
    path.assumptions.push_back({state, true});
    among = terms.both(state, among);
  }

  // Tests cannot be decided until it is known how their carriers move, and how
  // they move may depend on the tests. So the choice is made again after them.
  Chooser chooser(terms, trip, path, among, state);
  for (unsigned round = 0; round < 2; ++round) {
    TermRef stuck = terms.isExhausted() ? nullptr : chooser.chooseEffects();
    if (terms.isExhausted())
      return blameEffort(start.read->value.getLoc());
    if (stuck)
      return blameUpdate(stuck);
    size_t numForced = path.assumptions.size();
    chooser.decideTests(/*onlyForced=*/false);
    if (path.assumptions.size() == numForced)
      break;
  }
  chooser.simplifyUpdates();
  assumeRoom(terms, path.assumptions);
  path.sureAccesses = findSureAccesses(terms, trip, path);
  return path;
}
