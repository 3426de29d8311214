//===- Fillers.cpp - Real values in place of poison -----------------------===//

#include "joinir/Dialect/JoinIR/Utils/Fillers.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::joinir;

static SmallVector<Value> createZeros(ImplicitLocOpBuilder &builder,
                                      size_t count) {
  return SmallVector<Value>(
      count, count ? arith::ConstantIndexOp::create(builder, 0) : Value());
}

static Value createZero(ImplicitLocOpBuilder &builder, Type type) {
  if (!getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat())
    return nullptr;
  return arith::ConstantOp::create(builder, builder.getZeroAttr(type));
}

static Value createTensor(ImplicitLocOpBuilder &builder, TensorType type) {
  auto ranked = dyn_cast<RankedTensorType>(type);
  if (!ranked)
    return tensor::CastOp::create(
        builder, type,
        createTensor(builder,
                     RankedTensorType::get({0}, type.getElementType())));
  // A tensor with a layout of its own is likely to live in registers, where
  // there is no `tensor.empty`.
  if (ranked.getEncoding() && ranked.hasStaticShape())
    if (Value zero = createZero(builder, type))
      return zero;
  return tensor::EmptyOp::create(
      builder, ranked, createZeros(builder, ranked.getNumDynamicDims()));
}

/// A view of no bytes of the stack, which no deallocation will try to free.
static Value createMemRef(ImplicitLocOpBuilder &builder, BaseMemRefType type) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (ranked && !ranked.isStrided())
    return memref::AllocaOp::create(
        builder, ranked, createZeros(builder, ranked.getNumDynamicDims()),
        createZeros(builder,
                    ranked.getLayout().getAffineMap().getNumSymbols()));

  auto empty = MemRefType::get({0}, type.getElementType());
  Value memory = memref::AllocaOp::create(builder, empty);
  if (type.getMemorySpace())
    memory = memref::MemorySpaceCastOp::create(
        builder,
        MemRefType(
            MemRefType::Builder(empty).setMemorySpace(type.getMemorySpace())),
        memory);
  if (!ranked)
    return memref::CastOp::create(builder, type, memory);
  auto [strides, offset] = ranked.getStridesAndOffset();
  SmallVector<int64_t> offsets = {offset};
  auto zerosFor = [&](ArrayRef<int64_t> entries) {
    return createZeros(builder, llvm::count_if(entries, ShapedType::isDynamic));
  };
  SmallVector<Value> dynamicOffsets = zerosFor(offsets);
  SmallVector<Value> dynamicSizes = zerosFor(ranked.getShape());
  return memref::ReinterpretCastOp::create(
      builder, ranked, memory, dynamicOffsets, dynamicSizes, zerosFor(strides),
      offsets, ranked.getShape(), strides);
}

/// An argument of the function around `op` that has the type of its result.
static Value findArgument(ub::PoisonOp op) {
  auto function = dyn_cast_or_null<FunctionOpInterface>(
      op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>());
  if (function)
    for (Value argument : function.getArguments())
      if (argument.getType() == op.getType())
        return argument;
  return nullptr;
}

void joinir::replaceWithFiller(ub::PoisonOp op) {
  if (op.use_empty())
    return op.erase();
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value filler;
  // An existing tensor would seem to be read here, and that can cost a copy.
  if (auto tensor = dyn_cast<TensorType>(op.getType()))
    filler = createTensor(builder, tensor);
  else if (auto memref = dyn_cast<BaseMemRefType>(op.getType()))
    filler =
        (filler = findArgument(op)) ? filler : createMemRef(builder, memref);
  else
    filler = createZero(builder, op.getType());
  if (!filler)
    return;
  op.replaceAllUsesWith(filler);
  op.erase();
}

bool joinir::standsIn(ub::PoisonOp op) {
  return isa<TensorType, BaseMemRefType>(op.getType()) || op.use_empty() ||
         llvm::any_of(op->getUsers(), [](Operation *user) {
           return user->hasTrait<OpTrait::IsTerminator>() ||
                  user->getNumRegions() != 0 || isa<arith::SelectOp>(user);
         });
}
