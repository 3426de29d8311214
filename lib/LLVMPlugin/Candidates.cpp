//===- Candidates.cpp - Which loops may hold a scan -----------------------===//
// Most loops of a program cannot be scans, and sending them to MLIR would only
// cost time. A candidate has a trip that calls nothing, and on such a trip it
// reads a number from an address that moves by a small step. The cursor may be
// a phi, or a place in memory that the trip loads and stores.
//===----------------------------------------------------------------------===//

#include "Candidates.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::nests;

/// The most bytes by which a cursor moves in a trip. It allows for small
/// structs, and for loops that were unrolled by hand.
static constexpr int64_t maxStride = 32;
/// How many values are looked at in search of one cursor.
static constexpr unsigned maxValues = 128;

Blocks nests::findCycles(BasicBlock *header,
                         function_ref<bool(BasicBlock &)> isAllowed) {
  DenseSet<BasicBlock *> seen, returning;
  Blocks reached;
  SmallVector<BasicBlock *> worklist = {header};
  while (!worklist.empty()) {
    BasicBlock *block = worklist.pop_back_val();
    if (!seen.insert(block).second || !isAllowed(*block))
      continue;
    reached.insert(block);
    append_range(worklist, reverse(successors(block)));
  }
  append_range(worklist, predecessors(header));
  while (!worklist.empty()) {
    BasicBlock *block = worklist.pop_back_val();
    if (reached.contains(block) && returning.insert(block).second)
      append_range(worklist, predecessors(block));
  }
  reached.remove_if(
      [&](BasicBlock *block) { return !returning.contains(block); });
  return reached;
}

Blocks nests::findSkippableTrips(const Loop &loop, Roles &roles) {
  return findCycles(loop.getHeader(), [&](BasicBlock &block) {
    return loop.contains(&block) && !roles.findObstacle(block);
  });
}

namespace {
/// Looks for cursors on the trips that a scan could skip.
class CursorFinder {
public:
  CursorFinder(const Loop &loop, const Blocks &trips)
      : header(loop.getHeader()), trips(trips) {
    for (BasicBlock *block : trips)
      for (Instruction &instruction : *block)
        if (auto *store = dyn_cast<StoreInst>(&instruction))
          stored.insert(store->getPointerOperand());
  }

  /// Whether `address` may move by a small step from one trip to the next.
  bool moves(Value *address) {
    return follow(address, [&](Instruction &source, int64_t scale) {
      if (auto *load = dyn_cast<LoadInst>(&source))
        return isStoredTo(load->getPointerOperand());
      return isa<CallBase>(source) || steps(cast<PHINode>(source), scale);
    });
  }

private:
  /// Visits the phis of the header, the loads and the calls from which `root`
  /// is a sum, each with its factor. Returns whether `visit` took one.
  bool follow(Value *root, function_ref<bool(Instruction &, int64_t)> visit);

  /// Whether some trip adds to `phi`, as opposed to following a link.
  bool steps(PHINode &phi, int64_t scale) {
    auto isCursor = [&](Instruction &source, int64_t factor) {
      auto *load = dyn_cast<LoadInst>(&source);
      return factor == 1 && (!load || isStoredTo(load->getPointerOperand()));
    };
    return any_of(phi.incoming_values(), [&](Use &next) {
      if (!trips.contains(phi.getIncomingBlock(next)))
        return false;
      APInt step(phi.getDataLayout().getIndexSizeInBits(0), 0);
      if (next->getType()->isPointerTy() &&
          next->getType()->getPointerAddressSpace() == 0)
        next->stripAndAccumulateInBoundsConstantOffsets(phi.getDataLayout(),
                                                        step);
      return step.abs().ule(maxStride / scale) && follow(next, isCursor);
    });
  }

  /// Equal addresses may be computed twice, from a pointer that is loaded
  /// again.
  bool isStoredTo(Value *address) const {
    auto *computed = dyn_cast<Instruction>(address);
    return stored.contains(address) ||
           (computed && trips.contains(computed->getParent()) &&
            any_of(stored, [&](Value *other) {
              return isa<Instruction>(other) &&
                     isSameField(*computed, *cast<Instruction>(other));
            }));
  }

  static bool isSameField(Instruction &a, Instruction &b) {
    return a.isSameOperationAs(&b) &&
           (isa<LoadInst>(a)
                ? a.getOperand(0) == b.getOperand(0)
                : isa<GetElementPtrInst>(a) &&
                      cast<GEPOperator>(a).hasAllConstantIndices() &&
                      equal(drop_begin(a.operand_values()),
                            drop_begin(b.operand_values())));
  }

