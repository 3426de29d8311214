//===- CountedRange.cpp - A counter near the ends of its type -------------===//
// Every position is measured as its *room*: its distance from the end of the
// type that the counter moves toward. That treats signed and unsigned counters,
// and both directions, alike.
//===----------------------------------------------------------------------===//

#include "CountedRange.h"

#include "Folding.h"
#include "joinir/Analysis/DeviceCode.h"
#include "joinir/Analysis/Ranges.h"
#include "joinir/Support/Operations.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace mlir::joinir;
using llvm::ConstantRange;
using Form = CountedLoop::Form;
using Wrap = CountedLoop::Wrap;

/// No loop is taken to make 2 to this power of trips: years, at 1 ns each.
static constexpr unsigned unreachableTripBits = 56;

/// A counter that crosses its whole type in 2 to this power of trips is likely
/// to be asked to.
static constexpr unsigned fewTripBits = 16;

/// Whether a trip may end the program, or never end.
static bool mayStop(LoopOp loop) {
  return findOp(*loop.getBody(), [](Operation *op) {
    if (isa<LoopLikeOpInterface, CallOpInterface>(op))
      return true;
    if (getOwnEffect(op) != Effect::Write)
      return false;
    // An effect on no value in particular may be anything.
    auto effects = getEffectsRecursively(op);
    return !effects || llvm::any_of(*effects, [](const auto &effect) {
      return !effect.getValue();
    });
  });
}

namespace {
class Limits {
public:
  Limits(const CountedLoop &counted, LoopOp loop, unsigned indexWidth)
      : counted(counted), loop(loop), indexWidth(indexWidth),
        initial(loop.getOperand(counted.counter)),
        bounds(getRange(counted.bound->get(), indexWidth)),
        width(bounds.getBitWidth()),
        starts(getRange(initial, indexWidth).add(counted.offset.trunc(width))),
        strides(
            counted.runTimeStep
                ? getRange(counted.runTimeStep->get(), indexWidth, loop).abs()
                : ConstantRange(counted.constantStep.trunc(width).abs())) {}

  std::optional<Wrap> classifyWrap(bool promised) const;
  Form choose() const;

private:
  APInt getLeastRoom(const ConstantRange &range) const {
    return getRoom(getEnd(range, /*highest=*/!counted.countsDown));
  }
  APInt getMostRoom(const ConstantRange &range) const {
    return getRoom(getEnd(range, /*highest=*/counted.countsDown));
  }
  APInt getEnd(const ConstantRange &range, bool highest) const {
    if (counted.isUnsigned())
      return highest ? range.getUnsignedMax() : range.getUnsignedMin();
    return highest ? range.getSignedMax() : range.getSignedMin();
  }
  APInt getRoom(const APInt &position) const {
    APInt end = getEnd(ConstantRange::getFull(width), !counted.countsDown);
    return counted.countsDown ? position - end : end - position;
  }
  bool staysInType() const;
  bool isOutOfReach(const APInt &distance) const {
    return distance.udiv(strides.getUnsignedMax()).getActiveBits() >
           unreachableTripBits;
  }
  bool mayMisleadUpstream() const;

  const CountedLoop &counted;
  LoopOp loop;
  unsigned indexWidth;
  Value initial;
  ConstantRange bounds;
  unsigned width;
  ConstantRange starts, strides;
};
} // namespace

/// Whether the step after the last trip cannot wrap, whatever the body does.
bool Limits::staysInType() const {
  APInt stride = strides.getUnsignedMax(), atBound = getLeastRoom(bounds);
  if (atBound.uge(counted.isInclusive() ? stride : stride - 1))
    return true;
  if (!starts.isSingleElement() || !strides.isSingleElement())
    return false;
  APInt atLast = getLeastRoom(starts).urem(stride);
  return counted.isInclusive() ? atLast.ult(atBound) : atLast.ule(atBound);
}

