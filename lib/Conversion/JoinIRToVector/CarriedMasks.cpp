//===- CarriedMasks.cpp - Masks that the enclosing loop carries -----------===//
// A mask belongs to the outermost loop in which the scan's buffers and test do
// not change. Whatever in that loop may write to the buffers invalidates it.
//===----------------------------------------------------------------------===//

#include "CarriedMasks.h"

#include "EarlierStops.h"
#include "Overlap.h"
#include "SetTests.h"
#include "joinir/Analysis/Effects.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::joinir;

/// More blocks than this in one nest of loops would only be spilled.
static constexpr unsigned maxBlocksInNest = 8;
/// Instructions for all masks of a block: about a mispredicted branch's worth.
static constexpr unsigned maxBlockCost = 64;
/// The same, up to which it pays to make them a block early.
static constexpr unsigned maxAheadCost = 24;
/// With fewer stops than this, a block seldom holds the next one.
static constexpr double minWalkedShare = 0.03;
/// How far to look through pure ops.
static constexpr unsigned maxDepth = 6;
/// No position or address comes within a block of this.
static constexpr int64_t nowhere = std::numeric_limits<int64_t>::min();

unsigned mlir::joinir::getMaskLanes(const WideScan &wide) {
  return std::max(16u, 64 / wide.elementBytes);
}

static bool isPureLeaf(Operation *op) {
  return op && mayBeMerged(op) && mayRunEarly(op);
}

static bool isInvariant(Value value, LoopOp loop, unsigned depth = maxDepth) {
  if (!loop.getRegion().isAncestor(value.getParentRegion()))
    return true;
  Operation *op = value.getDefiningOp();
  return depth > 0 && isPureLeaf(op) &&
         llvm::all_of(op->getOperands(), [&](Value operand) {
           return isInvariant(operand, loop, depth - 1);
         });
}

static bool isSameValue(Value a, Value b, unsigned depth = maxDepth) {
  if (a == b)
    return true;
  Operation *first = a.getDefiningOp(), *second = b.getDefiningOp();
  return depth > 0 && isPureLeaf(first) && second &&
         first->getNumResults() == 1 &&
         OperationEquivalence::isEquivalentTo(
             first, second,
             [&](Value x, Value y) {
               return success(isSameValue(x, y, depth - 1));
             },
             nullptr, OperationEquivalence::IgnoreLocations);
}

/// The outermost loop that can carry the mask of `wide`, and the nest it is in.
static std::pair<LoopOp, Operation *> findCarryingLoop(WideScan &wide) {
  ScanOp scan = wide.scan;
  SetVector<Value> inputs;
  getUsedValuesDefinedAbove(scan.getRegion(), inputs);
  inputs.insert_range(scan.getOffsets());
  // A pointer's mask is for an address, whichever pointer leads there.
  if (!wide.isRaw())
    inputs.insert_range(scan.getBuffers());

  LoopOp carrying;
  Operation *nest = scan;
  for (bool isFixed = true; isControlFlow(nest->getParentOp());) {
    nest = nest->getParentOp();
    auto loop = dyn_cast<LoopOp>(nest);
    if (!loop || !isFixed)
      continue;
    isFixed = llvm::all_of(
        inputs, [&](Value input) { return isInvariant(input, loop); });
    if (isFixed &&
        llvm::any_of(loop.getLabel().getUsers(), llvm::IsaPred<ContinueOp>))
      carrying = loop;
  }
  return {carrying, nest};
}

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

/// How far past an earlier stop of its mask `wide` tends to start, if walking
/// pays: where tokens are short, and the search is all of their cost.
static std::optional<unsigned>
findWalk(WideScan &wide, const DenseMap<Operation *, MaskUse> &uses) {
  ScanOp scan = wide.scan;
  MaskUse use = uses.lookup(scan);
  std::optional<ByteSet> bytes = wide.getByteSet();
  if (scan.getBackward() || !scan.getSeeds().empty() ||
      wide.countScalarSteps(/*walks=*/true) ||
      (bytes && (~*bytes).estimateShare() < minWalkedShare))
    return std::nullopt;
  Value start = use.block->isAbsolute && matchPattern(scan.getFrom(), m_Zero())
                    ? scan.getBuffers()[0]
                    : scan.getFrom();
  std::optional<unsigned> walk;
  findEarlierStops(start, [&](ScanOp source, int64_t distance) {
    MaskUse earlier = uses.lookup(source);
    if (earlier.mask == use.mask && !walk &&
        (distance == 1 ||
         (distance == 0 && earlier.isComplement != use.isComplement)))
      walk = distance;
  });
  return walk;
}

/// Whether `scan` goes over a piece that an earlier scan found the end of, as
/// over the fields of a line.
static bool goesOverAgain(ScanOp scan) {
  bool endsAtStop = false;
  findEarlierStops(scan.getTo(), [&](ScanOp, int64_t) { endsAtStop = true; });
  return endsAtStop;
}

namespace {
/// The least distance at which each mask's scans walk, if all of them do.
using Strides = DenseMap<const Mask *, std::optional<unsigned>>;

/// Scans that share a block.
struct Group {
  /// Gives `wide` a mask in this block, if it can have one.
  std::optional<MaskUse> add(WideScan &wide, bool isAbsolute);
  void declare(LoopOp loop, VectorISA isa, const Strides &strides);
  void invalidateAfterWrites(LoopOp loop, WideScan &wide);

