//===- Promotion.cpp - Carrying a loop's tests ----------------------------===//
// First the tests are gathered into a join that gives a flag, and the ways out
// of them move into the one exit that follows. Then the loop is rotated:
//
//   loop(i) {                          go, v = tests(start)
//     go, v = tests(i)                 loop(i, go, v) {
//     if !go { ways out }       =>       if !go { ways out }
//     continue(body(i, v))               next = body(i, v)
//   }                                    continue(next, tests(next))
//                                      }
//
// The same ops run in the same order as before, so this is right for any test.
//===----------------------------------------------------------------------===//

#include "Promotion.h"

#include "../Normalize/Guards.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "joinir/Dialect/JoinIR/Utils/Emitter.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::joinir;
using Way = Promotion::Way;

namespace {
class Promoter {
public:
  explicit Promoter(const Promotion &plan)
      : plan(plan), loop(plan.loop), body(loop.getBody()), emit(loop) {}

  void run() {
    gatherTests();
    moveWays();
    createSlices();
    passValuesOut();
    rotate();
  }

private:
  void gatherTests();
  void moveWays();
  SmallVector<Block *> createDispatch();
  void jump(Value goesOn, unsigned outcome, ArrayRef<unsigned> needs);
  void passValuesOut();
  void createSlices();
  void rotate();

  const Promotion &plan;
  LoopOp loop;
  Block *body;
  Emitter emit;
  /// Gives the flag, the carried values, and any number of an outcome.
  JoinOp tests;
  IfOp exit;
};
} // namespace

void Promoter::gatherTests() {
  SmallVector<Type> types = {emit.getI1Type()};
  llvm::append_range(types, ValueRange(plan.carried).getTypes());
  if (plan.numbersOutcomes())
    types.push_back(emit.getI32Type());
  emit.setInsertionPointAfter(plan.lastTest);
  tests = JoinOp::create(emit, emit.loc, types);
  tests.getLabel().setLoc(withSourceName(emit.loc, "tested"));
  moveOpsToEnd(opsBefore(tests), tests.getBody());
  exit =
      IfOp::create(emit, emit.loc, {}, createNegation(emit, tests.getResult(0)),
                   /*withElse=*/false);
}

/// The lowerings replace poison, but scans may read a number before that.
static Value createFiller(Emitter &emit, Type type) {
  if (type.isSignlessIntOrIndexOrFloat())
    return arith::ConstantOp::create(emit, emit.loc, emit.getZeroAttr(type));
  return ub::PoisonOp::create(emit, emit.loc, type);
}

void Promoter::jump(Value goesOn, unsigned outcome, ArrayRef<unsigned> needs) {
  SmallVector<Value> values = {goesOn};
  for (auto [position, value] : llvm::enumerate(plan.carried))
    values.push_back(llvm::is_contained(needs, position)
                         ? value
                         : createFiller(emit, value.getType()));
  if (plan.numbersOutcomes())
    values.push_back(emit.constant(emit.getI32Type(), outcome));
  emit.leave(tests.getLabel(), values);
}

/// Returns an empty end of a block for each outcome.
SmallVector<Block *> Promoter::createDispatch() {
  Block *arm = exit.getThenBlock();
  if (plan.numOutcomes == 1)
    return {arm};
  emit.setInsertionPointToEnd(arm);
  if (plan.firstOutcomeTest) {
    IRMapping copies;
    Value test = recompute(emit, plan.firstOutcomeTest, tests, copies);
    return {IfOp::create(emit, emit.loc, {}, test, /*withElse=*/false)
                .getThenBlock(),
            arm};
  }
  SmallVector<SmallVector<int64_t>> cases;
  for (unsigned outcome = 0; outcome + 1 != plan.numOutcomes; ++outcome)
    cases.push_back({outcome});
  auto choice = SwitchOp::create(emit, emit.loc, TypeRange(),
                                 tests.getResults().back(), cases);
  emit.setInsertionPointToEnd(&choice.getDefaultRegion().front());
  YieldOp::create(emit, emit.loc);
  SmallVector<Block *> blocks = llvm::map_to_vector(
      choice.getCaseRegions(), [](Region &region) { return &region.front(); });
  blocks.push_back(arm);
  return blocks;
}

