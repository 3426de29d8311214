//===- CountedLoop.cpp - Loops whose trips can be counted in advance ------===//

#include "joinir/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/IR/ConstantRange.h"

using namespace mlir;
using namespace mlir::joinir;
using Predicate = arith::CmpIPredicate;
using Wrap = CountedLoop::Wrap;

/// No loop is taken to make 2 to this power of trips: years, at 1 ns each.
static constexpr unsigned unreachableTripBits = 56;

bool CountedLoop::isUnsigned() const {
  return llvm::is_contained({Predicate::ult, Predicate::ule, Predicate::ugt,
                             Predicate::uge, Predicate::ne},
                            predicate);
}

bool CountedLoop::isInclusive() const {
  return llvm::is_contained(
      {Predicate::sle, Predicate::sge, Predicate::ule, Predicate::uge},
      predicate);
}

static bool approachesBound(Predicate predicate, const APInt &step) {
  if (step.isZero() || step.isMinSignedValue() || predicate == Predicate::eq)
    return false;
  if (predicate == Predicate::ne)
    return step.abs().isOne();
  return step.isNegative() !=
         llvm::is_contained(
             {Predicate::slt, Predicate::sle, Predicate::ult, Predicate::ule},
             predicate);
}

/// What the op that defines `value` says of it.
static llvm::ConstantRange getRange(Value value) {
  using llvm::ConstantRange;
  unsigned width = getIntegerWidth(value.getType());
  if (std::optional<APInt> constant = getConstantInteger(value))
    return {*constant};
  Operation *op = value.getDefiningOp();
  if (isa_and_nonnull<memref::DimOp>(op))
    return {APInt::getZero(width), APInt::getSignedMinValue(width)};
  std::optional<IntegerOp> cast = decodeIntegerOp(op);
  if (!cast || (cast->opcode != Opcode::CastS && cast->opcode != Opcode::CastU))
    return ConstantRange::getFull(width);
  auto source =
      ConstantRange::getFull(getIntegerWidth(op->getOperand(0).getType()));
  return cast->opcode == Opcode::CastS ? source.sextOrTrunc(width)
                                       : source.zextOrTrunc(width);
}

/// Gives nothing if the counter may wrap around and the loop still end.
static std::optional<Wrap> classifyWrap(const CountedLoop &loop,
                                        Value initial) {
  if (loop.predicate == Predicate::ne)
    return Wrap::Never;

  // Every position is measured as its distance from the end of the type that
  // the counter moves toward.
  unsigned width = loop.step.getBitWidth();
  bool up = !loop.step.isNegative();
  APInt end = loop.isUnsigned() ? APInt::getMaxValue(width)
                                : APInt::getSignedMaxValue(width);
  auto getRoom = [&](const llvm::ConstantRange &range) {
    if (loop.isUnsigned())
      return up ? end - range.getUnsignedMax() : range.getUnsignedMin();
    return up ? end - range.getSignedMax() : range.getSignedMin() - (end + 1);
  };
  llvm::ConstantRange bounds = getRange(loop.bound->get());
  llvm::ConstantRange starts = getRange(initial).add(loop.offset);
  APInt stride = loop.step.abs();
  APInt atBound = getRoom(bounds), atStart = getRoom(starts);
  if (atBound.uge(loop.isInclusive() ? stride : stride - 1))
    return Wrap::Never;

  if (bounds.isSingleElement() && starts.isSingleElement()) {
    APInt atLast = atStart.urem(stride);
    if (loop.isInclusive() ? atLast.ult(atBound) : atLast.ule(atBound))
      return Wrap::Never;
    return std::nullopt;
  }
  auto isOutOfReach = [&](const APInt &distance) {
    return distance.udiv(stride).getActiveBits() > unreachableTripBits;
  };
  if (isOutOfReach(atStart))
    return Wrap::OutOfReach;
  // A power of two visits the same values after the wrap as before it.
  if (stride.isPowerOf2() || isOutOfReach(APInt::getMaxValue(width)))
    return Wrap::Endless;
  return std::nullopt;
}

std::optional<Missing> LoopAnalysis::findEarlyExit(LoopOp loop,
                                                   HeaderTest header) const {
  Operation *exit =
      mayLeave(header.getStayArm(), loop) ? header.op.getOperation() : nullptr;
  if (fallsThrough(header.getStayArm()))
    for (Operation *op = header.op->getNextNode(); op && !exit;
         op = op->getNextNode())
      if (mayLeave(op, loop))
        exit = op;
  if (!exit)
    return std::nullopt;
  return Missing{"early-exit",
                 "the loop can end before its counter reaches the bound",
                 exit->getLoc()};
}

