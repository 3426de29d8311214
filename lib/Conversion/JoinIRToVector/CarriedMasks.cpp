//===- CarriedMasks.cpp - Masks that the enclosing loop carries -----------===//
// A mask belongs to the outermost loop in which the scan's buffers and test do
// not change. Whatever in that loop may write to the buffers invalidates it.
//===----------------------------------------------------------------------===//

#include "CarriedMasks.h"

#include "joinir/Analysis/Runs.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::joinir;

/// More masks than this in one nest of loops would only be spilled.
static constexpr unsigned maxMasksInNest = 12;
/// How far to look through pure ops, and through carriers and results.
static constexpr unsigned maxDepth = 6, maxSources = 256;
/// No position or address comes within a block of this.
static constexpr int64_t nowhere = std::numeric_limits<int64_t>::min();

unsigned mlir::joinir::getMaskLanes(const WideScan &wide) {
  return std::max(16u, 64 / wide.elementBytes);
}

static bool isPureLeaf(Operation *op) {
  return op && op->getNumRegions() == 0 && isPure(op);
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

/// Whether `other` has the complement of the mask of `first`; nothing if it has
/// no use for that mask.
static std::optional<bool> compareMasks(WideScan &first, WideScan &other) {
  std::optional<ByteSet> a = first.getByteSet(), b = other.getByteSet();
  if (!a || !b || (*a != *b && *a != ~*b) ||
      first.scan.getBackward() != other.scan.getBackward() ||
      !(first.isRaw() ? other.isRaw()
                      : isSameValue(first.scan.getBuffers()[0],
                                    other.scan.getBuffers()[0])))
    return std::nullopt;
  return *a != *b;
}

/// Calls `found` for scans whose stop, plus a constant, `value` may be.
static void findStops(Value value, function_ref<void(ScanOp, int64_t)> found) {
  SmallVector<std::pair<Value, int64_t>> worklist = {{value, 0}};
  DenseSet<Value> seen;
  for (unsigned next = 0; next < std::min<size_t>(worklist.size(), maxSources);
       ++next) {
    auto [source, distance] = worklist[next];
    if (!seen.insert(source).second)
      continue;
    auto follow = [&, distance = distance](Value earlier, int64_t step = 0) {
      worklist.emplace_back(earlier, distance + step);
    };
    auto followExits = [&](Operation *target, bool continues, unsigned index) {
      for (Operation *exit : target->getRegion(0).getArgument(0).getUsers())
        if (isa<ContinueOp>(exit) == continues && worklist.size() < maxSources)
          follow(cast<ExitOpInterface>(exit).getValues()[index]);
    };

    if (auto carrier = dyn_cast<BlockArgument>(source)) {
      if (auto loop = dyn_cast<LoopOp>(carrier.getOwner()->getParentOp())) {
        follow(loop.getInitialValues()[carrier.getArgNumber() - 1]);
        followExits(loop, /*continues=*/true, carrier.getArgNumber() - 1);
      }
      continue;
    }
    Operation *op = source.getDefiningOp();
    unsigned number = cast<OpResult>(source).getResultNumber();
    std::optional<IntegerOp> integer = decodeIntegerOp(op);
    if (auto scan = dyn_cast<ScanOp>(op)) {
      found(scan, distance);
    } else if (isa<LoopOp, JoinOp>(op)) {
      followExits(op, /*continues=*/false, number);
    } else if (isa<IfOp, SwitchOp>(op)) {
      for (Region &arm : op->getRegions())
        if (auto yield = dyn_cast<YieldOp>(arm.front().back()))
          follow(yield.getOperand(number));
    } else if (auto gep = dyn_cast<LLVM::GEPOp>(op);
               gep && gep.getIndices().size() == 1) {
      if (auto index = dyn_cast<Value>(gep.getIndices()[0]))
        follow(index);
      else
        follow(gep.getBase(), cast<IntegerAttr>(gep.getIndices()[0]).getInt());
    } else if (integer && integer->opcode == Opcode::Add) {
      std::optional<APInt> step = getConstantInteger(op->getOperand(1));
      if (step && step->getSignificantBits() <= 8)
        follow(op->getOperand(0), step->getSExtValue());
      else // A cursor plus the length of a run is at its stop.
        follow(op->getOperand(1));
    } else if (integer && integer->opcode == Opcode::Select) {
      follow(op->getOperand(1));
      follow(op->getOperand(2));
    } else if (integer &&
               llvm::is_contained({Opcode::CastS, Opcode::CastU, Opcode::Sub},
                                  integer->opcode)) {
      follow(op->getOperand(0));
    }
  }
}

/// The first and last address of a buffer that lies in one piece.
static std::optional<std::pair<Value, Value>> emitExtent(VectorEmitter &emit,
                                                         Value buffer) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type || type.getRank() != 1 ||
      checkReadingAhead(type, buffer.getParentRegion()->getParentOp()) ||
      !isScanElement(type.getElementType()))
    return std::nullopt;
  Value first = emit.getAddress(buffer),
        size = memref::DimOp::create(emit, emit.loc, buffer, 0);
  return std::pair(
      first,
      emit.add(first, emit.mul(size, type.getElementTypeBitWidth() / 8)));
}

