//===- PromoteFields.cpp - Keep fields in variables through a nest --------===//
// A scan reads and writes the fields of its own loop (see Trip.h). But the
// scans in a tokenizer's nest of loops can share a mask only if the plan sees
// that they are on one buffer, and that each starts where another stopped. So
// a field becomes a variable for the whole nest.
//
// The field is written back on each way out, and before any op that might read
// it, and it is read again after any op that might write it. So whatever else
// touches it sees what it would have. The first read is one that the loop is
// sure to make, so the object has the field.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/Effects.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_PROMOTEFIELDSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

/// These keep the work linear in a function's size.
static constexpr unsigned maxHeight = 4, maxFields = 8;

static Value getValue(FieldOpInterface access) {
  Value assigned = access.getAssigned();
  return assigned ? assigned : access->getResult(0);
}

static bool isSameField(FieldOpInterface a, FieldOpInterface b) {
  return a.getObject() == b.getObject() &&
         a.getFieldNumber() == b.getFieldNumber() &&
         getValue(a).getType() == getValue(b).getType();
}

/// One access to each field of an outside object that `loop` makes before it
/// can branch or have any other effect.
static SmallVector<FieldOpInterface> findSureAccesses(LoopOp loop) {
  SmallVector<FieldOpInterface> found;
  Operation *op = &loop.getBody()->front();
  while (found.size() < maxFields) {
    if (isa<LoopOp, JoinOp>(op)) {
      op = &op->getRegion(0).front().front();
      continue;
    }
    auto access = dyn_cast<FieldOpInterface>(op);
    if (!access && !onlyReads(op))
      break;
    if (access && loop.isDefinedOutsideOfLoop(access.getObject()) &&
        llvm::none_of(found, [&](FieldOpInterface other) {
          return other.getFieldNumber() == access.getFieldNumber();
        }))
      found.push_back(access);
    op = op->getNextNode();
  }
  return found;
}

/// Makes a variable of the field that `model` accesses.
static void promote(LoopOp loop, FieldOpInterface model) {
  SmallVector<FieldOpInterface> own;
  SmallVector<Operation *> readers, writers;
  loop.getBody()->walk([&](Operation *op) {
    auto access = dyn_cast<FieldOpInterface>(op);
    if (access && isSameField(access, model))
      return own.push_back(access);
    auto exit = dyn_cast<ExitOpInterface>(op);
    bool leaves = exit && !loop->isProperAncestor(exit.getTarget()) &&
                  !(isa<ContinueOp>(op) && exit.getTarget() == loop);
    bool mayTouch = access ? access.getFieldNumber() == model.getFieldNumber()
                           : joinir::hasUnknownEffects(op) &&
                                 !op->hasTrait<OpTrait::IsTerminator>();
    if (leaves || mayTouch)
      readers.push_back(op);
    if (mayTouch && (!access || access.getAssigned()))
      writers.push_back(op);
  });

  OpBuilder builder(loop);
  Location loc = model.getLoc();
  StringRef name = model.getAssigned() ? "" : getSourceName(getValue(model));
  Value object = model.getObject(),
        variable = VarOp::create(builder, loc, name, getValue(model).getType());
  auto read = [&] {
    SetOp::create(builder, loc, variable, model.createRead(builder, object));
  };
  read();
  for (Operation *writer : writers) {
    builder.setInsertionPointAfter(writer);
    read();
  }
  if (llvm::any_of(own, [](FieldOpInterface op) { return op.getAssigned(); }))
    for (Operation *reader : readers) {
      builder.setInsertionPoint(reader);
      model.createWrite(builder, object, GetOp::create(builder, loc, variable));
    }
  for (FieldOpInterface access : own) {
    builder.setInsertionPoint(access);
    if (Value assigned = access.getAssigned())
      SetOp::create(builder, access.getLoc(), variable, assigned);
    else
      access->replaceAllUsesWith(
          GetOp::create(builder, access.getLoc(), variable));
    access.erase();
  }
}

/// Adds the nests in `op` to `nests`, inner ones first. Returns how many loops
/// deep `op` is, or more than `maxHeight` if it has a region that is not plain
/// control flow, such as a cleanup or a parallel body.
static unsigned findNests(Operation *op, SmallVectorImpl<LoopOp> &nests) {
  unsigned height = 0;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      height = std::max(height, findNests(&nested, nests));
  if (op->getNumRegions() && !isa<LoopOp, JoinOp, IfOp, SwitchOp>(op))
    return maxHeight + 1;
  auto loop = dyn_cast<LoopOp>(op);
  if (loop && height > 0 && height < maxHeight)
    nests.push_back(loop);
  return height + bool(loop);
}

namespace {
struct PromoteFieldsPass final
    : joinir::impl::PromoteFieldsPassBase<PromoteFieldsPass> {
  void runOnOperation() override {
    SmallVector<LoopOp> nests;
    findNests(getOperation(), nests);
    for (LoopOp loop : llvm::reverse(nests)) {
      for (FieldOpInterface access : findSureAccesses(loop)) {
        promote(loop, access);
        ++numPromoted;
      }
    }
  }
};
} // namespace
