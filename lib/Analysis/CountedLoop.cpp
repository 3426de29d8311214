//===- CountedLoop.cpp - Loops whose trips can be counted in advance ------===//
// An `scf.for` differs from its source in more than its counter. The ops before
// the header test no longer run a last time, the exit path runs after the loop,
// and a trip's stack memory dies with the trip. A loop is counted only if none
// of that can be noticed.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/CountedLoop.h"

#include "CountedRange.h"
#include "Folding.h"
#include "joinir/Analysis/Ranges.h"
#include "joinir/Analysis/Sameness.h"
#include "joinir/Support/Operations.h"

using namespace mlir;
using namespace mlir::joinir;
using Predicate = arith::CmpIPredicate;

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

namespace {
class Recognizer {
public:
  Recognizer(const LoopAnalysis &analysis, LoopOp loop, HeaderTest header)
      : counted{header}, analysis(analysis), loop(loop), header(header) {}

  std::optional<Missing> count(bool allowEarlyExits);
  std::optional<Missing> checkBody();

  CountedLoop counted;

private:
  Operation *findEarlyExit();
  std::optional<Missing> findInvariants();
  std::optional<Missing> findStep(BlockArgument counter);
  std::optional<Missing> checkRange(Location loc);
  std::optional<Missing> checkThreads();

  const LoopAnalysis &analysis;
  LoopOp loop;
  HeaderTest header;
  SetVector<Operation *> invariants;
  unsigned indexWidth = 64;
  /// What every step promises.
  bool noSignedWrap = true, noUnsignedWrap = true;
};
} // namespace

Operation *Recognizer::findEarlyExit() {
  if (analysis.mayLeave(header.getStayArm(), loop))
    return header.op;
  if (fallsThrough(header.getStayArm()))
    for (Operation &op : opsAfter(header.op))
      if (analysis.mayLeave(&op, loop))
        return &op;
  return nullptr;
}

/// Also checks that the ops before the test need not run once more at the end.
std::optional<Missing> Recognizer::findInvariants() {
  Invariants steady(loop, analysis);
  for (Operation &op : opsBefore(header.op)) {
    if (analysis.getEffect(&op) == Effect::Write)
      return Missing{"side-effect-before-exit",
                     "this has a side effect before the loop's test; move it "
                     "out of the loop or below the test",
                     op.getLoc()};
    if (Operation *found = analysis.findThreadDependent(&op))
      return Missing{"depends-on-threads",
                     "this may depend on which threads run it together, and "
                     "comes before the loop's test; move it out of the loop or "
                     "below the test",
                     found->getLoc()};
    if (steady.contains(&op))
      invariants.insert(&op);
    else if (llvm::any_of(op.getUsers(), [&](Operation *user) {
               return analysis.isOnExitPath(user, header);
             }))
      return Missing{"test-value-escapes",
                     "this is computed before the loop's test and used after "
                     "the loop; compute it after the loop",
                     op.getLoc()};
  }
  return std::nullopt;
}

std::optional<Missing> Recognizer::findStep(BlockArgument counter) {
  if (std::optional<Sum> step = analysis.getSums().getStep(counter)) {
    counted.constantStep = step->constant;
    counted.countsDown = counted.isStepNegative = step->constant.isNegative();
    noSignedWrap = step->noSignedWrap;
    noUnsignedWrap = step->noUnsignedWrap;
    return std::nullopt;
  }
  std::optional<RunTimeStep> step = RunTimeStep::of(counter);
  if (!step || !findOpsToHoist(step->amount->get(), loop, analysis, invariants))
    return Missing{"step-not-constant",
                   "the counter does not move by one fixed amount on every "
                   "path",
                   counter.getLoc()};

  counted.runTimeStep = step->amount;
  llvm::ConstantRange range = getRange(step->amount->get(), indexWidth, loop);
  counted.isStepNegative =
      range.isAllNegative() && !range.getSignedMin().isMinSignedValue();
  if (!counted.isStepNegative && !range.isAllPositive())
    return Missing{"step-not-positive",
                   "the step is not known to be positive; assert that before "
                   "the loop, or take the maximum of it and 1",
                   counted.runTimeStep->getOwner()->getLoc()};
  counted.countsDown = step->subtracts != counted.isStepNegative;
  noSignedWrap = step->noSignedWrap;
  noUnsignedWrap = step->noUnsignedWrap && !counted.isStepNegative;
  return std::nullopt;
}

std::optional<Missing> Recognizer::checkRange(Location loc) {
  bool isBelow = llvm::is_contained(
      {Predicate::slt, Predicate::sle, Predicate::ult, Predicate::ule},
      counted.predicate);
  bool isStuck = !counted.runTimeStep && counted.constantStep.isZero();
  if (isStuck || counted.predicate == Predicate::eq ||
      (counted.predicate != Predicate::ne && counted.countsDown == isBelow))
    return Missing{"counter-moves-away",
                   isStuck ? "the counter never moves"
                           : "the counter moves away from its bound; check the "
                             "sign of its step and the direction of the test",
                   loc};
  if (counted.predicate == Predicate::ne && !counted.stepsByOne())
    return Missing{"counter-may-wrap",
                   "the counter may step over its bound and wrap around; test "
                   "for order instead of equality",
                   loc};

  bool isMarked = counted.isUnsigned() ? noUnsignedWrap : noSignedWrap;
  bool isHalfTheType =
      !counted.runTimeStep && counted.constantStep.isMinSignedValue();
  if (!isHalfTheType &&
      succeeded(chooseRange(counted, loop, isMarked && counted.offset.isZero(),
                            indexWidth)))
    return std::nullopt;
  return Missing{"counter-may-wrap",
                 std::string("the counter may wrap around before the test ends "
                             "the loop; widen it, or ") +
                     (isMarked ? "test it against a bound that it excludes"
                      : counted.isUnsigned() ? "mark its step overflow<nuw>"
                                             : "mark its step overflow<nsw>"),
                 loc};
}