Value mlir::joinir::emitOverlap(VectorEmitter &emit, Value written,
                                ValueRange buffers) {
  auto writtenExtent = emitExtent(emit, written);
  Value overlaps = emit.boolean(false);
  for (Value buffer : buffers) {
    auto extent = writtenExtent ? emitExtent(emit, buffer) : std::nullopt;
    if (!extent)
      return emit.boolean(true);
    overlaps = emit.bitOr(
        overlaps, emit.bitAnd(emit.ult(writtenExtent->first, extent->second),
                              emit.ult(extent->first, writtenExtent->second)));
  }
  return overlaps;
}

static bool mayWriteMemory(Operation *op) {
  if (isa<VarOp, GetOp, SetOp, ExitOpInterface, AppendOpInterface,
          LLVM::AssumeOp, LLVM::DbgValueOp, LLVM::DbgDeclareOp,
          LLVM::DbgLabelOp>(op) ||
      op->hasTrait<OpTrait::IsTerminator>())
    return false;
  auto effects = getEffectsRecursively(op);
  return !effects ||
         llvm::any_of(*effects,
                      [](const MemoryEffects::EffectInstance &effect) {
                        return isa<MemoryEffects::Write, MemoryEffects::Free>(
                            effect.getEffect());
                      });
}

static void invalidate(VectorEmitter &emit, const MaskVariables &mask,
                       Value condition) {
  auto reset = [&](Value variable, int64_t constant) {
    Value old = GetOp::create(emit, emit.loc, variable);
    SetOp::create(
        emit, emit.loc, variable,
        emit.select(condition, emit.constant(old.getType(), constant), old));
  };
  reset(mask.edge, nowhere);
  if (mask.passed)
    reset(mask.passed, -1);
}

