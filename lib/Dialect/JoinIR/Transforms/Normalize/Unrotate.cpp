//===- Unrotate.cpp - Move the end of a rotated loop back to its top ------===//
// LLVM copies the head of a loop before it and to its end, so that a carrier
// holds the element just loaded. Promotion does so with a join of all the
// tests. The scan analysis wants one copy, at the top:
//
//   c = *p; if (c) do { use(c); c = *++p; } while (c);
//     =>    if (*p) for (;; ++p) { c = *p; if (!c) break; use(c); }
//
// The tail of the body is moved to its start, and rewritten in terms of the new
// carriers. For every trip but the first, the same ops then run in the same
// order. The first trip gains a tail, which must not be noticed. So each value
// must be what its carrier starts with, each test must be one that the way to
// the loop has passed, and each load must repeat one made there with no write
// since. A join may do anything, because it takes the place of the same join
// just before the loop.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/Sums.h"
#include "joinir/Dialect/JoinIR/Transforms/CanonicalizeLoops.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "joinir-raise"

using namespace mlir;
using namespace mlir::joinir;

/// How far to look before the loop and before its end, in ops, and how deep
/// into an expression.
constexpr unsigned maxOps = 48, maxDepth = 8;

/// The idle arm of an `if` or `switch` whose other arms all exit; else null.
static Region *getPassingArm(Operation *op) {
  Region *arm = getOnlyYieldingArm(op);
  return arm && op->getNumResults() == 0 && isIdle(*arm) ? arm : nullptr;
}

/// Whether memory is the same after `op` as before it.
static bool keepsMemory(Operation *op) {
  return onlyReads(op) || isDebugMarker(op) || getPassingArm(op);
}

/// Like `doTheSame`, once a copy of `a` has gone through `dropPromises`.
static bool isSameOperation(Operation *a, Operation *b,
                            function_ref<bool(Value, Value)> matches) {
  if (!isa<LLVM::GEPOp, LLVM::AddOp>(a) || a->getName() != b->getName())
    return doTheSame(a, b, matches);
  auto x = dyn_cast<LLVM::GEPOp>(a), y = dyn_cast<LLVM::GEPOp>(b);
  return (!x || (x.getElemType() == y.getElemType() &&
                 x.getRawConstantIndices() == y.getRawConstantIndices())) &&
         llvm::equal(a->getOperands(), b->getOperands(), matches);
}

namespace {
/// What runs just before a loop, with no write in between.
struct Prelude {
  explicit Prelude(Operation *op) {
    for (unsigned step = 0; step != maxOps; ++step) {
      if (Operation *previous = op->getPrevNode()) {
        op = previous;
        if (!keepsMemory(op))
          return;
        if (Region *arm = getPassingArm(op))
          takenArms.push_back(arm);
        ops.insert(op);
        continue;
      }
      Region *region = op->getParentRegion();
      op = region->getParentOp();
      if (isa<IfOp, SwitchOp>(op))
        takenArms.push_back(region);
      else if (!isa<JoinOp>(op))
        return;
    }
  }

  SmallPtrSet<Operation *, 16> ops;
  SmallVector<Region *> takenArms;
};

/// The ops from one load or join to the `continue` that ends the body.
class Tail {
public:
  Tail(LoopOp loop, const Prelude &prelude, Operation *load)
      : loop(loop), prelude(prelude),
        nextValues(cast<ContinueOp>(loop.getBody()->back()).getValues()) {
    for (Operation *op = load; op->getNextNode(); op = op->getNextNode())
      if (isDebugMarker(op) || !mayRunEarly(op) ||
          llvm::any_of(op->getOperands(), [&](Value v) { return moves(v); }))
        ops.insert(op);
    for (auto [carrier, next] : llvm::zip(loop.getCarriers(), nextValues))
      if (!moves(next) && !loop.isDefinedOutsideOfLoop(next))
        carrierOfNext.try_emplace(next, carrier);

    // Before the first trip, a carrier that steps was one step back.
    Sums now(Sums::Reading::Straight);
    for (auto [carrier, initial] :
         llvm::zip(loop.getCarriers(), loop.getOperands())) {
      std::optional<Sum> step = now.getStep(carrier);
      if (!step || !(getIntegerWidth(carrier.getType()) ||
                     isa<LLVM::LLVMPointerType>(carrier.getType())))
        continue;
      steps[carrier] = step->constant;
      Sum before = *now.getCommon(initial);
      before.constant -= step->constant;
      atFirstTrip.assume(carrier, before);
    }
    for (auto [next, carrier] : carrierOfNext)
      atFirstTrip.assume(next, *now.getCommon(getInitial(carrier)));
  }

  bool canMove() {
    for (auto [next, initial] : llvm::zip(nextValues, loop.getOperands()))
      if (moves(next) && !startsAs(next, initial))
        return false;
    for (Operation *op : ops)
      if (getPassingArm(op) && !canMoveTest(op))
        return false;
    return repeated.contains(ops.front()) &&
           llvm::all_of(ops, [&](Operation *op) {
             return repeated.contains(op) || mayRunEarly(op) ||
                    getPassingArm(op);
           });
  }

