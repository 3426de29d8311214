//===- Emitter.cpp - Terse creation of arithmetic and control flow --------===//

#include "joinir/Dialect/JoinIR/Utils/Emitter.h"

#include "joinir/Analysis/ReadingAhead.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::joinir;

Value Emitter::constant(Type type, int64_t value) {
  Type scalar = getElementTypeOrSelf(type);
  APInt bits =
      APInt(64, value, /*isSigned=*/true).sextOrTrunc(getIntegerWidth(scalar));
  TypedAttr attribute = getIntegerAttr(scalar, bits);
  if (auto vector = dyn_cast<VectorType>(type))
    attribute = DenseElementsAttr::get(vector, Attribute(attribute));
  if (!pool)
    return arith::ConstantOp::create(*this, loc, attribute);
  Value &found = shared[attribute];
  if (!found) {
    OpBuilder builder(pool);
    found = arith::ConstantOp::create(builder, loc, attribute);
  }
  return found;
}

void Emitter::shareConstants() { pool = index(0).getDefiningOp(); }

Value Emitter::materialize(Operand operand, Type type) {
  return operand.value ? operand.value : constant(type, operand.constant);
}

Value Emitter::binary(Opcode opcode, Value a, Operand b) {
  return createIntegerOp(*this, loc, {opcode}, a.getType(),
                         {a, materialize(b, a.getType())});
}

Value Emitter::compare(Predicate predicate, Value a, Operand b) {
  return createIntegerOp(*this, loc, {Opcode::Compare, predicate}, getI1Type(),
                         {a, materialize(b, a.getType())});
}

Value Emitter::select(Value condition, Value a, Operand b) {
  return createIntegerOp(*this, loc, {Opcode::Select}, a.getType(),
                         {condition, a, materialize(b, a.getType())});
}

Value Emitter::resize(Value value, Type type) {
  return createIntegerOp(*this, loc, {Opcode::CastU}, type, value);
}

Value Emitter::freeze(Value value) {
  if (getConstantInteger(value))
    return value;
  Type type = value.getType();
  if (type.isIndex())
    return resize(freeze(resize(value, getI64Type())), type);
  return LLVM::FreezeOp::create(*this, loc, value);
}

Value Emitter::inSet(Value value, const ByteSet &set) {
  if (getIntegerWidth(value.getType()) && getIntegerWidth(value.getType()) < 8)
    value = resize(value, getI8Type());
  bool isByte = getElementTypeOrSelf(value).isInteger(8);
  if (isByte && (~set).ranges().size() < set.ranges().size())
    return bitNot(inSet(value, ~set));

  Value result;
  for (ByteSet::Range range : set.ranges()) {
    Value inRange = range.size() == 1
                        ? eq(value, range.first)
                        : ule(sub(value, range.first), range.size() - 1);
    result = result ? bitOr(result, inRange) : inRange;
  }
  return result ? result : ne(value, value);
}

Value Emitter::elementPointer(Value pointer, Type element, Value position) {
  return LLVM::GEPOp::create(*this, loc, pointer.getType(), element, pointer,
                             ValueRange{resize(position, getI64Type())});
}

Value Emitter::getAddress(Value buffer) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type)
    return resize(LLVM::PtrToIntOp::create(*this, loc, getI64Type(), buffer),
                  getIndexType());
  Value address =
      memref::ExtractAlignedPointerAsIndexOp::create(*this, loc, buffer);
  if (type.getLayout().isIdentity())
    return address;
  Value offset =
      memref::ExtractStridedMetadataOp::create(*this, loc, buffer).getOffset();
  return add(address, mul(offset, getStorageBytes(type.getElementType())));
}

// AArch64 ignores the top byte of an address, so two pointers that differ there
// lead to one place. A module without a triple may yet be given that target.
Value Emitter::getDistance(Value from, Value to) {
  Value distance = sub(to, from);
  auto module = getBlock()->getParent()->getParentOfType<ModuleOp>();
  auto triple = module->getAttrOfType<StringAttr>(
      LLVM::LLVMDialect::getTargetTripleAttrName());
  if (triple && llvm::Triple(triple.str()).isX86())
    return distance;
  return binary(Opcode::ShrS, shl(distance, 8), 8);
}

Value Emitter::load(Value buffer, Type element, Value position) {
  if (auto type = dyn_cast<MemRefType>(buffer.getType()))
    return memref::LoadOp::create(
        *this, loc, buffer, ArrayRef(position).take_front(type.getRank()));
  return LLVM::LoadOp::create(
      *this, loc, element,
      position ? elementPointer(buffer, element, position) : buffer,
      /*alignment=*/1);
}

void Emitter::store(Value value, Value buffer, Value position) {
  if (auto type = dyn_cast<MemRefType>(buffer.getType()))
    memref::StoreOp::create(*this, loc, value, buffer,
                            ArrayRef(position).take_front(type.getRank()));
  else
    LLVM::StoreOp::create(
        *this, loc, value,
        position ? elementPointer(buffer, value.getType(), position) : buffer,
        /*alignment=*/1);
}

void Emitter::when(Value condition, function_ref<void()> body) {
  Block *arm = IfOp::create(*this, loc, {}, condition, /*withElse=*/false)
                   .getThenBlock();
  InsertionGuard guard(*this);
  setInsertionPointToEnd(arm);
  body();
  if (!arm->mightHaveTerminator())
    YieldOp::create(*this, loc);
}

ResultRange Emitter::join(TypeRange types, function_ref<void(Value)> body) {
  auto op = JoinOp::create(*this, loc, types);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(op.getBody());
  body(op.getLabel());
  return op.getResults();
}

ResultRange Emitter::loop(TypeRange types, ValueRange initial,
                          function_ref<void(Value, ValueRange)> body) {
  auto op = LoopOp::create(*this, loc, types, initial);
  InsertionGuard guard(*this);
  setInsertionPointToEnd(op.getBody());
  body(op.getLabel(), op.getCarriers());
  return op.getResults();
}

void Emitter::leave(Value label, ValueRange values) {
  if (isa<LoopOp>(label.getParentBlock()->getParentOp()))
    BreakOp::create(*this, loc, label, values);
  else
    JumpOp::create(*this, loc, label, values);
}

void Emitter::leaveIf(Value condition, Value label, ValueRange values) {
  when(condition, [&] { leave(label, values); });
}

void Emitter::repeat(Value label, ValueRange values) {
  ContinueOp::create(*this, loc, label, values);
}

void Emitter::unreachable() { ub::UnreachableOp::create(*this, loc); }
