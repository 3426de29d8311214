//===- Sites.cpp - Where in its loop an optional scan goes ----------------===//

#include "Sites.h"

#include "Breadth.h"
#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/Symbolic/Recurrence.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "joinir/Dialect/JoinIR/Utils/Emitter.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::joinir;

/// A longer rest of a trip is not copied, in ops.
static constexpr unsigned maxTailSize = 32;

Operation *joinir::findCut(LoopOp loop, Terms &terms, const Trip &trip) {
  Block *body = loop.getBody();
  uint64_t needed = trip.repeats->carriers;
  for (const Trip::Access &access : trip.accesses)
    if (access.stored && !access.cell)
      needed |= access.stored->carriers;
  for (const Trip::Access &access : llvm::reverse(trip.accesses)) {
    Operation *cut = body->findAncestorOpInBlock(*access.op);
    if (access.stored || access.cell || !cut)
      continue;
    auto holdsElement = [&](TermRef carrier) {
      auto isElement = [&](TermRef choice) {
        if (choice->is(Opcode::CastS) || choice->is(Opcode::CastU) ||
            choice->kind == Term::Table)
          choice = choice->operands[0];
        return terms.boolean(choice == access.location);
      };
      return needed & carrier->carriers &&
             !whereChoice(terms, trip.next[carrier->number], isElement)
                  ->isFalse();
    };
    const TermRef *held = llvm::find_if(trip.carriers, holdsElement);
    if (held == trip.carriers.end())
      continue;
    auto usesElement = [&](Operation *op) {
      return !trip.isCell(*held) &&
             llvm::any_of(loop.getCarriers()[(*held)->number].getUsers(),
                          [&](Operation *user) {
                            return !isDebugMarker(user) && op->isAncestor(user);
                          });
    };
    if (llvm::any_of(llvm::make_pointer_range(
                         llvm::make_range(cut->getIterator(), body->end())),
                     usesElement))
      continue;
    // The steps, the bounds and the load of a cursor before the read go with
    // it.
    for (Operation *before;
         (before = cut->getPrevNode()) && !usesElement(before) &&
         (onlyReads(before) || isDebugMarker(before) ||
          (getOnlyYieldingArm(before) && isIdle(*getOnlyYieldingArm(before))));)
      cut = before;
    return cut->getPrevNode() ? cut : nullptr;
  }
  return nullptr;
}

/// The ops that run after `destination`, up to and with the first that `isEnd`;
/// or none, if that is not a short and straight way.
static SmallVector<Operation *>
listTail(Operation *destination, function_ref<bool(Operation *)> isEnd) {
  SmallVector<Operation *> tail;
  for (Operation *op = destination->getNextNode();; op = op->getNextNode()) {
    tail.push_back(op);
    if (isEnd(op))
      return tail;
    if (op->getNextNode())
      continue;
    auto jump = dyn_cast<JumpOp>(op);
    op = jump               ? jump.getTarget()
         : isa<YieldOp>(op) ? op->getParentOp()
                            : nullptr;
    if (!isa_and_nonnull<JoinOp, IfOp, SwitchOp>(op) ||
        op->getParentOfType<LoopOp>() != destination->getParentOfType<LoopOp>())
      return {};
  }
}

static bool hasShortTail(LoopOp loop, Operation *cut, Operation *destination) {
  SmallVector<Operation *> tail = listTail(destination, [&](Operation *op) {
    auto repeat = dyn_cast<ContinueOp>(op);
    return cut ? op == cut : repeat && repeat.getTarget() == loop;
  });
  if (tail.empty())
    return false;
  unsigned size = 0;
  return llvm::none_of(ArrayRef(tail).drop_back(), [&](Operation *root) {
    return root
        ->walk([&](Operation *op) {
          size +=
              !isDebugMarker(op) && (op->getNumOperands() || !mayRunEarly(op));
          return isa<LoopOp>(op) || size > maxTailSize ? WalkResult::interrupt()
                                                       : WalkResult::advance();
        })
        .wasInterrupted();
  });
}

static size_t countWays(Operation *destination) {
  if (auto loop = dyn_cast<LoopOp>(destination))
    return getContinues(loop).size();
  if (auto join = dyn_cast<JoinOp>(destination))
    return llvm::range_size(join.getLabel().getUsers());
  return llvm::count_if(destination->getRegions(), yields);
}