/// Also checks that the ops before the test need not run once more at the end.
std::variant<SetVector<Operation *>, Missing>
LoopAnalysis::findInvariants(LoopOp loop, HeaderTest header) const {
  bool loopWrites = getEffect(loop) == Effect::Write;
  SetVector<Operation *> invariants;
  for (Operation &op :
       llvm::make_range(loop.getBody()->begin(), header.op->getIterator())) {
    Effect effect = getEffect(&op);
    if (effect == Effect::Write)
      return Missing{"side-effect-before-exit",
                     "this has a side effect before the loop's test; move it "
                     "out of the loop or below the test",
                     op.getLoc()};
    if (op.getNumRegions() == 0 && (effect == Effect::None || !loopWrites) &&
        llvm::all_of(op.getOperands(), [&](Value operand) {
          return !isDefinedIn(operand, loop) ||
                 invariants.contains(operand.getDefiningOp());
        }))
      invariants.insert(&op);
    else if (llvm::any_of(op.getUsers(), [&](Operation *user) {
               return isOnExitPath(user, header);
             }))
      return Missing{"test-value-escapes",
                     "this is computed before the loop's test and used after "
                     "the loop; compute it after the loop",
                     op.getLoc()};
  }
  return invariants;
}

std::variant<CountedLoop, Missing>
LoopAnalysis::getCountedLoop(LoopOp loop) const {
  std::optional<HeaderTest> header = getHeaderTest(loop);
  if (!header)
    return Missing{"no-header-test",
                   "the loop does not start with a test that ends it",
                   loop.getLoc()};
  if (std::optional<Missing> missing = findEarlyExit(loop, *header))
    return *missing;

  Test test = getTest(header->op.getCondition());
  Operation *compare = test.condition.getDefiningOp();
  std::optional<IntegerOp> decoded = decodeIntegerOp(compare);
  Missing missing{"no-counter",
                  "the loop's test does not compare a counter with a bound",
                  header->op.getLoc()};
  if (!decoded || decoded->opcode != Opcode::Compare ||
      getIntegerWidth(compare->getOperand(0).getType()) < 2)
    return missing;
  Predicate stays = test.negated == header->staysIf
                        ? arith::invertPredicate(decoded->predicate)
                        : decoded->predicate;

  auto found = findInvariants(loop, *header);
  auto *invariants = std::get_if<SetVector<Operation *>>(&found);
  if (!invariants)
    return std::get<Missing>(found);

  for (unsigned side : {0, 1}) {
    std::optional<Offset> tested =
        getCommonOffset(&compare->getOpOperand(side));
    if (!tested || tested->carrier.getParentBlock() != loop.getBody())
      continue;
    auto counter = cast<BlockArgument>(tested->carrier);
    OpOperand &bound = compare->getOpOperand(1 - side);
    if (isDefinedIn(bound.get(), loop) &&
        !invariants->contains(bound.get().getDefiningOp()))
      return Missing{"bound-changes",
                     "the bound may change in the loop; if it does not, read "
                     "it once before the loop",
                     compare->getLoc()};
    std::optional<Offset> step = getStepOffset(counter);
    if (!step)
      return Missing{"step-not-constant",
                     "the counter does not move by one constant on every path",
                     counter.getLoc()};

    CountedLoop counted{*header,
                        counter.getArgNumber() - 1,
                        tested->amount,
                        step->amount,
                        side ? swapOperands(stays) : stays,
                        &bound,
                        Wrap::Never,
                        invariants->takeVector()};
    bool promised =
        counted.offset.isZero() &&
        (counted.isUnsigned() ? step->noUnsignedWrap : step->noSignedWrap);
    std::optional<Wrap> wrap;
    if (approachesBound(counted.predicate, counted.step))
      wrap = promised ? Wrap::Never
                      : classifyWrap(counted, loop.getOperand(counted.counter));
    if (!wrap)
      return Missing{"counter-may-wrap",
                     "the counter may wrap around before the test ends the "
                     "loop; widen it, or mark its step as not overflowing",
                     compare->getLoc()};
    counted.wrap = *wrap;
    return counted;
  }
  return missing;
}