/// Whether `write` may have changed what the mask describes. `buffers` are the
/// memrefs, or empty for a pointer.
static Value emitMayChange(VectorEmitter &emit, Operation *write,
                           const MaskVariables &mask, ValueRange buffers,
                           unsigned elementBytes, unsigned lanes) {
  if (auto store = dyn_cast<memref::StoreOp>(write); store && !buffers.empty())
    return emitOverlap(emit, store.getMemRef(), buffers);
  if (auto scan = dyn_cast<ScanOp>(write); scan && !buffers.empty())
    return emitOverlap(emit, scan.getDestination(), buffers);
  auto store = dyn_cast<LLVM::StoreOp>(write);
  if (!store || !buffers.empty() ||
      store.getOrdering() != LLVM::AtomicOrdering::not_atomic ||
      store.getVolatile_() ||
      store.getAddr().getType().getAddressSpace() != 0 ||
      !(isScanElement(store.getValue().getType()) ||
        isa<LLVM::LLVMPointerType>(store.getValue().getType())))
    return emit.boolean(true);
  // A store of at most 8 bytes, within a block of the edge on either side.
  int64_t reach = lanes * elementBytes + 8;
  Value edge = emit.mul(GetOp::create(emit, emit.loc, mask.edge), elementBytes);
  return emit.ult(
      emit.add(emit.sub(emit.getAddress(store.getAddr()), edge), reach),
      2 * reach);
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

static MaskVariables declare(LoopOp loop, ScanOp first, bool isWalked,
                             VectorISA isa) {
  VectorEmitter emit(loop, isa);
  WideScan wide(emit, first);
  auto variable = [&](StringRef name, Type type, int64_t initial) -> Value {
    auto var = VarOp::create(emit, emit.loc, name, type);
    SetOp::create(emit, emit.loc, var, emit.constant(type, initial));
    return var;
  };
  MaskVariables mask = {variable("mask_edge", emit.getIndexType(), nowhere),
                        variable("mask", emit.getI64Type(), 0)};
  if (isWalked) {
    mask.lastStop = variable("mask_stop", emit.getIndexType(), nowhere);
    mask.lastWasComplement = variable("mask_flipped", emit.getI1Type(), false);
    mask.passed = variable("mask_passed", emit.getI64Type(), -1);
  }

  SmallVector<Operation *> writes;
  loop.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isControlFlow(op))
      return WalkResult::advance();
    if (!first.getImmutable() && mayWriteMemory(op))
      writes.push_back(op);
    return WalkResult::skip();
  });
  SmallVector<Value> buffers;
  for (Value buffer :
       wide.isRaw() || writes.empty() ? ValueRange() : first.getBuffers())
    buffers.push_back(hoist(emit, buffer, loop));
  for (Operation *write : writes) {
    emit.setInsertionPointAfter(write);
    invalidate(emit, mask,
               emitMayChange(emit, write, mask, buffers, wide.elementBytes,
                             getMaskLanes(wide)));
  }
  return mask;
}

CarriedMasks::CarriedMasks(ArrayRef<ScanOp> scans, VectorISA isa) {
  using Group = llvm::MapVector<Operation *, MaskUse>;
  llvm::MapVector<Operation *, SmallVector<Group>> groups;
  DenseMap<Operation *, unsigned> numInNest;
  for (ScanOp scan : scans) {
    VectorEmitter emit(scan, isa);
    WideScan wide(emit, scan);
    if (getConstantInteger(scan.getTest()) || getenv("NOCARRY"))
      continue;
    auto [loop, nest] = findCarryingLoop(wide);
    if (!loop)
      continue;
    bool isShared = llvm::any_of(groups[loop], [&](Group &group) {
      WideScan first(emit, cast<ScanOp>(group.front().first));
      std::optional<bool> isComplement =
          first.scan.getImmutable() == scan.getImmutable()
              ? compareMasks(first, wide)
              : std::nullopt;
      if (isComplement)
        group[scan].isComplement = *isComplement;
      return isComplement.has_value();
    });
    if (!isShared && ++numInNest[nest] <= maxMasksInNest)
      groups[loop].emplace_back()[scan] = {};
  }

  for (auto &[loop, list] : groups) {
    for (Group &group : list) {
      bool isWalked = false;
      for (auto &[op, use] : group) {
        auto scan = cast<ScanOp>(op);
        Value start = ::isa<MemRefType>(scan.getBuffers()[0].getType())
                          ? scan.getFrom()
                          : scan.getBuffers()[0];
        findStops(start, [&, &use = use](ScanOp source, int64_t distance) {
          auto *earlier = group.find(source);
          if (earlier != group.end() && !use.walkDistance &&
              !scan.getBackward() && !getenv("NOWALK") &&
              (distance == 1 ||
               (distance == 0 &&
                earlier->second.isComplement != use.isComplement)))
            use.walkDistance = distance;
        });
        isWalked |= use.walkDistance.has_value();
      }
      masks.push_back(declare(cast<LoopOp>(loop),
                              cast<ScanOp>(group.front().first), isWalked,
                              isa));
      for (auto [scan, use] : group) {
        use.variables = &masks.back();
        uses[scan] = use;
      }
    }
  }
}
