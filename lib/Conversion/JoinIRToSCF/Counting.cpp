//===- Counting.cpp - The range of a counted loop's scf.for ---------------===//
// `scf.for` counts up to a bound that it excludes, and must not overflow. A
// loop that does likewise keeps its range. One that counts down by one runs the
// same range mirrored. Any other counts its trips from zero.
//===----------------------------------------------------------------------===//

#include "Counting.h"

#include "joinir/Dialect/JoinIR/Utils/Emitter.h"

using namespace mlir;
using namespace mlir::joinir;
using Wrap = CountedLoop::Wrap;

namespace {
class Counter {
public:
  Counter(const CountedLoop &loop, Value initial, ValueRange others,
          Location loc, Operation *end)
      : loop(loop), others(others), emit(end), bound(loop.bound->get()) {
    emit.loc = loc;
    start = loop.offset.isZero() ? initial
                                 : emit.add(initial, constant(loop.offset));
  }

  Counting create();

private:
  Counting countUp();
  Counting countDownByOne();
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
  /// The first value that the test sees, and what it is compared with.
  Value start, bound;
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

/// Wraps to zero only for a loop that never ends.
Value Counter::createTripCount() {
  Value distance =
      loop.step.isNegative() ? emit.sub(start, bound) : emit.sub(bound, start);
  if (loop.predicate == arith::CmpIPredicate::ne)
    return distance;
  if (!loop.isInclusive())
    distance = emit.sub(distance, 1);
  Value trips = emit.add(
      emit.binary(Opcode::DivU, distance, constant(loop.step.abs())), 1);
  return emit.select(emit.compare(loop.predicate, start, bound), trips, 0);
}

Value Counter::advance(Value trips) {
  return emit.binary(loop.step.isNegative() ? Opcode::Sub : Opcode::Add, start,
                     emit.mul(trips, constant(loop.step.abs())));
}

Counting Counter::countUp() {
  Value to = loop.isInclusive() ? emit.add(bound, 1) : bound;
  // If the largest bound is out of reach, then so is the one below it.
  if (loop.isInclusive() && loop.wrap == Wrap::OutOfReach)
    to = max(to, bound);
  Value last = loop.step.isOne() ? max(start, to) : advance(createTripCount());
  scf::ForOp op = createFor(start, to, constant(loop.step), loop.isUnsigned());
  return {op, op.getInductionVar(), last};
}

Counting Counter::countDownByOne() {
  Value from = loop.isInclusive() ? emit.sub(bound, 1) : bound;
  Value last =
      emit.binary(loop.isUnsigned() ? Opcode::MinU : Opcode::MinS, start, from);
  Value mirror = emit.add(start, from);
  scf::ForOp op = createFor(from, start, emit.constant(from.getType(), 1),
                            loop.isUnsigned());
  return {op, emit.sub(mirror, op.getInductionVar()), last};
}

Counting Counter::countTrips() {
  Value trips = createTripCount();
  Value last = advance(trips);
  if (loop.wrap != Wrap::Never) {
    // After a wrap the test still holds, and the loop runs on for 2^64 trips.
    if (getIntegerWidth(trips.getType()) < 64)
      trips = emit.resize(trips, emit.getI64Type());
    trips = emit.select(emit.compare(loop.predicate, last, bound),
                        emit.constant(trips.getType(), -1), trips);
  }
  Value zero = emit.constant(trips.getType(), 0);
  scf::ForOp op = createFor(zero, trips, emit.constant(trips.getType(), 1),
                            /*isUnsigned=*/true);
  return {op, advance(emit.resize(op.getInductionVar(), start.getType())),
          last};
}

Counting Counter::create() {
  bool isOrdered = loop.predicate != arith::CmpIPredicate::ne;
  Counting counting;
  if (isOrdered && !loop.step.isNegative() && loop.wrap != Wrap::Endless)
    counting = countUp();
  else if (isOrdered && loop.step.isAllOnes() && loop.wrap == Wrap::Never)
    counting = countDownByOne();
  else
    counting = countTrips();
  if (!loop.offset.isZero()) {
    counting.current = emit.sub(counting.current, constant(loop.offset));
    emit.setInsertionPoint(counting.op);
    counting.last = emit.sub(counting.last, constant(loop.offset));
  }
  return counting;
}

Counting mlir::joinir::createCounting(const CountedLoop &loop, Value initial,
                                      ValueRange others, Location loc,
                                      Operation *end) {
  return Counter(loop, initial, others, loc, end).create();
}
