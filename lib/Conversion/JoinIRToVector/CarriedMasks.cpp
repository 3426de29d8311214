//===- CarriedMasks.cpp - Masks that the enclosing loop carries -----------===//
// The plan says which loop carries which masks. Here they become variables, and
// whatever in that loop may write to the buffers invalidates them.
//===----------------------------------------------------------------------===//

#include "CarriedMasks.h"

#include "Overlap.h"
#include "joinir/Scan/Plan/Plan.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::joinir;

/// No position or address comes within a block of this.
static constexpr int64_t nowhere = std::numeric_limits<int64_t>::min();

/// `value`, which `loop` does not change, computed before it.
static Value hoist(Emitter &emit, Value value, LoopOp loop) {
  if (!loop.getRegion().isAncestor(value.getParentRegion()))
    return value;
  auto operands = llvm::map_to_vector(
      value.getDefiningOp()->getOperands(),
      [&](Value operand) { return hoist(emit, operand, loop); });
  Operation *copy = emit.clone(*value.getDefiningOp());
  copy->setOperands(operands);
  return copy->getResult(cast<OpResult>(value).getResultNumber());
}

static void invalidateAfterWrites(VectorEmitter &emit, LoopOp loop,
                                  const CarriedBlock *block) {
  ScanOp first = block->first;
  SmallVector<Operation *> writes = findWrites(loop);
  SmallVector<Value> buffers;
  if (!block->isAbsolute && !writes.empty())
    for (Value buffer : first.getBuffers())
      buffers.push_back(hoist(emit, buffer, loop));

  for (Operation *write : writes) {
    emit.setInsertionPointAfter(write);
    Value mayChange;
    if (first.isRaw()) {
      Value edge = emit.mul(GetOp::create(emit, emit.loc, block->edge),
                            first.getElementBytes());
      if (!block->isAbsolute)
        edge = emit.add(edge, emit.getAddress(buffers[0]));
      mayChange =
          emitWritesNear(emit, write, edge,
                         first.getPlan().getLanes() * first.getElementBytes());
    } else {
      mayChange = emitWritesTo(emit, write, buffers);
    }
    auto reset = [&](Value variable, int64_t constant) {
      Value old = GetOp::create(emit, emit.loc, variable);
      SetOp::create(
          emit, emit.loc, variable,
          emit.select(mayChange, emit.constant(old.getType(), constant), old));
    };
    reset(block->edge, nowhere);
    if (block->edgeAhead)
      reset(block->edgeAhead, nowhere);
    for (const Mask &mask : block->masks)
      if (mask.passed)
        reset(mask.passed, -1);
  }
}

static void declare(LoopOp loop, CarriedBlock &block,
                    const VectorTarget &target) {
  VectorEmitter emit(loop, target);
  emit.shareConstants();
  auto variable = [&](StringRef name, Type type, int64_t initial) -> Value {
    auto var = VarOp::create(emit, emit.loc, name, type);
    SetOp::create(emit, emit.loc, var, emit.constant(type, initial));
    return var;
  };
  ScanOp first = block.first;
  block.edge = variable("mask_edge", emit.getIndexType(), nowhere);
  if (first.getPlan().getAhead() && first.getByteSet() && !first.isRaw() &&
      !first.getBackward())
    block.edgeAhead = variable("mask_edge_ahead", emit.getIndexType(), nowhere);
  for (Mask &mask : block.masks) {
    mask.stops = variable("mask", emit.getI64Type(), 0);
    if (block.edgeAhead)
      mask.stopsAhead = variable("mask_ahead", emit.getI64Type(), 0);
    if (!mask.stride || first.getBackward())
      continue;
    mask.lastStop = variable("mask_stop", emit.getIndexType(), nowhere);
    mask.passed = variable("mask_passed", emit.getI64Type(), -1);
  }
  if (!first.getImmutable())
    invalidateAfterWrites(emit, loop, &block);
}

/// The loop that the plan of `scan` names, if it can still carry the mask.
static LoopOp getCarryingLoop(ScanOp scan) {
  std::optional<unsigned> number = scan.getPlan().getBlock();
  for (Operation *op = scan->getParentOp(); number && isControlFlow(op);
       op = op->getParentOp()) {
    auto loop = dyn_cast<LoopOp>(op);
    auto numbers = op->getAttrOfType<DenseI32ArrayAttr>(carriedBlocksName);
    if (loop && numbers &&
        llvm::is_contained(numbers.asArrayRef(), int32_t(*number)))
      return mayCarryMask(loop, scan) ? loop : nullptr;
  }
  return nullptr;
}

CarriedMasks::CarriedMasks(ArrayRef<ScanOp> scans, const VectorTarget &target) {
  llvm::MapVector<std::pair<LoopOp, unsigned>, CarriedBlock *> planned;
  for (ScanOp scan : scans) {
    LoopOp loop = getCarryingLoop(scan);
    if (!loop)
      continue;
    PlanAttr plan = scan.getPlan();
    CarriedBlock *&block = planned[{loop, *plan.getBlock()}];
    if (!block)
      block = &blocks.emplace_back(
          CarriedBlock{scan, hasAbsoluteBlock(loop, scan)});
    else if (!mayShareBlock(loop, block->first, scan) ||
             block->first.getPlan().getLanes() != plan.getLanes())
      continue;

    std::optional<ByteSet> bytes = scan.getByteSet();
    auto mask = llvm::find_if(block->masks, [&](const Mask &other) {
      return other.bytes == bytes || other.bytes == ~*bytes;
    });
    if (mask == block->masks.end())
      mask = block->masks.insert(mask, {bytes, plan.getWalk()});
    mask->stride = std::min(mask->stride, plan.getWalk());
    uses[scan] = {block, &*mask, mask->bytes != bytes};
  }
  for (auto [key, block] : planned) {
    declare(key.first, *block, target);
    key.first->removeAttr(carriedBlocksName);
  }
}
