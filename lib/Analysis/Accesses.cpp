//===- Accesses.cpp - How ops use an address ------------------------------===//

#include "joinir/Analysis/Accesses.h"

#include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

template <typename AccessOp>
static bool isPlain(AccessOp op) {
  return !op.getVolatile_() &&
         op.getOrdering() == LLVM::AtomicOrdering::not_atomic;
}

std::optional<MemoryOperands> MemoryOperands::of(Operation *op) {
  auto first = [](ValueRange indices) {
    return indices.empty() ? Value() : indices[0];
  };
  if (auto load = dyn_cast<memref::LoadOp>(op);
      load && load.getIndices().size() <= 1)
    return MemoryOperands{load.getMemRef(), first(load.getIndices())};
  if (auto store = dyn_cast<memref::StoreOp>(op);
      store && store.getIndices().size() <= 1)
    return MemoryOperands{store.getMemRef(), first(store.getIndices()),
                          store.getValue()};
  if (auto load = dyn_cast<LLVM::LoadOp>(op); load && isPlain(load))
    return MemoryOperands{load.getAddr()};
  if (auto store = dyn_cast<LLVM::StoreOp>(op); store && isPlain(store))
    return MemoryOperands{store.getAddr(), {}, store.getValue()};
  if (auto read = dyn_cast<ElementReadOpInterface>(op))
    return MemoryOperands{read.getBuffer(), read.getPosition()};
  if (auto field = dyn_cast<FieldOpInterface>(op))
    return MemoryOperands{field.getObject(), {}, field.getAssigned()};
  return std::nullopt;
}

/// Whether the user only accesses what the operand points to. An op that stores
/// an address has no effect on that operand.
static bool isAccessed(OpOperand &use) {
  SmallVector<MemoryEffects::EffectInstance, 2> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(use.getOwner()))
    interface.getEffects(effects);
  return llvm::any_of(effects,
                      [&](const MemoryEffects::EffectInstance &effect) {
                        return effect.getEffectValue<OpOperand *>() == &use;
                      });
}

static bool findEscape(Value root, bool isDescriptor) {
  SetVector<Value> views;
  views.insert(root);
  for (size_t next = 0; next != views.size(); ++next) {
    Value view = views[next];
    // Sizes and strides hold no address, and a ranked view has no descriptor
    // in memory.
    if (isDescriptor ? !isa<UnrankedMemRefType>(view.getType())
                     : view.getType().isIndex())
      continue;
    for (OpOperand &use : view.getUses()) {
      Operation *user = use.getOwner();
      if (isa<ViewLikeOpInterface, memref::ExtractStridedMetadataOp>(user))
        views.insert_range(user->getResults());
      else if (!isa<ShapedDimOpInterface, memref::RankOp>(user) &&
               !(isDescriptor && isa<CallOpInterface>(user)) &&
               !isAccessed(use))
        return true;
    }
  }
  return false;
}

bool joinir::mayEscape(Value address) {
  return findEscape(address, /*isDescriptor=*/false);
}

bool joinir::mayDescriptorEscape(Value unranked) {
  return findEscape(unranked, /*isDescriptor=*/true);
}
