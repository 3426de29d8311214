//===- Sameness.cpp - Equal values, and values that a loop keeps ----------===//

#include "joinir/Analysis/Sameness.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

bool joinir::doTheSame(Operation *a, Operation *b,
                       function_ref<bool(Value, Value)> matches) {
  // In other dialects an attribute that may be discarded can have a meaning.
  auto flags = OperationEquivalence::IgnoreLocations;
  if (isa_and_present<LLVM::LLVMDialect>(a->getDialect()))
    flags |= OperationEquivalence::IgnoreDiscardableAttrs;
  llvm::SmallDenseMap<Value, Value> twins;
  return a->getName() == b->getName() &&
         OperationEquivalence::isEquivalentTo(
             a, b,
             [&](Value x, Value y) {
               Value twin = twins.lookup(x);
               return success(twin ? twin == y : matches(x, y));
             },
             [&](Value x, Value y) { twins[x] = y; }, flags);
}

static bool agree(Value a, Value b, unsigned depth) {
  Operation *first = a.getDefiningOp(), *second = b.getDefiningOp();
  return a == b || (depth != 0 && first && second &&
                    first->getName() == second->getName() &&
                    first->getNumResults() == 1 && mayBeMerged(first) &&
                    doTheSame(first, second, [&](Value x, Value y) {
                      return agree(x, y, depth - 1);
                    }));
}

bool joinir::areEquivalent(Value a, Value b) {
  return agree(a, b, /*depth=*/6);
}

bool Invariants::contains(Value value, unsigned depth) {
  if (analysis ? !analysis->isDefinedIn(value, loop)
               : !loop.getRegion().isAncestor(value.getParentRegion()))
    return true;
  return isa<OpResult>(value) && contains(value.getDefiningOp(), depth);
}

bool Invariants::contains(Operation *op, unsigned depth) {
  if (auto found = known.find(op); found != known.end())
    return found->second;
  auto isSteady = [&] {
    if (!analysis)
      return mayBeMerged(op) && mayRunEarly(op);
    Effect effect = analysis->getEffect(op);
    return effect == Effect::None ||
           (effect == Effect::Read &&
            analysis->getEffect(loop) != Effect::Write);
  };
  bool isInvariant = depth != 0 && op->getNumRegions() == 0 &&
                     llvm::all_of(op->getOperands(),
                                  [&](Value operand) {
                                    return contains(operand, depth - 1);
                                  }) &&
                     isSteady();
  return known[op] = isInvariant;
}

bool joinir::findOpsToHoist(Value value, LoopOp loop,
                            const LoopAnalysis &analysis,
                            SetVector<Operation *> &moved, unsigned depth) {
  Operation *op = value.getDefiningOp();
  if (!analysis.isDefinedIn(value, loop) || moved.contains(op))
    return true;
  return op && depth != 0 && mayRunEarly(op) &&
         llvm::all_of(op->getOperands(),
                      [&](Value operand) {
                        return findOpsToHoist(operand, loop, analysis, moved,
                                              depth - 1);
                      }) &&
         moved.insert(op);
}