  BasicBlock *header;
  const Blocks &trips;
  SmallPtrSet<Value *, 8> stored;
};
} // namespace

bool CursorFinder::follow(Value *root,
                          function_ref<bool(Instruction &, int64_t)> visit) {
  SmallVector<std::pair<Value *, int64_t>> worklist = {{root, 1}};
  SmallPtrSet<Value *, 16> seen;
  while (!worklist.empty() && seen.size() < maxValues) {
    auto [value, scale] = worklist.pop_back_val();
    auto *source = dyn_cast<Instruction>(value);
    if (!source || !trips.contains(source->getParent()) || scale > maxStride ||
        !seen.insert(source).second)
      continue;
    auto *phi = dyn_cast<PHINode>(source);
    if (isa<LoadInst, CallBase>(source) ||
        (phi && phi->getParent() == header)) {
      if (visit(*source, scale))
        return true;
    } else if (auto *gep = dyn_cast<GEPOperator>(source)) {
      const DataLayout &layout = source->getDataLayout();
      unsigned width = layout.getIndexTypeSizeInBits(gep->getType());
      SmallMapVector<Value *, APInt, 4> indices;
      APInt offset(width, 0);
      gep->collectOffset(layout, width, indices, offset);
      worklist.emplace_back(gep->getPointerOperand(), scale);
      for (auto &[index, size] : indices)
        worklist.emplace_back(
            index, scale * std::max<int64_t>(
                               1, size.abs().getLimitedValue(maxStride + 1)));
    } else if (phi) {
      for (Use &incoming : phi->incoming_values())
        if (trips.contains(phi->getIncomingBlock(incoming)))
          worklist.emplace_back(incoming, scale);
    } else if (isa<CastInst, SelectInst, FreezeInst>(source) ||
               is_contained({Instruction::Add, Instruction::Sub,
                             Instruction::Or, Instruction::And,
                             Instruction::Xor, Instruction::Shl,
                             Instruction::AShr},
                            source->getOpcode())) {
      for (Value *operand :
           drop_begin(source->operand_values(), isa<SelectInst>(source)))
        worklist.emplace_back(operand, scale);
    }
  }
  return !worklist.empty();
}

bool nests::isVectorizingForbidden(const Loop &loop) {
  // Clang writes `vectorize(disable)` as a width of 1.
  return (hasVectorizeTransformation(&loop) & TM_Disable) ||
         getOptionalIntLoopAttribute(&loop, "llvm.loop.vectorize.width") == 1;
}

bool nests::canBeEntered(const Loop &loop) {
  return !loop.getHeader()->hasAddressTaken();
}

static Refusal explainObstacle(const Loop &loop, Roles &roles) {
  const Instruction *obstacle = nullptr;
  for (BasicBlock *block : loop.blocks())
    if (!obstacle)
      obstacle = roles.findObstacle(*block);
  auto *call = dyn_cast<CallBase>(obstacle);
  std::string what = std::string("'") + obstacle->getOpcodeName() + "'";
  if (call && call->getCalledFunction())
    what =
        "the call of '" + demangle(call->getCalledFunction()->getName()) + "'";
  else if (obstacle->isVolatile() || obstacle->isAtomic())
    what = "a volatile or atomic " + what;
  return {"side-effect",
          "each trip does something that a scan cannot skip, such as " + what};
}

std::optional<Refusal> nests::checkCandidate(const Loop &loop, Roles &roles) {
  if (isVectorizingForbidden(loop))
    return Refusal{"opted-out", "the loop is marked as not to be vectorized"};
  if (!canBeEntered(loop))
    return Refusal{"computed-goto", "a computed goto may start the loop"};
  Blocks trips = findSkippableTrips(loop, roles);
  if (trips.empty())
    return explainObstacle(loop, roles);

  CursorFinder cursors(loop, trips);
  for (BasicBlock *block : trips) {
    for (Instruction &instruction : *block) {
      // A helper may do the reading, and may move the cursor as well.
      if (isa<CallBase>(instruction) && roles.get(instruction) == Role::Helper)
        return std::nullopt;
      auto *load = dyn_cast<LoadInst>(&instruction);
      if (load && !load->getType()->isPointerTy() &&
          cursors.moves(load->getPointerOperand()))
        return std::nullopt;
    }
  }
  return Refusal{"no-element-read",
                 "the loop does not step through the elements of a buffer"};
}
