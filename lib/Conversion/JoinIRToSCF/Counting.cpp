//===- Counting.cpp - The range of a counted loop's scf.for ---------------===//
// The analysis has chosen what the `scf.for` counts. This computes its bounds,
// the source's counter in each trip, and that counter after the loop.
//===----------------------------------------------------------------------===//

#include "Counting.h"

#include "joinir/Dialect/JoinIR/Utils/Emitter.h"

using namespace mlir;
using namespace mlir::joinir;
using Form = CountedLoop::Form;
using Wrap = CountedLoop::Wrap;

namespace {
class Counter {
public:
  Counter(const CountedLoop &loop, const CounterInputs &inputs,
          ValueRange others, Location loc, Operation *end)
      : loop(loop), others(others), emit(end), start(inputs.initial),
        bound(inputs.bound), stride(inputs.step) {
    emit.loc = loc;
    if (!loop.offset.isZero())
      start = emit.add(start, constant(loop.offset));
    if (!stride)
      stride = constant(loop.constantStep.abs());
    else if (loop.isStepNegative)
      stride = emit.sub(emit.constant(stride.getType(), 0), stride);
  }

  Counting create();

private:
  Counting countRange();
  Counting countUp();
  Counting countShifted();
  Counting countMirrored();
  Counting countTrips();
  Value createTripCount();
  Value advance(Value trips);
  Value max(Value a, Value b) {
    return emit.binary(loop.isUnsigned() ? Opcode::MaxU : Opcode::MaxS, a, b);
  }
  Value constant(const APInt &value) {
    return arith::ConstantOp::create(
        emit, emit.loc, emit.getIntegerAttr(bound.getType(), value));
  }
  /// Leaves the emitter in the body.
  scf::ForOp createFor(Value from, Value to, Value step, bool isUnsigned);

  const CountedLoop &loop;
  ValueRange others;
  Emitter emit;
  /// The first value that the test sees, what it is compared with, and how far
  /// each trip moves it.
  Value start, bound, stride;
};
} // namespace

scf::ForOp Counter::createFor(Value from, Value to, Value step,
                              bool isUnsigned) {
  auto op = scf::ForOp::create(
      emit, emit.loc, from, to, step, others,
      [](OpBuilder &, Location, Value, ValueRange) {}, isUnsigned);
  emit.setInsertionPointToEnd(op.getBody());
  return op;
}

Value Counter::createTripCount() {
  Value distance =
      loop.countsDown ? emit.sub(start, bound) : emit.sub(bound, start);
  if (loop.predicate == arith::CmpIPredicate::ne)
    return distance;
  if (!loop.isInclusive())
    distance = emit.sub(distance, 1);
  Value laterTrips = emit.binary(Opcode::DivU, distance, stride);
  // Adding the first trip must not wrap. Nobody can miss one trip of 2^64.
  if (loop.form == Form::ManyTrips) {
    if (loop.width < 64)
      laterTrips = emit.resize(laterTrips, emit.getI64Type());
    else if (loop.wrap != Wrap::Endless)
      laterTrips = emit.min(laterTrips, -2);
  }
  Value trips = emit.add(laterTrips, 1);
  return emit.select(emit.compare(loop.predicate, start, bound), trips, 0);
}

Value Counter::advance(Value trips) {
  return emit.binary(loop.countsDown ? Opcode::Sub : Opcode::Add, start,
                     emit.mul(emit.resize(trips, start.getType()), stride));
}

Counting Counter::countUp() {
  Value to = loop.isInclusive() ? emit.add(bound, 1) : bound;
  // If the largest bound is out of reach, then so is the one below it.
  if (loop.isInclusive() && loop.wrap == Wrap::OutOfReach)
    to = max(to, bound);
  Value last = start;
  if (loop.isUsedAfter)
    last = loop.stepsByOne() ? max(start, to) : advance(createTripCount());
  scf::ForOp op = createFor(start, to, stride, loop.isUnsigned());
  return {op, op.getInductionVar(), last};
}

Counting Counter::countShifted() {
  Value last = max(start, emit.add(bound, 1));
  scf::ForOp op =
      createFor(emit.sub(start, 1), bound, stride, loop.isUnsigned());
  return {op, emit.add(op.getInductionVar(), 1), last};
}

Counting Counter::countMirrored() {
  Value from = loop.isInclusive() ? emit.sub(bound, 1) : bound;
  Value last =
      emit.binary(loop.isUnsigned() ? Opcode::MinU : Opcode::MinS, start, from);
  Value mirror = emit.add(start, from);
  scf::ForOp op = createFor(from, start, stride, loop.isUnsigned());
  return {op, emit.sub(mirror, op.getInductionVar()), last};
}

Counting Counter::countTrips() {
  Value trips = createTripCount();
  Value last = advance(trips);
  // After a wrap the test still holds, and the loop runs on for 2^64 trips.
  if (loop.wrap == Wrap::Endless || loop.wrap == Wrap::OutOfReach)
    trips = emit.select(emit.compare(loop.predicate, last, bound),
                        emit.constant(trips.getType(), -1), trips);
  Value zero = emit.constant(trips.getType(), 0);
  scf::ForOp op = createFor(zero, trips, emit.constant(trips.getType(), 1),
                            /*isUnsigned=*/true);
  return {op, advance(op.getInductionVar()), last};
}

Counting Counter::countRange() {
  switch (loop.form) {
  case Form::Same:
    return countUp();
  case Form::Shifted:
    return countShifted();
  case Form::Mirrored:
    return countMirrored();
  case Form::Trips:
  case Form::ManyTrips:
    return countTrips();
  }
  llvm_unreachable("unknown form");
}

Counting Counter::create() {
  Counting counting = countRange();
  if (!loop.offset.isZero()) {
    counting.current = emit.sub(counting.current, constant(loop.offset));
    emit.setInsertionPoint(counting.op);
    counting.last = emit.sub(counting.last, constant(loop.offset));
  }
  return counting;
}

Counting mlir::joinir::createCounting(const CountedLoop &loop,
                                      const CounterInputs &inputs,
                                      ValueRange others, Location loc,
                                      Operation *end) {
  return Counter(loop, inputs, others, loc, end).create();
}
