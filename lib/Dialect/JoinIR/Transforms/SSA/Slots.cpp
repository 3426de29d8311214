//===- Slots.cpp - Variables and allocas seen as one thing ----------------===//
// Upstream's memory slot interfaces ask for the reaching value at every store,
// for the sake of partial ones. That would keep every variable live everywhere,
// so whole reads and writes are recognised here instead.
//===----------------------------------------------------------------------===//

#include "Slots.h"

#include "joinir/Analysis/Accesses.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/RegionKindInterface.h"

namespace mlir::joinir {

static std::optional<Access> classify(Operation *user) {
  if (isa<GetOp, memref::LoadOp, affine::AffineLoadOp, LLVM::LoadOp>(user))
    return Access::Read;
  if (isa<SetOp, memref::StoreOp, affine::AffineStoreOp, LLVM::StoreOp>(user))
    return Access::Write;
  if (isa<LLVM::LifetimeStartOp, LLVM::LifetimeEndOp>(user))
    return Access::Reset;
  if (isa<LLVM::DbgDeclareOp>(user))
    return Access::Describe;
  return std::nullopt;
}

Access PromotableSlot::getAccess(Operation *user) {
  return classify(user).value_or(Access::Reset);
}

Value PromotableSlot::getWritten(Operation *write) {
  if (auto set = dyn_cast<SetOp>(write))
    return set.getValue();
  return write->getOperand(0);
}

static bool isPlainAccess(Operation *user, Value address, Type type) {
  // A volatile or atomic access has no plain operands.
  if (isa<LLVM::LoadOp, LLVM::StoreOp>(user) && !MemoryOperands::of(user))
    return false;
  std::optional<Access> access = classify(user);
  if (access == Access::Read)
    return user->getResult(0).getType() == type;
  if (access == Access::Write) {
    Value written = PromotableSlot::getWritten(user);
    return written != address && written.getType() == type;
  }
  return access.has_value();
}

/// The type of the one value that an alloca holds, or null.
static Type getScalarType(Operation *op) {
  if (auto alloca = dyn_cast<LLVM::AllocaOp>(op))
    return alloca.getElemType();
  auto alloca = dyn_cast<memref::AllocaOp>(op);
  if (alloca && alloca.getType().hasStaticShape() &&
      alloca.getType().getNumElements() == 1)
    return alloca.getType().getElementType();
  return {};
}

std::optional<PromotableSlot> PromotableSlot::get(Operation *op) {
  if (auto var = dyn_cast<VarOp>(op))
    return PromotableSlot(op, var.getValueType(), var.getName());
  Type type = getScalarType(op);
  if (!type)
    return std::nullopt;

  PromotableSlot slot(op, type, getSourceName(op->getResult(0)));
  for (Operation *user : op->getUsers()) {
    if (!isPlainAccess(user, slot.getAddress(), type))
      return std::nullopt;
    if (auto declare = dyn_cast<LLVM::DbgDeclareOp>(user)) {
      slot.debugDeclarations.push_back(user);
      if (StringAttr name = declare.getVarInfo().getName())
        slot.name = name.getValue();
    }
  }
  return slot;
}

Location PromotableSlot::getNamedLoc() const {
  Location loc = declaration->getLoc();
  return name.empty() ? loc : withSourceName(loc, name);
}

Value PromotableSlot::getUnsetValue() {
  if (unset)
    return unset;
  OpBuilder builder(declaration);
  Location loc = declaration->getLoc();
  // Fresh memory is not poison: a program may mask some bits into it and then
  // read those.
  if (isa<LLVM::AllocaOp>(declaration))
    return unset = LLVM::UndefOp::create(builder, loc, type);
  if (isa<memref::AllocaOp>(declaration))
    if (TypedAttr zero = builder.getZeroAttr(type))
      if (auto constant =
              arith::ConstantOp::materialize(builder, zero, type, loc))
        return unset = constant;
  return unset = ub::PoisonOp::create(builder, loc, type);
}

void PromotableSlot::describe(OpBuilder &builder, Value value) const {
  for (Operation *op : debugDeclarations) {
    auto declare = cast<LLVM::DbgDeclareOp>(op);
    LLVM::DbgValueOp::create(builder, declare.getLoc(), value,
                             declare.getVarInfo(), declare.getLocationExpr());
  }

  // A constant may start several variables, and a loop's name is its label.
  Operation *definition = value.getDefiningOp();
  if (!name.empty() && definition && definition->getNumResults() == 1 &&
      !definition->hasTrait<OpTrait::ConstantLike>() &&
      !isa<LoopOp>(definition) && getSourceName(value).empty())
    definition->setLoc(withSourceName(definition->getLoc(), name));
}

bool PassableRegions::canCarry(Region &region, Type type) {
  if (region.hasOneBlock())
    return true;
  auto [entry, isNew] = known.try_emplace({&region, type});
  if (isNew)
    entry->second = !findBranchThatCannotCarry(region, type);
  return entry->second;
}

bool PassableRegions::reachAllAccesses(const PromotableSlot &slot) {
  Region *home = slot.declaration->getParentRegion();
  if (mayBeGraphRegion(*home) || !canCarry(*home, slot.type))
    return false;
  for (Operation *user : slot.declaration->getUsers()) {
    for (Region *region = user->getParentRegion(); region != home;
         region = region->getParentRegion()) {
      Operation *parent = region->getParentOp();
      // An unknown op may run its region later, after further writes.
      bool passable =
          getRegionFlow(parent) != RegionFlow::Opaque
              ? canCarry(*region, slot.type)
              : PromotableSlot::getAccess(user) == Access::Read &&
                    parent->hasTrait<OpTrait::HasRecursiveMemoryEffects>() &&
                    isa<LoopLikeOpInterface>(parent);
      if (!passable)
        return false;
    }
  }
  return true;
}

} // namespace mlir::joinir
