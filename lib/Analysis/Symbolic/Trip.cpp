//===- Trip.cpp - One trip of a loop, run symbolically --------------------===//
// Control flow becomes conditions and selects. An inner loop is followed only
// while a byte alone decides its trips, as in a search of a constant string, so
// the work for a whole function stays linear in its size.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/Symbolic/Trip.h"

#include "joinir/Analysis/Effects.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// Paths that reach one place: when they do, and with what values.
struct Arrival {
  TermRef condition;
  SmallVector<TermRef> values = {};
};

class TripRunner {
public:
  TripRunner(Trip &trip, Terms &terms, Operation *function, Operation *scope)
      : trip(trip), terms(terms), scope(scope), activeCallees({function}) {}

  /// Runs the body of `loop` once, and returns the paths that continue it.
  Arrival runBody(LoopOp loop, TermRef live, ArrayRef<TermRef> carriers) {
    bind(loop.getCarriers(), carriers);
    continues[loop] = nowhere();
    runBlock(*loop.getBody(), live);
    return continues.find(loop)->second;
  }

  /// Runs `op` as if it were always reached.
  Arrival runStatement(Operation *op) {
    Arrival past = runOp(op, terms.boolean(true));
    if (!past.condition->isFalse())
      bind(op->getResults(), past.values);
    return past;
  }

private:
  Arrival nowhere() { return {terms.boolean(false)}; }
  Arrival always(SmallVector<TermRef> values = {}) {
    return {terms.boolean(true), std::move(values)};
  }

  TermRef get(Value value) {
    TermRef term = known.lookup(value);
    return term ? term : terms.outer(value);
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
    if (!trip.firstOpaqueOp && !live->isFalse())
      trip.firstOpaqueOp = op;
    trip.opaque = terms.either(trip.opaque, live);
    return nowhere();
  }

  // These take the condition under which their op is reached. The condition
  // that they return, of getting past it, takes that one for granted.
  Arrival runBlock(Block &block, TermRef live);
  Arrival runOp(Operation *op, TermRef live);
  Arrival runArm(Region &arm, TermRef live, TermRef condition);
  Arrival runSwitch(SwitchOp op, TermRef live);
  Arrival runLabelled(Operation *op, TermRef live);
  Arrival runCall(func::CallOp call, TermRef live);
  Arrival runRead(Operation *op, TermRef live, ArrayRef<TermRef> place);
  Arrival runStore(Operation *op, TermRef live, ArrayRef<TermRef> place,
                   Value value);
  Arrival pastStore(Operation *op, TermRef live);
  void takeExit(ExitOpInterface exit, TermRef live);
  TermRef getAddress(LLVM::GEPOp gep);

  Trip &trip;
  Terms &terms;
  Operation *scope;
  DenseMap<Value, TermRef> known;
  /// By target. An exit to any other op leaves the trip.
  DenseMap<Operation *, Arrival> continues, leaves;
  SmallPtrSet<Operation *, 4> activeCallees;
  bool inInnerLoop = false;
  unsigned numOps = 0;
};
} // namespace

Arrival TripRunner::runBlock(Block &block, TermRef live) {
  TermRef reached = terms.boolean(true);
  for (Operation &op : block) {
    TermRef here = terms.both(live, reached);
    if (here->isFalse())
      return nowhere();
    if (isa<YieldOp, scf::YieldOp, func::ReturnOp>(op))
      return {reached, get(op.getOperands())};
    Arrival past =
        ++numOps > Trip::maxOps ? giveUp(&op, here) : runOp(&op, here);
    if (past.condition->isFalse())
      return past;
    bind(op.getResults(), past.values);
    reached = terms.both(reached, past.condition);
  }
  llvm_unreachable("no op gets past an exit");
}

