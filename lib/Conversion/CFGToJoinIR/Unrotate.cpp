//===- Unrotate.cpp - Move a rotated load back to the top of its loop -----===//
// LLVM copies the head of a loop before it and to its end, so that a carrier
// holds the element just loaded. The scan analysis wants one load, at the top:
//
//   c = *p; if (c) do { use(c); c = *++p; } while (c);
//     =>    if (*p) for (;; ++p) { c = *p; if (!c) break; use(c); }
//
// The tail of the body, from a load on, is moved to its start. For later trips
// that changes nothing, since the tail writes no memory and is rewritten in
// terms of the new carriers. The first trip gains the tail, so each load in it
// must repeat one made before the loop with no write since, each value must be
// what its carrier starts with, and each test must be one that a guard passed.
//===----------------------------------------------------------------------===//

#include "Raising.h"

#include "joinir/Analysis/IntegerOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::raising;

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

/// Whether `a` and `b` compute the same from the same operands, once a copy of
/// `a` has gone through `dropPromises`.
static bool isSameOperation(Operation *a, Operation *b) {
  if (a->getName() != b->getName() ||
      a->getNumOperands() != b->getNumOperands() ||
      a->getAttrDictionary() != b->getAttrDictionary())
    return false;
  return isa<LLVM::GEPOp, LLVM::AddOp>(a) ||
         a->getName().compareOpProperties(a->getPropertiesStorage(),
                                          b->getPropertiesStorage());
}

namespace {
/// An integer or address: `offset` plus multiples of values, modulo 2^64.
struct Sum {
  llvm::SmallDenseMap<Value, uint64_t, 4> factors;
  uint64_t offset = 0;

  bool isConstant() const {
    return llvm::all_of(llvm::make_second_range(factors),
                        [](uint64_t factor) { return factor == 0; });
  }
};

/// Adds `factor` times `value` to `sum`. `substitute` may add a value itself,
/// and then returns true.
void addTo(Sum &sum, Value value, uint64_t factor, unsigned depth,
           function_ref<bool(Value, uint64_t)> substitute = nullptr) {
  if (substitute && substitute(value, factor))
    return;
  auto add = [&](Value part, uint64_t scale) {
    addTo(sum, part, factor * scale, depth + 1, substitute);
  };
  Operation *op = depth < maxDepth ? value.getDefiningOp() : nullptr;
  auto gep = dyn_cast_or_null<LLVM::GEPOp>(op);
  unsigned elementWidth = gep && gep.getIndices().size() == 1
                              ? getIntegerWidth(gep.getElemType())
                              : 0;
  if (auto constant = getConstantInteger(value)) {
    sum.offset += factor * constant->sextOrTrunc(64).getZExtValue();
  } else if (isa_and_nonnull<arith::AddIOp, LLVM::AddOp>(op)) {
    add(op->getOperand(0), 1);
    add(op->getOperand(1), 1);
  } else if (llvm::is_contained({8U, 16U, 32U, 64U}, elementWidth) &&
             llvm::all_of(gep.getDynamicIndices().getTypes(),
                          [](Type type) { return type.isInteger(64); })) {
    add(gep.getBase(), 1);
    if (gep.getDynamicIndices().empty())
      sum.offset += factor * (elementWidth / 8) *
                    uint64_t(int64_t(gep.getRawConstantIndices()[0]));
    else
      add(gep.getDynamicIndices()[0], elementWidth / 8);
  } else {
    sum.factors[value] += factor;
  }
}

/// Sums are exact for addresses and for integers of up to 64 bits.
bool hasSum(Type type) {
  return isa<LLVM::LLVMPointerType>(type) ||
         (getIntegerWidth(type) != 0 && getIntegerWidth(type) <= 64);
}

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

/// The ops from one load to the `continue` that ends the body.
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
  }

  bool canMove() {
    for (auto [next, initial] : llvm::zip(nextValues, loop.getOperands()))
      if (moves(next) && !startsAs(next, initial))
        return false;
    for (Operation *op : ops)
      if (op->getNumRegions() != 0 && !canMoveTest(op))
        return false;
    return repeated.contains(ops.front()) &&
           llvm::all_of(ops, [&](Operation *op) {
             return repeated.contains(op) || mayRunEarly(op) ||
                    op->getNumRegions() != 0;
           });
  }

  void move() {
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

    Operation *repeat = &loop.getBody()->back();
    for (auto [index, carrier] : llvm::enumerate(loop.getCarriers())) {
      if (!moves(nextValues[index]))
        continue;
      Value value = atTop.lookup(nextValues[index]);
      if (getSourceName(value).empty() && !getSourceName(carrier).empty())
        value.setLoc(withSourceName(value.getLoc(), getSourceName(carrier)));
      carrier.replaceAllUsesWith(value);
      repeat->setOperand(index + 1, carrier);
    }
    for (Operation *op : llvm::reverse(ops))
      op->erase();
  }