/// The guards of `run` that come after a check for overlap, and that only a
/// call can change.
static SmallVector<std::pair<Value, bool>, 0> findFilters(const Trip &trip,
                                                          const Run &run) {
  SmallVector<std::pair<Value, bool>, 0> filters;
  bool isLate = false;
  for (const Run::EntryStep &step : run.entry) {
    isLate |= std::holds_alternative<Run::Apart>(step);
    const auto *guard = std::get_if<Run::Guard>(&step);
    if (!guard || !isLate)
      continue;
    bool truth = !guard->condition->isNot();
    TermRef test = truth ? guard->condition : guard->condition->operands[0];
    if (llvm::all_of(trip.carriers, [&](TermRef carrier) {
          return !(test->carriers & carrier->carriers) ||
                 trip.next[carrier->number] == carrier;
        }))
      for (Value value : trip.testValues.lookup(test))
        filters.emplace_back(value, truth);
  }
  return filters;
}

Run::Site joinir::chooseSite(LoopOp loop, Terms &terms, const Trip &trip,
                             const Run &run, TermRef read, Assuming &onPath,
                             ArrayRef<Run> earlier) {
  TermRef byte = run.streams[0].read->getByte();
  auto whenTaken = [&](const Run::Site &site) {
    TermRef when = terms.boolean(false);
    for (Operation *op : site.ways)
      when = terms.either(when, trip.ways.lookup(op).condition);
    return when;
  };
  auto getCoverage = [&](const Run::Site &site) {
    TermRef common = terms.isIn(byte, run.bytes);
    return getBreadth(
               asDecisionTree(
                   terms, terms.both(common, onPath(whenTaken(site))), byte),
               byte) /
           getBreadth(run.bytes);
  };
  SmallPtrSet<Operation *, 8> taken;
  for (const Run &other : earlier) {
    if (!other.site.ways.empty() && getCoverage(other.site) >= 0.5)
      return other.site;
    taken.insert_range(other.site.ways);
  }

  llvm::MapVector<Operation *, Run::Site> sites;
  Run::Site best = {loop};
  for (auto [op, way] : trip.ways) {
    auto [condition, destination] = way;
    if (taken.contains(op))
      continue;
    if (destination == loop)
      best.ways.push_back(op);
    if (!onPath(condition)->isFalse())
      sites.insert({destination, {destination}})
          .first->second.ways.push_back(op);
  }
  auto filters = findFilters(trip, run);
  // Beside a trip that stores, a try is cheap, and a broad run is likely. But a
  // text in another script may have no run of ASCII at all.
  bool followsAll = !run.stores.empty() && byte &&
                    getBreadth(run.bytes) >= 0.5 && !run.bytes.isAscii() &&
                    filters.empty();
  // Of two sites that seem alike, the earlier has fewer opaque trips.
  double narrowest = followsAll ? 0 : 2;
  for (const Run::Site &site : llvm::make_second_range(sites)) {
    double breadth =
        getBreadth(asDecisionTree(terms, whenTaken(site), read->getByte()),
                   read->getByte());
    if (breadth < narrowest * 0.99 &&
        site.ways.size() < countWays(site.destination) &&
        (site.destination == loop ||
         hasShortTail(loop, trip.cut, site.destination)) &&
        getCoverage(site) >= 0.9)
      std::tie(best, narrowest) = std::pair(site, breadth);
  }
  best.filters = filters;
  const Run *other =
      llvm::find_if(earlier, [](const Run &each) { return each.isOptional(); });
  return best.ways.empty() && !trip.cut && other != earlier.end() ? other->site
                                                                  : best;
}

/// Puts the body up to `cut` into a join that gives the values that are live
/// there, and returns the jump at its end.
static JumpOp joinAt(LoopOp loop, Operation *cut) {
  Block *body = loop.getBody();
  for (Operation &op : llvm::make_early_inc_range(
           llvm::make_range(body->begin(), cut->getIterator())))
    if (!op.getNumOperands() && mayRunEarly(&op))
      op.moveBefore(loop);
  SmallVector<Value> live = getLiveValues(cut);
  Emitter emit(cut);
  JoinOp join;
  emit.join(ValueRange(live).getTypes(), [&](Value label) {
    join = cast<JoinOp>(label.getParentBlock()->getParentOp());
    emit.leave(label, live);
  });
  join.getBody()->getOperations().splice(join.getBody()->begin(),
                                         body->getOperations(), body->begin(),
                                         join->getIterator());
  for (auto [value, result] : llvm::zip(live, join.getResults()))
    value.replaceUsesWithIf(result, [&](OpOperand &use) {
      return !join->isAncestor(use.getOwner());
    });
  return cast<JumpOp>(join.getBody()->back());
}