  ScanOp first;
  CarriedBlock *block;
  /// Of making all masks, in instructions.
  unsigned cost = 0;
};
} // namespace

std::optional<MaskUse> Group::add(WideScan &wide, bool isAbsolute) {
  ScanOp scan = wide.scan;
  std::optional<ByteSet> bytes = wide.getByteSet();
  if (scan != first &&
      (!bytes || !block->masks[0].bytes || block->isAbsolute != isAbsolute ||
       first.getBackward() != scan.getBackward() ||
       first.getImmutable() != scan.getImmutable() ||
       goesOverAgain(first) != goesOverAgain(scan) ||
       !(isAbsolute ||
         isSameValue(first.getBuffers()[0], scan.getBuffers()[0]))))
    return std::nullopt;
  for (const Mask &mask : block->masks)
    if (*mask.bytes == *bytes || *mask.bytes == ~*bytes)
      return MaskUse{block, &mask, *mask.bytes != *bytes};
  unsigned more = bytes ? priceMask(wide.emit, *bytes) : 0;
  if (scan != first && cost + more > maxBlockCost)
    return std::nullopt;
  cost += more;
  block->masks.push_back({bytes});
  return MaskUse{block, &block->masks.back()};
}

void Group::declare(LoopOp loop, VectorISA isa, const Strides &strides) {
  VectorEmitter emit(loop, isa);
  emit.shareConstants();
  auto variable = [&](StringRef name, Type type, int64_t initial) -> Value {
    auto var = VarOp::create(emit, emit.loc, name, type);
    SetOp::create(emit, emit.loc, var, emit.constant(type, initial));
    return var;
  };
  block->edge = variable("mask_edge", emit.getIndexType(), nowhere);
  WideScan wide(emit, first);
  // Nothing shows that a pointer's next block can be read, and the next piece
  // of a text may start anywhere.
  if (wide.getByteSet() && !wide.isRaw() && !first.getBackward() &&
      cost <= maxAheadCost && !goesOverAgain(first))
    block->edgeAhead =
        variable("mask_edge_ahead", emit.getIndexType(), nowhere);
  for (Mask &mask : block->masks) {
    mask.stops = variable("mask", emit.getI64Type(), 0);
    if (block->edgeAhead)
      mask.stopsAhead = variable("mask_ahead", emit.getI64Type(), 0);
    std::optional<unsigned> stride = strides.at(&mask);
    if (!stride)
      continue;
    mask.stride = *stride;
    mask.lastStop = variable("mask_stop", emit.getIndexType(), nowhere);
    mask.passed = variable("mask_passed", emit.getI64Type(), -1);
  }
  if (!first.getImmutable())
    invalidateAfterWrites(loop, wide);
}

void Group::invalidateAfterWrites(LoopOp loop, WideScan &wide) {
  VectorEmitter &emit = wide.emit;
  SmallVector<Operation *> writes = findWrites(loop);
  SmallVector<Value> buffers;
  if (!block->isAbsolute && !writes.empty())
    for (Value buffer : first.getBuffers())
      buffers.push_back(hoist(emit, buffer, loop));

  for (Operation *write : writes) {
    emit.setInsertionPointAfter(write);
    Value mayChange;
    if (wide.isRaw()) {
      Value edge = emit.mul(GetOp::create(emit, emit.loc, block->edge),
                            wide.elementBytes);
      if (!block->isAbsolute)
        edge = emit.add(edge, emit.getAddress(buffers[0]));
      mayChange = emitWritesNear(emit, write, edge,
                                 getMaskLanes(wide) * wide.elementBytes);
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

CarriedMasks::CarriedMasks(ArrayRef<ScanOp> scans, VectorISA isa) {
  llvm::MapVector<LoopOp, SmallVector<Group>> groups;
  DenseMap<Operation *, unsigned> numInNest;
  for (ScanOp scan : scans) {
    VectorEmitter emit(scan, isa);
    WideScan wide(emit, scan);
    auto [loop, nest] = findCarryingLoop(wide);
    if (!loop || getConstantInteger(scan.getTest()) || wide.getFixedLength())
      continue;
    bool isAbsolute = !isInvariant(scan.getBuffers()[0], loop);
    std::optional<MaskUse> use;
    for (Group &group : groups[loop])
      if (!use)
        use = group.add(wide, isAbsolute);
    if (!use && ++numInNest[nest] <= maxBlocksInNest) {
      blocks.push_back({{}, isAbsolute});
      groups[loop].push_back({scan, &blocks.back()});
      use = groups[loop].back().add(wide, isAbsolute);
    }
    if (use)
      uses[scan] = *use;
  }

  // One scan that does not walk would keep putting the others out of step.
  Strides strides;
  for (ScanOp scan : scans) {
    if (!uses.contains(scan))
      continue;
    VectorEmitter emit(scan, isa);
    WideScan wide(emit, scan);
    std::optional<unsigned> distance = findWalk(wide, uses);
    uses[scan].walkDistance = distance.value_or(0);
    std::optional<unsigned> &least =
        strides.try_emplace(uses[scan].mask, distance).first->second;
    least = std::min(least, distance);
  }
  for (auto &[loop, list] : groups)
    for (Group &group : list)
      group.declare(loop, isa, strides);
}