private:
  bool moves(Value value) const { return ops.contains(value.getDefiningOp()); }

  Value getInitial(BlockArgument carrier) {
    return loop.getOperand(carrier.getArgNumber() - 1);
  }

  /// The constant by which `value`, if it is a carrier, grows on each trip.
  std::optional<uint64_t> getStep(Value value) {
    auto carrier = dyn_cast<BlockArgument>(value);
    if (!carrier || carrier.getOwner() != loop.getBody() ||
        !hasSum(value.getType()))
      return std::nullopt;
    Sum step;
    addTo(step, nextValues[carrier.getArgNumber() - 1], 1, 0);
    step.factors[carrier] -= 1;
    return step.isConstant() ? std::optional(step.offset) : std::nullopt;
  }

  /// Whether the next trip can compute what `value` was in this one.
  bool canExpress(Value value, unsigned depth = 0) {
    if (value == loop.getLabel() || loop.isDefinedOutsideOfLoop(value) ||
        carrierOfNext.contains(value) || getStep(value))
      return true;
    Operation *op = value.getDefiningOp();
    return op && depth < maxDepth && op->getNumRegions() == 0 &&
           op->getNumResults() == 1 && !isa<LLVM::FreezeOp>(op) &&
           (mayRunEarly(op) || moves(value)) &&
           llvm::all_of(
               op->getOperands(),
               [&](Value operand) { return canExpress(operand, depth + 1); });
  }

  bool hasSameSum(Value value, Value first) {
    Sum difference;
    bool isExact = hasSum(value.getType());
    addTo(difference, first, -1, 0);
    addTo(difference, value, 1, 0, [&](Value part, uint64_t factor) {
      if (BlockArgument carrier = carrierOfNext.lookup(part)) {
        addTo(difference, getInitial(carrier), factor, 0);
        return true;
      }
      std::optional<uint64_t> step = getStep(part);
      if (!step)
        return false;
      addTo(difference, getInitial(cast<BlockArgument>(part)), factor, 0);
      difference.offset -= factor * *step;
      return true;
    });
    return isExact && difference.isConstant() && difference.offset == 0;
  }

  /// Whether `value`, expressed at the top of the first trip, equals `first`.
  bool startsAs(Value value, Value first) {
    if (value.getType() != first.getType() || !canExpress(value))
      return false;
    if (value == first || hasSameSum(value, first))
      return !moves(value);
    if (BlockArgument carrier = carrierOfNext.lookup(value))
      return getInitial(carrier) == first;

    Operation *op = value.getDefiningOp(), *firstOp = first.getDefiningOp();
    if (!op || !firstOp || !onlyReads(op) || op->getNumResults() != 1 ||
        (getOwnEffect(op) == Effect::Read &&
         !(moves(value) && prelude.ops.contains(firstOp))) ||
        !isSameOperation(op, firstOp) || loop.isDefinedOutsideOfLoop(value))
      return false;
    for (auto [operand, other] :
         llvm::zip(op->getOperands(), firstOp->getOperands()))
      if (!startsAs(operand, other))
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
    if (std::optional<uint64_t> step = getStep(value))
      return stepBack(builder, value, *step);

    Operation *op = value.getDefiningOp();
    auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return express(builder, operand, done);
    });
    Operation *copy = builder.clone(*op);
    copy->setOperands(operands);
    done.map(value, copy->getResult(0));
    dropPromises(copy);
    return copy->getResult(0);
  }

  /// Sums prove values equal, but not that the first trip does not overflow.
  static void dropPromises(Operation *op) {
    if (auto gep = dyn_cast<LLVM::GEPOp>(op))
      gep.setNoWrapFlags(LLVM::GEPNoWrapFlags::none);
    else if (auto add = dyn_cast<LLVM::AddOp>(op))
      add.setOverflowFlags(LLVM::IntegerOverflowFlags::none);
    else if (auto add = dyn_cast<arith::AddIOp>(op))
      add.setOverflowFlags(arith::IntegerOverflowFlags::none);
  }

  static Value stepBack(OpBuilder &builder, Value carrier, uint64_t step) {
    Location loc = carrier.getParentRegion()->getLoc();
    Type type = carrier.getType();
    if (unsigned width = getIntegerWidth(type)) {
      Value back =
          createConstant(builder, loc, type, APInt(64, -step).trunc(width));
      return createIntegerOp(builder, loc, {Opcode::Add}, type,
                             {carrier, back});
    }
    Value back =
        createConstant(builder, loc, builder.getI64Type(), APInt(64, -step));
    return LLVM::GEPOp::create(builder, loc, type, builder.getI8Type(), carrier,
                               back);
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
};
} // namespace

bool raising::unrotate(LoopOp loop) {
  Operation *last = &loop.getBody()->back();
  if (!llvm::all_of(loop.getLabel().getUsers(),
                    [&](Operation *exit) {
                      return isa<ContinueOp>(exit) == (exit == last);
                    }) ||
      !isa<ContinueOp>(last) || cast<ContinueOp>(last).getTarget() != loop)
    return false;

  SmallVector<Operation *> loads;
  Operation *op = last->getPrevNode();
  for (unsigned step = 0; op && step != maxOps && keepsMemory(op); ++step) {
    if (onlyReads(op) && getOwnEffect(op) == Effect::Read)
      loads.push_back(op);
    op = op->getPrevNode();
  }
  if (loads.empty())
    return false;

  Prelude prelude(loop);
  for (Operation *load : llvm::reverse(loads)) {
    Tail tail(loop, prelude, load);
    if (tail.canMove()) {
      tail.move();
      return true;
    }
  }
  return false;
}
