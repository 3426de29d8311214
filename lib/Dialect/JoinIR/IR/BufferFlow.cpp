//===- BufferFlow.cpp - How buffers pass through joinir ops ---------------===//
// Upstream's buffer passes take an op that tells them nothing to pass no buffer
// on. They would then free a buffer that a result still names, or put one that
// is returned on the stack.
//===----------------------------------------------------------------------===//

#include "BufferFlow.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/Dialect/Bufferization/IR/BufferViewFlowOpInterface.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::joinir;
using bufferization::BufferViewFlowOpInterface;
using bufferization::RegisterDependenciesFn;

/// How many views and choices back an allocation is looked for.
static constexpr unsigned maxTraced = 32;

/// Whether `buffer` is allocated and freed in one block inside `op`.
static bool isFreedInside(Value buffer, Operation *op) {
  Operation *allocation = buffer.getDefiningOp();
  return allocation && hasEffect<MemoryEffects::Allocate>(allocation, buffer) &&
         op->isProperAncestor(allocation) &&
         llvm::any_of(buffer.getUsers(), [&](Operation *user) {
           return user->getBlock() == allocation->getBlock() &&
                  hasEffect<MemoryEffects::Free>(user, buffer);
         });
}

/// The buffers of which `buffer` is a view or a choice; none if it is neither.
static SmallVector<Value, 2> getParts(Value buffer) {
  Operation *op = buffer.getDefiningOp();
  if (auto view = dyn_cast_or_null<ViewLikeOpInterface>(op))
    return {view.getViewSource()};
  SmallVector<Value, 2> parts;
  if (auto select = dyn_cast_or_null<SelectLikeOpInterface>(op))
    parts = {select.getTrueValue(), select.getFalseValue()};
  if (isa_and_nonnull<IfOp, SwitchOp>(op))
    for (Region &arm : op->getRegions())
      if (yields(arm))
        parts.push_back(arm.front().back().getOperand(
            cast<OpResult>(buffer).getResultNumber()));
  return parts;
}

/// What to say that an exit to `target` passes, when it passes `buffer`.
///
/// A buffer that its block frees may still leave by an exit before that, as in
/// `if (found) return b; free(b)`. `--optimize-allocation-liveness` crashes on
/// an alias outside that block. It needs none, since it keeps the buffer until
/// after the exit, so such a buffer is left out.
static SmallVector<Value> getPassedBuffers(Value buffer, Operation *target) {
  llvm::SmallSetVector<Value, 4> traced;
  traced.insert(buffer);
  SmallVector<Value> kept;
  bool leftOut = false;
  for (unsigned index = 0; index != traced.size(); ++index) {
    Value value = traced[index];
    SmallVector<Value, 2> parts = getParts(value);
    if (!parts.empty() && index < maxTraced)
      traced.insert_range(parts);
    else if (isFreedInside(value, target))
      leftOut = true;
    else
      kept.push_back(value);
  }
  return leftOut ? kept : SmallVector<Value>{buffer};
}

static void addFlows(Operation *op, const RegisterDependenciesFn &flows) {
  if (auto set = dyn_cast<SetOp>(op))
    return flows(set.getValue(), set.getVariable());
  if (auto get = dyn_cast<GetOp>(op))
    return flows(get.getVariable(), get.getResult());
  if (!isSender(op))
    return;
  ValueRange receivers = getReceivers(op);
  auto exit = dyn_cast<ExitOpInterface>(op);
  for (auto [value, receiver] :
       llvm::zip(op->getOperands().take_back(receivers.size()), receivers)) {
    if (!isa<BaseMemRefType>(value.getType()))
      continue;
    for (Value passed : exit ? getPassedBuffers(value, exit.getTarget())
                             : SmallVector<Value>{value})
      flows(passed, receiver);
  }
}

namespace {
template <typename OpT>
struct BufferFlow
    : BufferViewFlowOpInterface::ExternalModel<BufferFlow<OpT>, OpT> {
  void populateDependencies(Operation *op,
                            const RegisterDependenciesFn &flows) const {
    addFlows(op, flows);
  }
  /// Not every source is named, so nothing may be concluded from the sources.
  bool mayBeTerminalBuffer(Operation *, Value) const { return true; }
};
} // namespace

template <typename... OpTs>
static void attachTo(MLIRContext &context) {
  (OpTs::template attachInterface<BufferFlow<OpTs>>(context), ...);
}

void joinir::attachBufferFlow(MLIRContext &context) {
  attachTo<LoopOp, YieldOp, BreakOp, ContinueOp, JumpOp, GetOp, SetOp>(context);
}
