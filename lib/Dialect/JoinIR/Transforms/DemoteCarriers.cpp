//===- DemoteCarriers.cpp - Move a carried test back to its loop's top ----===//
// A promoted loop runs one join just before it starts and just before it
// continues, each time on the carriers to come. That is the same as running the
// join first in each trip, which is the form that a scan needs.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/LoopAnalysis.h"
#include "joinir/Dialect/JoinIR/Transforms/CanonicalizeLoops.h"

using namespace mlir;
using namespace mlir::joinir;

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

static SmallVector<OpOperand *> getOperandsIn(JoinOp join) {
  SmallVector<OpOperand *> operands;
  join->walk([&](Operation *op) {
    llvm::append_range(operands, llvm::make_pointer_range(op->getOpOperands()));
  });
  return operands;
}

static bool demote(LoopOp loop) {
  Block *body = loop.getBody();
  auto repeat = dyn_cast<ContinueOp>(body->back());
  JoinOp first = getTests(loop), later = repeat ? getTests(repeat) : nullptr;
  if (!first || !later || repeat.getTarget() != loop ||
      getContinues(loop).size() != 1)
    return false;

  DenseMap<std::pair<Value, Value>, Value> carriers;
  for (auto [initial, next, carrier] :
       llvm::zip(loop.getOperands(), repeat.getValues(), loop.getCarriers()))
    carriers[{initial, next}] = carrier;
  DenseMap<Value, Value> twins;
  if (!OperationEquivalence::isEquivalentTo(
          first, later,
          [&](Value a, Value b) {
            return success(a == b || twins.lookup(a) == b ||
                           carriers.contains({a, b}));
          },
          [&](Value a, Value b) { twins[a] = b; },
          OperationEquivalence::IgnoreLocations))
    return false;

  // Equivalence may have matched a commutative op's operands crosswise.
  SmallVector<std::pair<OpOperand *, Value>> replacements;
  for (auto [a, b] : llvm::zip(getOperandsIn(first), getOperandsIn(later))) {
    if (a->get() == b->get() || twins.lookup(a->get()) == b->get())
      continue;
    Value carrier = carriers.lookup({a->get(), b->get()});
    if (!carrier)
      return false;
    replacements.emplace_back(b, carrier);
  }
  for (auto [operand, carrier] : replacements)
    operand->set(carrier);

  unsigned count = later.getNumResults();
  unsigned kept = loop.getNumOperands() - count;
  later->moveBefore(body, body->begin());
  repeat.getValuesMutable().erase(kept, count);
  loop.getInitialValuesMutable().erase(kept, count);
  for (auto [carrier, result] :
       llvm::zip(loop.getCarriers().take_back(count), later.getResults()))
    carrier.replaceAllUsesWith(result);
  body->eraseArguments(kept + 1, count);
  first.erase();
  return true;
}

bool joinir::demoteCarriers(Operation *root) {
  bool changed = false;
  root->walk([&](LoopOp loop) { changed |= demote(loop); });
  return changed;
}