/// Gives nothing if the counter may wrap around and the loop still end.
std::optional<Wrap> Limits::classifyWrap(bool promised) const {
  if (staysInType())
    return Wrap::Never;
  // The promise covers only the steps that run. An `scf.for` runs the same ones
  // unless it counts on after an exit, or adds one to its bound beforehand.
  if (promised && !counted.hasEarlyExits &&
      !(counted.isInclusive() && mayStop(loop)))
    return Wrap::Never;
  bool isFixed = bounds.isSingleElement() && starts.isSingleElement();
  if (!isFixed && isOutOfReach(getLeastRoom(starts)))
    return Wrap::OutOfReach;
  if (promised)
    return Wrap::StopsFirst;
  if (isFixed || counted.hasEarlyExits)
    return std::nullopt;
  // A power of two visits the same values after the wrap as before it.
  const APInt *stride = strides.getSingleElement();
  if ((stride && stride->isPowerOf2()) ||
      isOutOfReach(APInt::getMaxValue(width)))
    return Wrap::Endless;
  return std::nullopt;
}

/// Upstream's `canonicalize` deletes an `scf.for` if it can fold `ub - lb` and
/// takes that for negative: where it overflows a signed loop's type, or is the
/// constant that was added to the start of an unsigned one.
bool Limits::mayMisleadUpstream() const {
  APInt atStart = getMostRoom(starts), atBound = getLeastRoom(bounds);
  if (atStart.ule(atBound) || (atStart - atBound)
                                  .uadd_sat(APInt(width, counted.isInclusive()))
                                  .isNonNegative())
    return false;
  bool isShort = width - strides.getUnsignedMin().logBase2() <= fewTripBits;
  auto mayFold = [&](Value value) {
    return isShort || mayBecomeConstant(value);
  };
  Value bound = counted.bound->get();
  if (!counted.isUnsigned())
    return mayFold(initial) && mayFold(bound);
  Operation *sum = (counted.countsDown ? initial : bound).getDefiningOp();
  std::optional<IntegerOp> decoded = decodeIntegerOp(sum);
  return decoded && decoded->opcode == Opcode::Add && decoded->noUnsignedWrap &&
         llvm::any_of(sum->getOperands(), [&](Value operand) {
           return operand != (counted.countsDown ? bound : initial) &&
                  mayFold(operand) &&
                  !getRange(operand, indexWidth).isAllNonNegative();
         });
}

Form Limits::choose() const {
  Wrap wrap = counted.wrap;
  bool mayStartAtEnd = getMostRoom(starts).isMaxValue();
  if (wrap != Wrap::Endless && !mayMisleadUpstream()) {
    if (!counted.countsDown && wrap != Wrap::StopsFirst)
      return Form::Same;
    if (!counted.countsDown && counted.stepsByOne() && !mayStartAtEnd)
      return Form::Shifted;
    if (counted.countsDown && counted.stepsByOne() && wrap == Wrap::Never)
      return Form::Mirrored;
  }
  bool mayCoverType = wrap != Wrap::Never && counted.isInclusive() &&
                      strides.getUnsignedMin().isOne() && mayStartAtEnd &&
                      getLeastRoom(bounds).isZero();
  return wrap == Wrap::Endless || mayCoverType ? Form::ManyTrips : Form::Trips;
}

LogicalResult joinir::chooseRange(CountedLoop &counted, LoopOp loop,
                                  bool promised, unsigned indexWidth) {
  // A step of one meets any bound within one round of the type.
  if (counted.predicate == arith::CmpIPredicate::ne) {
    counted.form = Form::Trips;
    return success();
  }
  Limits limits(counted, loop, indexWidth);
  std::optional<Wrap> wrap = limits.classifyWrap(promised);
  if (!wrap)
    return failure();
  counted.wrap = *wrap;
  counted.form = limits.choose();
  // A device may have no wider integer to count in.
  return failure(counted.form == Form::ManyTrips && counted.width < 64 &&
                 isDeviceCode(loop));
}