/// Threads that leave in different trips run the exit path apart, but would run
/// it together below the loop.
std::optional<Missing> Recognizer::checkThreads() {
  if (!counted.runTimeStep && getConstantInteger(counted.bound->get()) &&
      getConstantInteger(loop.getOperand(counted.counter)))
    return std::nullopt;
  Operation *found = nullptr;
  auto look = [&](OpRange ops) {
    for (Operation &op : ops)
      found = found ? found : analysis.findThreadDependent(&op);
  };
  if (Block *arm = header.getExitArm())
    look(*arm);
  if (fallsThrough(header.getExitArm()))
    look(opsAfter(header.op));
  if (!found)
    return std::nullopt;
  return Missing{"depends-on-threads",
                 "this may depend on which threads run it together, and runs "
                 "as they leave the loop; put it after the loop",
                 found->getLoc()};
}

std::optional<Missing> Recognizer::count(bool allowEarlyExits) {
  Operation *earlyExit = findEarlyExit();
  counted.hasEarlyExits = earlyExit != nullptr;
  if (earlyExit && !allowEarlyExits)
    return Missing{"early-exit",
                   "the loop can end before its counter reaches the bound",
                   earlyExit->getLoc()};

  Test test = getTest(header.op.getCondition());
  Operation *compare = test.condition.getDefiningOp();
  std::optional<IntegerOp> decoded = decodeIntegerOp(compare);
  auto noCounter = [&] {
    return Missing{"no-counter",
                   "the loop's test does not compare a counter with a bound",
                   header.op.getLoc()};
  };
  if (!decoded || decoded->opcode != Opcode::Compare ||
      getIntegerWidth(compare->getOperand(0).getType()) < 2)
    return noCounter();

  auto getTested = [&](unsigned side) {
    auto tested = analysis.getSums().getCommon(compare->getOperand(side));
    return tested && llvm::is_contained(loop.getCarriers(), tested->getBase())
               ? tested
               : std::nullopt;
  };
  unsigned side = !getTested(0);
  std::optional<Sum> tested = getTested(side);
  if (!tested)
    return noCounter();
  if (std::optional<Missing> missing = findInvariants())
    return missing;
  auto counter = cast<BlockArgument>(tested->getBase());
  counted.counter = counter.getArgNumber() - 1;
  if (counter.getType().isIndex())
    indexWidth = getIndexWidth(loop).value_or(indexWidth);
  counted.width = counter.getType().isIndex()
                      ? indexWidth
                      : getIntegerWidth(counter.getType());
  counted.offset = tested->constant;
  counted.bound = &compare->getOpOperand(1 - side);
  Predicate stays = test.negated == header.staysIf
                        ? arith::invertPredicate(decoded->predicate)
                        : decoded->predicate;
  counted.predicate = side ? swapOperands(stays) : stays;
  if (Value bound = counted.bound->get();
      analysis.isDefinedIn(bound, loop) &&
      !invariants.contains(bound.getDefiningOp()))
    return Missing{"bound-changes",
                   "the bound may change in the loop; if it does not, read it "
                   "once before the loop",
                   compare->getLoc()};

  if (std::optional<Missing> missing = findStep(counter))
    return missing;
  return checkRange(compare->getLoc());
}

std::optional<Missing> Recognizer::checkBody() {
  if (Operation *allocation = analysis.getLastingAllocation(loop))
    return Missing{"stack-memory-escapes",
                   "this stack memory may be used after its trip, which "
                   "scf.for does not allow; allocate it before the loop",
                   allocation->getLoc()};
  if (Value tensor = findChangingShape(analysis, loop, counted))
    return Missing{"shape-changes",
                   "this tensor may not have the shape that the loop starts "
                   "with, which scf.for does not allow",
                   tensor.getLoc()};
  counted.isUsedAfter = llvm::any_of(
      loop.getCarriers()[counted.counter].getUsers(),
      [&](Operation *user) { return analysis.isOnExitPath(user, header); });
  counted.invariants = invariants.takeVector();
  return checkThreads();
}

std::variant<CountedLoop, Missing>
joinir::getCountedLoop(const LoopAnalysis &analysis, LoopOp loop,
                       bool allowEarlyExits) {
  std::optional<HeaderTest> header = analysis.getHeaderTest(loop);
  if (!header)
    return Missing{"no-header-test",
                   "the loop does not start with a test that ends it",
                   loop.getLoc()};
  Recognizer recognizer(analysis, loop, *header);
  if (std::optional<Missing> missing = recognizer.count(allowEarlyExits))
    return *missing;
  if (std::optional<Missing> missing = recognizer.checkBody())
    return *missing;
  return std::move(recognizer.counted);
}

bool joinir::countsToItsEnd(const LoopAnalysis &analysis, LoopOp loop) {
  std::optional<HeaderTest> header = analysis.getHeaderTest(loop);
  if (!header)
    return false;
  Recognizer recognizer(analysis, loop, *header);
  return !recognizer.count(/*allowEarlyExits=*/true) &&
         recognizer.counted.wrap != CountedLoop::Wrap::Endless;
}
