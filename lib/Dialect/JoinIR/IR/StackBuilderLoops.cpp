//===- StackBuilderLoops.cpp - Loops, ranges and a loop's else ------------===//

#include "joinir/Dialect/JoinIR/IR/StackBuilder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

namespace mlir::joinir {

using Predicate = arith::CmpIPredicate;
using Overflow = arith::IntegerOverflowFlags;

LoopOp StackBuilder::beginLoop(Location loc) {
  auto loop = LoopOp::create(*this, loc, TypeRange());
  open(Frame::Loop, loop.getBody());
  return loop;
}

StackBuilder::Frame *StackBuilder::getOpenLoop() {
  return !frames.empty() && frames.back().kind == Frame::Loop ? &frames.back()
                                                              : nullptr;
}

LogicalResult StackBuilder::leaveUnless(Value condition) {
  Frame *frame = getOpenLoop();
  if (!frame)
    return failure();
  if (condition.getType().isSignlessInteger(1) &&
      matchPattern(condition, m_One()))
    return success();
  Location loc = condition.getLoc();
  auto test = IfOp::create(*this, loc, TypeRange(), logicalNot(loc, condition),
                           /*withElse=*/false);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(test.getThenBlock());
  frame->tests.push_back(
      BreakOp::create(*this, loc, frame->block->getArgument(0)));
  return success();
}

LogicalResult StackBuilder::startStep() {
  Frame *frame = getOpenLoop();
  if (!frame || frame->bodyJoin)
    return failure();
  frame->bodyJoin =
      JoinOp::create(*this, frame->block->getParentOp()->getLoc(), TypeRange());
  frame->isBodyDead = !isReachable();
  return success();
}

LogicalResult StackBuilder::beginBody(StringRef label) {
  Frame *loop = getOpenLoop();
  if (!loop)
    return failure();
  Value out = loop->block->getArgument(0);
  SmallVector<Value, 1> nextValues = loop->nextValues;
  JoinOp join = std::exchange(loop->bodyJoin, nullptr);
  // The source has the step first, so an exit there says nothing of the body.
  bool isDead = join ? loop->isBodyDead : !isReachable();
  Frame &body = join ? open(Frame::Join, join.getBody())
                     : open(Frame::SharedBody, loop->block);
  body.isDead = isDead;
  body.name = label;
  body.out = out;
  body.next = join ? join.getLabel() : out;
  body.nextValues = nextValues;
  return success();
}

/// The `else` stands after the loop, where all threads have met again. A flag
/// tells the tests from the breaks, and the passes thread it where they can.
void StackBuilder::beginLoopElse(Location loc, LoopOp loop) {
  SmallVector<Operation *, 1> tests = closed.tests;
  bool hasBreak =
      llvm::any_of(loop.getLabel().getUsers(), [&](Operation *exit) {
        return isa<BreakOp>(exit) && !llvm::is_contained(tests, exit);
      });
  if (!hasBreak) {
    beginBlock(loc, /*label=*/{});
    return;
  }

  Value isExhausted;
  {
    InsertionGuard guard(*this);
    setInsertionPoint(loop);
    isExhausted = declare(loc, "exhausted",
                          arith::ConstantIntOp::create(*this, loc, 0, 1));
    for (Operation *test : tests) {
      setInsertionPoint(test);
      set(loc, isExhausted, arith::ConstantIntOp::create(*this, loc, 1, 1));
    }
  }
  auto branch = IfOp::create(*this, loc, TypeRange(), get(loc, isExhausted),
                             /*withElse=*/false);
  open(Frame::LoopElse, branch.getThenBlock()).isDead |= tests.empty();
}

LogicalResult StackBuilder::checkRange(Location loc,
                                       const CountedRange &range) {
  Type type = range.start.getType();
  if (!type.isSignlessIntOrIndex() || type.isInteger(1))
    return error(loc) << "a range needs integers, but starts at " << type;
  for (Value value : {range.stop, range.step})
    if (value && value.getType() != type)
      return error(loc) << "a range needs values of one type, but has " << type
                        << " and " << value.getType();
  APInt step;
  if (!range.step || !matchPattern(range.step, m_ConstantInt(&step)))
    return success();
  if (step.isZero())
    return error(loc) << "the step of a range must not be zero";
  if (range.isStepPositive && step.isNegative())
    return error(loc) << "the step is said to be positive, but is negative";
  return success();
}

namespace {
/// `for (counter = first; counter predicate bound; counter += step)`
struct Counter {
  Value first;
  Predicate predicate;
  Value bound;
  Value step;
  Overflow promise;
};
} // namespace

static Value createInteger(OpBuilder &b, Location loc, Type type, int value) {
  return arith::ConstantOp::create(b, loc, b.getIntegerAttr(type, value));
}

/// Counts with the range's own values, if the step after the last of them is
/// known not to overflow.
static std::optional<Counter> countValues(const CountedRange &range) {
  APInt step, stop;
  bool isConstant = matchPattern(range.step, m_ConstantInt(&step));
  bool isDown = isConstant && step.isNegative();
  bool mayOverflow = !range.isStepPositive;
  if (isConstant && step.abs().isOne())
    mayOverflow = false;
  else if (mayOverflow && isConstant &&
           matchPattern(range.stop, m_ConstantInt(&stop)))
    (void)stop.sadd_ov(step, mayOverflow);
  if (mayOverflow)
    return std::nullopt;
  return Counter{range.start, isDown ? Predicate::sgt : Predicate::slt,
                 range.stop, range.step, Overflow::nsw};
}

/// Counts the trips instead. The distance between two signed values, and so
/// the number of trips, always fits the same type when it is read as unsigned.
static Counter countTrips(OpBuilder &b, Location loc,
                          const CountedRange &range) {
  Type type = range.start.getType();
  Value zero = createInteger(b, loc, type, 0);
  Value one = createInteger(b, loc, type, 1);
  auto compare = [&](Predicate predicate, Value left, Value right) {
    return b.createOrFold<arith::CmpIOp>(loc, predicate, left, right);
  };
  auto select = [&](Value condition, Value then, Value otherwise) {
    return b.createOrFold<arith::SelectOp>(loc, condition, then, otherwise);
  };
  auto subtract = [&](Value left, Value right) {
    return b.createOrFold<arith::SubIOp>(loc, left, right);
  };
  Value isUp = compare(Predicate::sgt, range.step, zero);
  Value low = select(isUp, range.start, range.stop);
  Value high = select(isUp, range.stop, range.start);
  Value stride = select(isUp, range.step, subtract(zero, range.step));
  Value moves = compare(Predicate::ne, range.step, zero);
  Value lastOffset = subtract(subtract(high, low), one);
  Value lastTrip = b.createOrFold<arith::DivUIOp>(loc, lastOffset,
                                                  select(moves, stride, one));
  Value runs = b.createOrFold<arith::AndIOp>(
      loc, compare(Predicate::slt, low, high), moves);
  Value trips =
      select(runs, b.createOrFold<arith::AddIOp>(loc, lastTrip, one), zero);
  return {zero, Predicate::ult, trips, one, Overflow::nuw};
}

std::pair<LoopOp, Value> StackBuilder::beginRange(Location loc,
                                                  const CountedRange &given,
                                                  StringRef label) {
  if (failed(checkRange(loc, given))) {
    LoopOp loop = beginLoop(loc);
    // The caller still builds a body. A stray exit keeps it from verifying.
    BreakOp::create(*this, loc, loop.getLabel());
    (void)beginBody(label);
    frames.back().closesParent = true;
    return {loop, given.start};
  }

  CountedRange range = given;
  Type type = range.start.getType();
  if (!range.step) {
    range.step = createInteger(*this, loc, type, 1);
  } else if (range.isStepPositive && !matchPattern(range.step, m_Constant())) {
    // This changes no value, and shows the passes that the step is positive.
    range.step = arith::MaxSIOp::create(*this, loc, range.step,
                                        createInteger(*this, loc, type, 1));
  }
  std::optional<Counter> ofValues = countValues(range);
  Counter counter = ofValues ? *ofValues : countTrips(*this, loc, range);

  auto loop = LoopOp::create(*this, loc, TypeRange(), counter.first);
  open(Frame::Loop, loop.getBody());
  Value now = loop.getCarriers().front();
  if (ofValues && !range.name.empty())
    now.setLoc(withSourceName(loc, range.name));
  (void)leaveUnless(
      arith::CmpIOp::create(*this, loc, counter.predicate, now, counter.bound));
  frames.back().nextValues = {
      arith::AddIOp::create(*this, loc, now, counter.step, counter.promise)};
  if (!ofValues)
    now = createOrFold<arith::AddIOp>(
        loc, range.start, createOrFold<arith::MulIOp>(loc, now, range.step));
  (void)beginBody(label);
  frames.back().closesParent = true;
  return {loop, now};
}

} // namespace mlir::joinir
