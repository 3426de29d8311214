//===- MergeCarriers.cpp - Carry one cursor where LLVM carries two --------===//
// Rotating `for (; i + 1 < n; ++i)` leaves both `i` and `i + 1` as carriers,
// and the next `i` is then the old `i + 1`, which no longer looks like a step.
// Two carriers are a constant apart if they start so and each `continue` keeps
// them so.
//===----------------------------------------------------------------------===//

#include "Raising.h"

#include "joinir/Analysis/IntegerOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::raising;

/// Pairs are tried only among this many carriers, and sums only this deep.
static constexpr unsigned maxCarriers = 16, maxDepth = 4;

namespace {
/// A value as `root + offset`. A constant has no root.
struct Sum {
  explicit Sum(Value value);

  Value root;
  uint64_t offset = 0;
  /// The ops that add the offset.
  SmallVector<Operation *> steps;
};
} // namespace

Sum::Sum(Value value) : root(value) {
  while (steps.size() < maxDepth) {
    if (std::optional<APInt> constant = getConstantInteger(root)) {
      offset += constant->getSExtValue();
      root = nullptr;
      return;
    }
    Operation *op = root.getDefiningOp();
    auto gep = dyn_cast_or_null<LLVM::GEPOp>(op);
    std::optional<APInt> step;
    if (isa_and_present<LLVM::AddOp>(op))
      step = getConstantInteger(op->getOperand(1));
    else if (gep && gep.getElemType().isInteger(8) &&
             gep.getDynamicIndices().empty() && gep.getIndices().size() == 1)
      step = cast<IntegerAttr>(gep.getIndices()[0]).getValue();
    if (!step)
      return;
    offset += step->getSExtValue();
    steps.push_back(op);
    root = op->getOperand(0);
  }
}

/// Replaces carrier `second` if it is always a constant away from `first`.
static bool merge(LoopOp loop, ArrayRef<ValueRange> edges, unsigned first,
                  unsigned second) {
  Value kept = loop.getCarriers()[first], dropped = loop.getCarriers()[second];
  bool isPointer = isa<LLVM::LLVMPointerType>(kept.getType());
  unsigned width = isPointer ? 64 : getIntegerWidth(kept.getType());
  if (kept.getType() != dropped.getType() || width < 8 || width > 64 ||
      kept.use_empty() || dropped.use_empty())
    return false;

  uint64_t gap = Sum(edges[0][second]).offset - Sum(edges[0][first]).offset;
  SmallVector<Operation *> steps;
  for (ValueRange edge : edges) {
    Sum a(edge[first]), b(edge[second]);
    for (Sum *sum : {&a, &b})
      if (sum->root == dropped)
        std::tie(sum->root, sum->offset) = std::pair(kept, sum->offset + gap);
    if (a.root != b.root || b.offset - a.offset != gap)
      return false;
    llvm::append_range(steps, a.steps);
  }

  // One carrier may have been poison on a trip that used only the other.
  for (Operation *step : steps) {
    if (auto gep = dyn_cast<LLVM::GEPOp>(step))
      gep.setNoWrapFlags(LLVM::GEPNoWrapFlags::none);
    else
      cast<LLVM::AddOp>(step).setOverflowFlags(
          LLVM::IntegerOverflowFlags::none);
  }
  auto builder = OpBuilder::atBlockBegin(loop.getBody());
  Location loc = dropped.getLoc();
  Value offset = createConstant(builder, loc, builder.getIntegerType(width),
                                APInt(64, gap).trunc(width));
  dropped.replaceAllUsesWith(
      isPointer ? Value(LLVM::GEPOp::create(builder, loc, kept.getType(),
                                            builder.getI8Type(), kept,
                                            ValueRange(offset)))
                : LLVM::AddOp::create(builder, loc, kept, offset));
  return true;
}

bool raising::mergeCarriers(LoopOp loop) {
  unsigned count = loop.getCarriers().size();
  if (count > maxCarriers || !loop->getParentOfType<LLVM::LLVMFuncOp>())
    return false;
  SmallVector<ValueRange> edges = {loop.getInitialValues()};
  for (Operation *user : loop.getLabel().getUsers())
    if (auto next = dyn_cast<ContinueOp>(user))
      edges.push_back(next.getValues());

  bool changed = false;
  for (unsigned first = 0; first < count; ++first)
    for (unsigned second = first + 1; second < count; ++second)
      changed |= !loop.getCarriers()[first].getType().isIndex() &&
                 merge(loop, edges, first, second);
  return changed;
}
