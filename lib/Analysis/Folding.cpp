//===- Folding.cpp - What upstream's folds may come to know ---------------===//

#include "Folding.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::joinir;

bool joinir::mayBecomeConstant(Value value, unsigned depth) {
  Operation *op = value.getDefiningOp();
  if (!op) {
    auto function =
        dyn_cast<FunctionOpInterface>(value.getParentBlock()->getParentOp());
    return function && function.isPrivate();
  }
  if (depth == 0 || op->getNumRegions() != 0 ||
      op->hasTrait<OpTrait::ConstantLike>())
    return true;
  return getOwnEffect(op) == Effect::None && op->getNumOperands() != 0 &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return mayBecomeConstant(operand, depth - 1);
         });
}

static bool isDynamicTensor(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  return type && !type.hasStaticShape();
}

/// The operand that has the same shape as the tensor `result`, or null.
static Value getShapeSource(OpResult result) {
  Operation *op = result.getOwner();
  if (auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op))
    return destinationStyle.getTiedOpOperand(result)->get();
  // The condition of a `select` may be a scalar, which chooses between shapes.
  if (op->hasTrait<OpTrait::Elementwise>() && op->getNumOperands() != 0 &&
      isa<TensorType>(op->getOperand(0).getType()))
    return op->getOperand(0);
  return nullptr;
}

/// Whether `tensor` may fold to a cast of one whose shape is better known.
static bool mayLearnShape(Value tensor) {
  while (auto result = dyn_cast<OpResult>(tensor)) {
    if (Value source = getShapeSource(result)) {
      tensor = source;
      continue;
    }
    Operation *op = result.getOwner();
    return op->getNumRegions() != 0 || op->hasTrait<OpTrait::ConstantLike>() ||
           (getOwnEffect(op) == Effect::None &&
            llvm::any_of(op->getOperands(), [](Value operand) {
              return isa<TensorType>(operand.getType()) ||
                     (operand.getType().isIndex() &&
                      mayBecomeConstant(operand));
            }));
  }
  return !isa<FunctionOpInterface>(tensor.getParentBlock()->getParentOp()) ||
         mayBecomeConstant(tensor);
}

/// Whether `tensor` has the shape that `carrier` has in the same trip.
static bool keepsShape(const LoopAnalysis &analysis, Value tensor,
                       BlockArgument carrier) {
  SetVector<Value> sources;
  sources.insert(tensor);
  for (unsigned index = 0; index != sources.size(); ++index) {
    Value value = sources[index];
    if (value == carrier)
      continue;
    if (!analysis.contains(carrier.getOwner(), value.getParentBlock()))
      return false;
    if (value.getParentBlock() == carrier.getOwner() &&
        isa<BlockArgument>(value))
      return false;
    auto result = dyn_cast<OpResult>(value);
    if (isMerge(value))
      sources.insert_range(getIncoming(value));
    else if (Value source = result ? getShapeSource(result) : Value())
      sources.insert(source);
    else
      return false;
  }
  return true;
}

/// A tensor that an early exit passes travels in the carrier of which it is a
/// version, or else in a new one that starts with no elements.
static Value findInEarlyExits(const LoopAnalysis &analysis, LoopOp loop,
                              HeaderTest header) {
  Value found;
  DenseMap<std::pair<Value, unsigned>, Value> carrierAt;
  loop.getBody()->walk([&](ExitOpInterface exit) {
    if (!analysis.mayLeave(exit, loop) || analysis.isOnExitPath(exit, header))
      return;
    SmallPtrSet<Value, 4> taken;
    for (auto [position, value] : llvm::enumerate(exit.getValues())) {
      if (!isDynamicTensor(value))
        continue;
      Value own;
      for (BlockArgument carrier : loop.getCarriers())
        if (carrier.getType() == value.getType() &&
            keepsShape(analysis, value, carrier))
          own = carrier;
      if (!own || !taken.insert(own).second ||
          carrierAt.try_emplace({exit.getLabel(), position}, own)
                  .first->second != own)
        found = value;
    }
  });
  return found;
}

Value joinir::findChangingShape(const LoopAnalysis &analysis, LoopOp loop,
                                const CountedLoop &counted) {
  for (auto [position, carrier] : llvm::enumerate(loop.getCarriers()))
    if (isDynamicTensor(carrier) && mayLearnShape(loop.getOperand(position)))
      for (Value next : getNextValues(carrier))
        if (!keepsShape(analysis, next, carrier))
          return next;
  return counted.hasEarlyExits
             ? findInEarlyExits(analysis, loop, counted.header)
             : Value();
}