/// Runs `bypass`, which must end in an exit, where a filter that has been
/// computed by then fails.
static void emitFilters(Emitter &emit, const Run::Site &site, Operation *way,
                        function_ref<void()> bypass) {
  DominanceInfo dominance;
  for (auto [test, truth] : site.filters)
    if (dominance.properlyDominates(test, way))
      emit.when(emit.ne(emit.freeze(test), truth), bypass);
}

/// Gives the ways of `site` a copy of the ops up to the next exit to `end`:
///
///   r = D; tail(r)   =>   r = join { s = join { D }; tail(s) }; tail(r)
///
/// The ways now lead to the inner join, and the end of `D` to the outer.
static ExitOpInterface separate(const Run::Site &site, Operation *end) {
  Operation *destination = site.destination;
  SmallVector<Operation *> tail = listTail(destination, [&](Operation *op) {
    return isa<ContinueOp, JumpOp>(op) &&
           cast<ExitOpInterface>(op).getTarget() == end;
  });
  Emitter emit(destination);
  TypeRange types = destination->getResultTypes();
  auto others = JoinOp::create(emit, emit.loc, types);
  destination->replaceAllUsesWith(others.getResults());
  emit.setInsertionPointToEnd(others.getBody());
  IRMapping copies;
  copies.map(others.getResults(), emit.join(types, [&](Value common) {
    destination->moveBefore(emit.getBlock(), emit.getInsertionPoint());
    emit.leave(others.getLabel(), destination->getResults());
    for (Operation *way : site.ways) {
      if (way == destination) {
        emit.createBlock(&cast<IfOp>(way).getElseRegion());
        way = YieldOp::create(emit, emit.loc);
      }
      ValueRange values = way->getOperands().take_back(types.size());
      emit.setInsertionPoint(way);
      emitFilters(emit, site, way,
                  [&] { emit.leave(others.getLabel(), values); });
      emit.leave(common, values);
      way->erase();
    }
  }));

  for (Operation *op : ArrayRef(tail).drop_back()) {
    if (op->getNextNode()) {
      emit.clone(*op, copies);
      continue;
    }
    auto jump = dyn_cast<JumpOp>(op);
    ResultRange results =
        (jump ? jump.getTarget() : op->getParentOp())->getResults();
    for (auto [result, value] :
         llvm::zip(results, op->getOperands().take_back(results.size())))
      copies.map(result, copies.lookupOrDefault(value));
  }
  return cast<ExitOpInterface>(emit.clone(*tail.back(), copies));
}

SmallVector<ExitOpInterface> joinir::makeSites(LoopOp loop,
                                               ArrayRef<Run> runs) {
  JumpOp atCut = runs[0].cut ? joinAt(loop, runs[0].cut) : nullptr;
  Operation *end = atCut ? atCut->getParentOp() : loop;
  SmallVector<ExitOpInterface> sites(runs.size());
  auto make = [&](const Run::Site &site) -> ExitOpInterface {
    if (site.destination != loop)
      return separate(site, end);
    if (atCut)
      return atCut;
    for (Operation *way : site.ways) {
      Emitter emit(way);
      emitFilters(emit, site, way, [&] { emit.clone(*way); });
    }
    return mergeContinues(
        loop, &loop.getBody()->front(),
        llvm::map_to_vector(site.ways, llvm::CastTo<ContinueOp>));
  };
  for (auto [run, site] : llvm::zip(runs, sites)) {
    if (!run.isOptional())
      continue;
    const Run *same = llvm::find_if(runs, [&, &run = run](const Run &other) {
      return other.isOptional() && other.site == run.site;
    });
    site = same == &run ? make(run.site) : sites[same - runs.begin()];
  }
  return sites;
}