  void move() {
    LDBG() << "unrotating from " << ops.front()->getLoc();
    Operation *top = &loop.getBody()->front();
    IRMapping atTop;
    OpBuilder builder(top);
    for (Operation *op : ops) {
      if (repeated.contains(op)) {
        express(builder, op->getResult(0), atTop);
      } else if (op->getNumRegions() != 0) {
        Value selector = express(builder, op->getOperand(0), atTop);
        Operation *test = builder.clone(*op);
        test->setOperand(0, selector);
        for (Region &arm : test->getRegions())
          rewriteArm(arm, atTop);
      }
    }

    SmallVector<std::pair<BlockArgument, Value>> replaced;
    for (auto [next, carrier] : llvm::zip(nextValues, loop.getCarriers())) {
      if (!moves(next))
        continue;
      Value value = atTop.lookup(next);
      if (getSourceName(value).empty() && !getSourceName(carrier).empty() &&
          !value.getDefiningOp<JoinOp>())
        value.setLoc(withSourceName(value.getLoc(), getSourceName(carrier)));
      replaced.emplace_back(carrier, value);
    }
    for (auto [carrier, value] : llvm::reverse(replaced))
      replaceCarrier(carrier, value);
    for (Operation *op : llvm::reverse(ops))
      op->erase();
  }

private:
  bool moves(Value value) const { return ops.contains(value.getDefiningOp()); }

  Value getInitial(BlockArgument carrier) {
    return loop.getOperand(carrier.getArgNumber() - 1);
  }

  /// Whether the next trip can compute what `value` was in this one.
  bool canExpress(Value value, unsigned depth = 0) {
    if (value == loop.getLabel() || loop.isDefinedOutsideOfLoop(value) ||
        carrierOfNext.contains(value) || steps.contains(value))
      return true;
    Operation *op = value.getDefiningOp();
    return op && depth < maxDepth && !isa<LLVM::FreezeOp>(op) &&
           (op->getNumResults() == 1 || isa<JoinOp>(op)) &&
           (mayRunEarly(op) || moves(value)) &&
           llvm::all_of(
               getInputs(op),
               [&](Value input) { return canExpress(input, depth + 1); });
  }

  static SetVector<Value> getInputs(Operation *op) {
    SetVector<Value> inputs(op->operand_begin(), op->operand_end());
    getUsedValuesDefinedAbove(op->getRegions(), inputs);
    return inputs;
  }

  /// Whether `value`, expressed at the top of the first trip, equals `first`.
  bool startsAs(Value value, Value first) {
    if (value.getType() != first.getType() || !canExpress(value))
      return false;
    if (value == first || atFirstTrip.getCommon({value, first}))
      return !moves(value);
    if (BlockArgument carrier = carrierOfNext.lookup(value))
      return getInitial(carrier) == first;

    Operation *op = value.getDefiningOp(), *firstOp = first.getDefiningOp();
    if (!op || !firstOp || loop.isDefinedOutsideOfLoop(value))
      return false;
    bool mayRepeat =
        isa<JoinOp>(op) ? firstOp == loop->getPrevNode() &&
                              cast<OpResult>(value).getResultNumber() ==
                                  cast<OpResult>(first).getResultNumber()
                        : onlyReads(op) &&
                              (getOwnEffect(op) == Effect::None ||
                               (moves(value) && prelude.ops.contains(firstOp)));
    if (!mayRepeat || !isSameOperation(op, firstOp, [&](Value a, Value b) {
          return startsAs(a, b);
        }))
      return false;
    repeated.insert(op);
    return true;
  }

  bool canMoveTest(Operation *test) {
    unsigned passing = getPassingArm(test)->getRegionNumber();
    auto isSameTest = [&](Region *arm) {
      Operation *guard = arm->getParentOp();
      return guard->getName() == test->getName() &&
             arm->getRegionNumber() == passing &&
             (isa<IfOp>(test) || cast<SwitchOp>(test).getCases() ==
                                     cast<SwitchOp>(guard).getCases()) &&
             startsAs(test->getOperand(0), guard->getOperand(0));
    };
    bool movable = llvm::any_of(prelude.takenArms, isSameTest);
    visitUsedValuesDefinedAbove(test->getRegions(), [&](OpOperand *use) {
      movable &= isDebugMarker(use->getOwner()) || canExpress(use->get());
    });
    return movable;
  }

  /// Creates what `canExpress` promised.
  Value express(OpBuilder &builder, Value value, IRMapping &done) {
    if (value == loop.getLabel() || loop.isDefinedOutsideOfLoop(value))
      return value;
    if (Value known = done.lookupOrNull(value))
      return known;
    if (BlockArgument carrier = carrierOfNext.lookup(value))
      return carrier;
    if (steps.contains(value))
      return stepBack(builder, value, steps[value]);

    Operation *op = value.getDefiningOp();
    IRMapping inputs;
    for (Value input : getInputs(op))
      inputs.map(input, express(builder, input, done));
    done.map(op->getResults(),
             dropPromises(builder.clone(*op, inputs))->getResults());
    return done.lookup(value);
  }

