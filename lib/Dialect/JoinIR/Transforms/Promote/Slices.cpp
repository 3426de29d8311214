//===- Slices.cpp - Runs of appends that are one slice --------------------===//
// A scan finds the same runs from a trip's terms. Promotion sees every loop at
// any depth, so it asks only the sums. Both leave the appending itself to
// `AppendOpInterface::createRunAppend`.
//===----------------------------------------------------------------------===//

#include "Slices.h"

#include "joinir/Analysis/Accesses.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

static Value getBuffer(Operation *read) {
  return MemoryOperands::of(read)->base;
}

static Value getPosition(Operation *read) {
  return MemoryOperands::of(read)->position;
}

static bool is(Operation *op, Opcode opcode) {
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  return decoded && decoded->opcode == opcode;
}

/// The read of a buffer that stays as it is, whose byte is `piece`; or null.
static Operation *findRead(Value piece, bool loopWrites) {
  if (!piece.getType().isInteger(8) && is(piece.getDefiningOp(), Opcode::CastU))
    piece = piece.getDefiningOp()->getOperand(0);
  if (!piece.getType().isInteger(8))
    return nullptr;
  if (auto read = piece.getDefiningOp<ElementReadOpInterface>())
    return read.isImmutable() || !loopWrites ? read : nullptr;
  auto load = piece.getDefiningOp<memref::LoadOp>();
  return load && !loopWrites &&
                 load.getMemRefType() ==
                     MemRefType::get(ShapedType::kDynamic, piece.getType())
             ? load
             : nullptr;
}

/// Whether `position` is 64 bits wide, and grows by one in each trip of `body`.
static bool stepsByOne(Value position, Block *body,
                       const LoopAnalysis &analysis, const BodyLocals &locals) {
  std::optional<Sum> sum = analysis.getSums().getCommon(position);
  if (!sum || getIntegerWidth(position.getType()) != 64)
    return false;
  llvm::erase_if(sum->terms,
                 [&](auto term) { return locals.isInvariant(term.first); });
  Value base = sum->getBase();
  if (!base || (isa<BlockArgument>(base) && base.getParentBlock() != body))
    return false;
  if (Operation *op = base.getDefiningOp())
    return (is(op, Opcode::CastS) || is(op, Opcode::CastU)) &&
           stepsByOne(op->getOperand(0), body, analysis, locals);
  sum = analysis.getSums().getStep(cast<BlockArgument>(base));
  return sum && sum->constant.isOne();
}

/// Sees through `if position < size { byte } else { nothing }`.
static void findCheckedRead(Slice &slice, IfOp check, bool loopWrites) {
  Operation *compare = check.getCondition().getDefiningOp();
  if (check.getNumResults() != 1 || !is(compare, Opcode::Compare) ||
      decodeIntegerOp(compare)->predicate != arith::CmpIPredicate::ult ||
      !llvm::all_of(check->getRegions(), yields))
    return;
  Operation *read =
      findRead(check.getThenBlock()->back().getOperand(0), loopWrites);
  std::optional<APInt> other =
      getConstantInteger(check.getElseBlock()->back().getOperand(0));
  if (!read || !other || !other->isSignedIntN(64) ||
      !slice.append.isEmptyPiece(other->getSExtValue()) ||
      !areEquivalent(getPosition(read), compare->getOperand(0)))
    return;
  slice.read = read;
  slice.size = &compare->getOpOperand(1);
}

std::optional<Slice> Slice::find(BlockArgument carrier,
                                 const LoopAnalysis &analysis,
                                 const BodyLocals &locals) {
  Block *body = carrier.getOwner();
  auto loop = cast<LoopOp>(body->getParentOp());
  auto append = body->back()
                    .getOperand(carrier.getArgNumber())
                    .getDefiningOp<AppendOpInterface>();
  if (!append || append.getBase() != carrier || !append->hasOneUse() ||
      getContinues(loop).size() != 1)
    return std::nullopt;

  bool loopWrites = analysis.getEffect(loop) == Effect::Write;
  Slice slice{carrier, append, findRead(append.getPiece(), loopWrites)};
  if (auto check = append.getPiece().getDefiningOp<IfOp>())
    findCheckedRead(slice, check, loopWrites);
  if (!slice.read || !locals.isInvariant(getBuffer(slice.read)) ||
      (slice.size && !locals.isInvariant(slice.size->get())) ||
      !stepsByOne(getPosition(slice.read), body, analysis, locals))
    return std::nullopt;
  return slice;
}

SmallVector<Value> Slice::getInputs() const {
  SmallVector<Value> inputs = {getBuffer(read), getPosition(read)};
  if (size)
    inputs.push_back(size->get());
  return inputs;
}

SmallVector<Operation *> Slice::getReplacedOps() const {
  SmallVector<Operation *> ops = {append};
  Value piece = AppendOpInterface(append).getPiece();
  if (piece.hasOneUse() && is(piece.getDefiningOp(), Opcode::CastU))
    ops.push_back(piece.getDefiningOp());
  return ops;
}

Value Slice::create(Emitter &emit, Value initial,
                    function_ref<Value(Value)> atStart,
                    function_ref<Value(Value)> now) const {
  Value bytes = now(getBuffer(read));
  if (auto foreign = dyn_cast<ElementReadOpInterface>(read))
    bytes = foreign.createView(emit, bytes);
  Value from = atStart(getPosition(read)), to = now(getPosition(read));
  if (size) {
    for (Value *end : {&from, &to})
      *end = emit.min(emit.binary(Opcode::MaxS, *end, 0), now(size->get()));
    // The position may have wrapped around, far outside the buffer.
    to = emit.binary(Opcode::MaxU, to, from);
  }
  from = emit.resize(from, emit.getIndexType());
  to = emit.resize(to, emit.getIndexType());
  return AppendOpInterface(append).createRunAppend(emit, initial, bytes, from,
                                                   to);
}