Arrival TripRunner::runArm(Region &arm, TermRef live, TermRef condition) {
  return arm.empty() ? always()
                     : runBlock(arm.front(), terms.both(live, condition));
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

Arrival TripRunner::runLabelled(Operation *op, TermRef live) {
  leaves[op] = nowhere();
  if (auto loop = dyn_cast<LoopOp>(op)) {
    Arrival again = {live, get(loop.getInitialValues())};
    auto isConstant = [](TermRef term) { return term->kind == Term::Constant; };
    if (inInnerLoop)
      return giveUp(op, live);
    llvm::SaveAndRestore inside(inInnerLoop, true);
    while (llvm::any_of(again.values, isConstant)) {
      TermRef entered = again.condition;
      again = runBody(loop, entered, again.values);
      bool knownTrips = true;
      visitTerms(again.condition, [&](TermRef term) {
        bool known = term == entered ||
                     (entered->isNot() && term == entered->operands[0]) ||
                     isConstant(term) || term->getByte();
        knownTrips &= known || term->is(Opcode::Select);
        return !known && knownTrips;
      });
      if (!knownTrips)
        break;
    }
    giveUp(op, again.condition);
  } else {
    runBlock(op->getRegion(0).front(), live);
  }
  return leaves.find(op)->second;
}

void TripRunner::takeExit(ExitOpInterface exit, TermRef live) {
  auto &targets = isa<ContinueOp>(exit) ? continues : leaves;
  auto target = targets.find(exit.getTarget());
  if (target == targets.end())
    trip.exits.push_back({live, exit, get(exit.getValues())});
  else
    target->second =
        choose(live, always(get(exit.getValues())), target->second);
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

/// Memory is known only up to the trip's store.
Arrival TripRunner::pastStore(Operation *op, TermRef live) {
  giveUp(op, terms.both(live, trip.store.condition));
  return {terms.negate(trip.store.condition)};
}

Arrival TripRunner::runRead(Operation *op, TermRef live,
                            ArrayRef<TermRef> place) {
  TermRef element = terms.like(Term::Read, op->getResult(0), place);
  auto foreign = dyn_cast<ElementReadOpInterface>(op);
  bool neverWritten =
      element->kind != Term::Read || (foreign && foreign.isImmutable());
  Arrival past = neverWritten ? always() : pastStore(op, live);
  if (element->kind == Term::Read)
    trip.reads.push_back({terms.both(live, past.condition), element});
  return {past.condition, {element}};
}

Arrival TripRunner::runStore(Operation *op, TermRef live,
                             ArrayRef<TermRef> place, Value value) {
  Trip::Store &store = trip.store;
  if (store.value &&
      (place != ArrayRef(store.place) || value.getType() != store.value->type))
    return giveUp(op, live);
  Arrival past = pastStore(op, live);
  live = terms.both(live, past.condition);
  store.value =
      store.value ? terms.select(live, get(value), store.value) : get(value);
  store.condition = terms.either(store.condition, live);
  store.place.assign(place);
  return past;
}

/// A pointer plus bytes, for steps through arrays; otherwise null.
TermRef TripRunner::getAddress(LLVM::GEPOp gep) {
  Type i64 = IntegerType::get(gep.getContext(), 64),
       element = gep.getElemType();
  if (!isa<LLVM::LLVMPointerType>(gep.getType()))
    return nullptr;
  TermRef offset = terms.constant(i64, 0);
  for (auto [depth, index] : llvm::enumerate(gep.getIndices())) {
    if (depth > 0) {
      auto array = dyn_cast<LLVM::LLVMArrayType>(element);
      if (!array)
        return nullptr;
      element = array.getElementType();
    }
    uint64_t count = 1;
    Type scalar = element;
    while (auto array = dyn_cast<LLVM::LLVMArrayType>(scalar)) {
      count *= array.getNumElements();
      scalar = array.getElementType();
    }
    unsigned bits = scalar.isIntOrFloat() ? scalar.getIntOrFloatBitWidth() : 0;
    auto dynamic = dyn_cast<Value>(index);
    if (bits < 8 || !llvm::isPowerOf2_32(bits) ||
        (dynamic && getIntegerWidth(dynamic.getType()) > Terms::maxWidth))
      return nullptr;
    TermRef steps =
        dynamic ? terms.cast(get(dynamic), i64, /*isSigned=*/true)
                : terms.constant(i64, cast<IntegerAttr>(index).getInt());
    offset = terms.binary(Opcode::Add, offset,
                          terms.binary(Opcode::Mul, steps,
                                       terms.constant(i64, count * bits / 8)));
  }
  return terms.binary(Opcode::Add, get(gep.getBase()), offset);
}

template <typename AccessOp>
static bool isPlain(AccessOp op) {
  return !op.getVolatile_() &&
         op.getOrdering() == LLVM::AtomicOrdering::not_atomic;
}

Arrival TripRunner::runOp(Operation *op, TermRef live) {
  auto isWide = [](Type type) {
    return getIntegerWidth(type) > Terms::maxWidth;
  };
  bool isNarrow = llvm::none_of(op->getOperandTypes(), isWide) &&
                  llvm::none_of(op->getResultTypes(), isWide);
  if (std::optional<IntegerOp> integer = decodeIntegerOp(op);
      integer && isNarrow)
    return always({terms.integer(*integer, op->getResultTypes()[0],
                                 get(op->getOperands()))});
  if (op->getNumResults() == 1 && isNarrow &&
      getConstantInteger(op->getResult(0)))
    return always({terms.outer(op->getResult(0))});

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

  if (auto load = dyn_cast<memref::LoadOp>(op);
      load && load.getIndices().size() == 1)
    return runRead(op, live, get(op->getOperands()));
  if (auto store = dyn_cast<memref::StoreOp>(op);
      store && store.getIndices().size() == 1)
    return runStore(op, live, get(op->getOperands().drop_front()),
                    store.getValue());
  if (auto load = dyn_cast<LLVM::LoadOp>(op))
    return isPlain(load) ? runRead(op, live, get(load.getAddr()))
                         : giveUp(op, live);
  if (auto store = dyn_cast<LLVM::StoreOp>(op); store && isPlain(store))
    return runStore(op, live, get(store.getAddr()), store.getValue());
  if (auto read = dyn_cast<ElementReadOpInterface>(op))
    return runRead(op, live, {get(read.getBuffer()), get(read.getPosition())});
  if (auto append = dyn_cast<AppendOpInterface>(op))
    return always(
        {terms.like(Term::Append, op->getResult(0),
                    {get(append.getBase()), get(append.getPiece())})});
  if (auto gep = dyn_cast<LLVM::GEPOp>(op))
    if (TermRef address = getAddress(gep))
      return always({address});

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

std::optional<Trip> Trip::run(LoopOp loop, Terms &terms, Operation *scope,
                              const llvm::MapVector<TermRef, TermRef> &given) {
  if (loop.getCarriers().size() > Terms::maxCarriers)
    return std::nullopt;
  Trip trip;
  trip.opaque = trip.store.condition = terms.boolean(false);
  for (auto [index, carrier] : llvm::enumerate(loop.getCarriers()))
    trip.carriers.push_back(terms.carrier(carrier, index));
  auto start = llvm::map_to_vector(trip.carriers, [&](TermRef carrier) {
    return given.contains(carrier) ? given.lookup(carrier) : carrier;
  });
  Arrival again =
      TripRunner(trip, terms, loop->getParentOfType<func::FuncOp>(), scope)
          .runBody(loop, terms.boolean(true), start);
  trip.repeats = again.condition;
  trip.next = again.condition->isFalse() ? trip.carriers : again.values;
  return trip;
}

SmallVector<std::pair<Operation *, SmallVector<TermRef>>, 0>
mlir::joinir::findPureStatements(LoopOp loop, Terms &terms, Operation *scope) {
  Trip trip;
  trip.opaque = trip.store.condition = terms.boolean(false);
  TripRunner runner(trip, terms, loop->getParentOfType<func::FuncOp>(), scope);
  SmallVector<std::pair<Operation *, SmallVector<TermRef>>, 0> found;
  for (Operation &op : *loop.getBody()) {
    // A guard's arm does not come back, so nothing in it matters.
    if (auto guard = dyn_cast<IfOp>(op);
        guard && !guard.getElseBlock() &&
        !isa<YieldOp>(guard.getThenBlock()->back()))
      continue;
    size_t numExits = trip.exits.size();
    Arrival past = runner.runStatement(&op);
    if (past.condition->isFalse() || !trip.opaque->isFalse() ||
        trip.store.value)
      break;
    if (past.condition->isTrue() && trip.exits.size() == numExits)
      found.emplace_back(&op, past.values);
  }
  return found;
}