  /// Sums prove values equal, but not that the first trip does not overflow.
  static Operation *dropPromises(Operation *op) {
    if (auto gep = dyn_cast<LLVM::GEPOp>(op)) {
      gep.setNoWrapFlags(LLVM::GEPNoWrapFlags::none);
    } else if (auto flags = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op)) {
      flags.setOverflowFlags(LLVM::IntegerOverflowFlags::none);
    } else if (auto flags =
                   dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
      op->setAttr(flags.getIntegerOverflowAttrName(),
                  arith::IntegerOverflowFlagsAttr::get(
                      op->getContext(), arith::IntegerOverflowFlags::none));
    } else if (auto bitwise = dyn_cast<LLVM::OrOp>(op);
               bitwise && bitwise.getIsDisjoint()) {
      return IRRewriter(op).replaceOpWithNewOp<LLVM::AddOp>(
          op, bitwise.getLhs(), bitwise.getRhs());
    }
    return op;
  }

  static Value stepBack(OpBuilder &builder, Value carrier, const APInt &step) {
    Location loc = carrier.getParentRegion()->getLoc();
    Type type = carrier.getType();
    if (getIntegerWidth(type))
      return createIntegerOp(
          builder, loc, {Opcode::Add}, type,
          {carrier, createConstant(builder, loc, type, -step)});
    return LLVM::GEPOp::create(
        builder, loc, type, builder.getI8Type(), carrier,
        createConstant(builder, loc, builder.getI64Type(), -step));
  }

  /// An arm never runs on the first trip, so it computes its own inputs.
  void rewriteArm(Region &arm, IRMapping done) {
    if (arm.empty())
      return;
    SmallVector<OpOperand *> uses;
    visitUsedValuesDefinedAbove(arm, arm,
                                [&](OpOperand *use) { uses.push_back(use); });
    auto builder = OpBuilder::atBlockBegin(&arm.front());
    SmallVector<Operation *> markers;
    for (OpOperand *use : uses) {
      if (!isDebugMarker(use->getOwner()))
        use->set(express(builder, use->get(), done));
      else if (!loop.isDefinedOutsideOfLoop(use->get()))
        markers.push_back(use->getOwner());
    }
    for (Operation *marker : markers)
      marker->erase();
  }

  LoopOp loop;
  const Prelude &prelude;
  OperandRange nextValues;
  /// All of the tail but the pure ops that need nothing from it.
  SetVector<Operation *> ops;
  /// The ops that are known to repeat one before the loop.
  DenseSet<Operation *> repeated;
  DenseMap<Value, BlockArgument> carrierOfNext;
  DenseMap<Value, APInt> steps;
  /// Knows what `express` makes of a value in the first trip.
  Sums atFirstTrip{Sums::Reading::Straight};
};
} // namespace

/// Moves the longest tail that can be moved, of those that begin at `starts`.
static bool unrotate(LoopOp loop, ArrayRef<Operation *> starts) {
  if (starts.empty() ||
      !llvm::equal(getContinues(loop),
                   ArrayRef(dyn_cast<ContinueOp>(loop.getBody()->back()))))
    return false;
  Prelude prelude(loop);
  for (Operation *start : llvm::reverse(starts)) {
    Tail tail(loop, prelude, start);
    if (tail.canMove()) {
      tail.move();
      return true;
    }
  }
  return false;
}

bool joinir::unrotateLoads(Operation *root) {
  bool changed = false;
  root->walk([&](LoopOp loop) {
    SmallVector<Operation *> loads;
    Operation *op = loop.getBody()->back().getPrevNode();
    for (unsigned step = 0; op && step != maxOps && keepsMemory(op); ++step) {
      if (onlyReads(op) && getOwnEffect(op) == Effect::Read)
        loads.push_back(op);
      op = op->getPrevNode();
    }
    changed |= unrotate(loop, loads);
  });
  return changed;
}

/// The join just before `op` that gives its last operands and nothing else.
static JoinOp getTests(Operation *op) {
  auto join = dyn_cast_or_null<JoinOp>(op->getPrevNode());
  return join && join.getNumResults() != 0 &&
                 llvm::equal(op->getOperands().take_back(join.getNumResults()),
                             join.getResults()) &&
                 llvm::all_of(join.getResults(),
                              [](Value result) { return result.hasOneUse(); })
             ? join
             : nullptr;
}

bool joinir::demoteCarriers(Operation *root) {
  bool changed = false;
  root->walk([&](LoopOp loop) {
    JoinOp first = getTests(loop), later = getTests(&loop.getBody()->back());
    if (first && later && unrotate(loop, later.getOperation())) {
      first.erase();
      changed = true;
    }
  });
  return changed;
}