void Promoter::moveWays() {
  SmallVector<Block *> targets = createDispatch();
  IfOp last = getGuard(plan.lastTest);
  for (const Way &way : plan.ways) {
    if (Block *target = std::exchange(targets[way.outcome], nullptr))
      moveOpsToEnd(
          {way.isWholeBlock ? way.block->begin() : std::prev(way.block->end()),
           way.block->end()},
          target);
    else
      way.block->back().erase();
    if (last && way.block == last.getThenBlock())
      continue;
    emit.setInsertionPointToEnd(way.block);
    jump(emit.boolean(false), way.outcome, way.needs);
  }

  emit.setInsertionPointToEnd(tests.getBody());
  if (!last)
    return jump(emit.boolean(true), 0, plan.bodyNeeds);
  // The last guard's condition is the flag itself.
  SmallVector<unsigned> needs = llvm::to_vector(plan.bodyNeeds);
  llvm::append_range(needs, plan.ways.back().needs);
  jump(createNegation(emit, last.getCondition()), plan.ways.back().outcome,
       needs);
  last.erase();
}

void Promoter::passValuesOut() {
  auto isOutside = [&](OpOperand &use) {
    return !tests->isAncestor(use.getOwner());
  };
  for (auto [value, result] :
       llvm::zip(plan.carried, tests.getResults().drop_front()))
    Value(value).replaceUsesWithIf(result, isOutside);
  for (Value value : plan.recomputed) {
    for (OpOperand &use : llvm::make_early_inc_range(value.getUses())) {
      if (!isOutside(use))
        continue;
      IRMapping copies;
      emit.setInsertionPoint(use.getOwner());
      use.set(recompute(emit, value, tests, copies));
    }
  }
}

void Promoter::createSlices() {
  for (const Slice &slice : plan.slices) {
    emit.setInsertionPointToStart(exit.getThenBlock());
    IRMapping atStart, atEnd;
    atStart.map(loop.getCarriers(), loop.getOperands());
    Value whole = slice.create(
        emit, loop.getOperand(slice.carrier.getArgNumber() - 1),
        [&](Value value) { return recompute(emit, value, tests, atStart); },
        [&](Value value) { return recompute(emit, value, tests, atEnd); });
    replaceCarrier(slice.carrier, whole);
    for (Operation *op : slice.getReplacedOps())
      op->erase();
  }
}

/// Leaves the loop one `continue`, so that the tests are copied only once.
void Promoter::rotate() {
  // What only a debugger wanted of the tests is no longer in its scope.
  tests.getBody()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) {
        for (Operation *user : llvm::make_early_inc_range(op->getUsers()))
          if (!tests->isAncestor(user))
            user->erase();
        if (op->getNumResults() != 0 && op->use_empty() && mayBeDropped(op))
          op->erase();
      });

  ContinueOp repeat = mergeContinues(loop, tests->getNextNode());
  IRMapping atStart;
  atStart.map(loop.getCarriers(), loop.getOperands());
  emit.setInsertionPoint(loop);
  Operation *first = emit.clone(*tests, atStart);

  IRMapping atEnd;
  atEnd.map(loop.getCarriers(), repeat.getValues());
  emit.setInsertionPoint(repeat);
  Operation *later = emit.clone(*tests, atEnd);

  for (OpResult result : tests.getResults()) {
    unsigned index = result.getResultNumber();
    StringRef name =
        index < plan.names.size() ? StringRef(plan.names[index]) : "way_out";
    result.replaceAllUsesWith(
        body->addArgument(result.getType(), withSourceName(emit.loc, name)));
  }
  loop.getInitialValuesMutable().append(first->getResults());
  repeat.getValuesMutable().append(later->getResults());
  tests.erase();
}

void joinir::promote(const Promotion &plan) { Promoter(plan).run(); }
