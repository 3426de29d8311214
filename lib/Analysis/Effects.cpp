//===- Effects.cpp - What running an op may do ----------------------------===//

#include "joinir/Analysis/Effects.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

/// How many calls deep effects are followed.
static constexpr unsigned maxCallDepth = 8;

bool mlir::joinir::isDebugMarker(Operation *op) {
  return isa<LLVM::DbgValueOp, LLVM::DbgDeclareOp, LLVM::DbgLabelOp>(op);
}

bool mlir::joinir::onlyReads(Operation *op) {
  return op->getNumRegions() == 0 && !op->hasTrait<OpTrait::IsTerminator>() &&
         (isMemoryEffectFree(op) || hasSingleEffect<MemoryEffects::Read>(op));
}

Effect Effects::getOwn(Operation *op, unsigned callDepth) {
  // Looking up an interface is slow beside this.
  if (isControlFlow(op) ||
      isa<YieldOp, BreakOp, ContinueOp, JumpOp, arith::ConstantOp,
          arith::AddIOp, arith::CmpIOp>(op))
    return Effect::None;
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface) {
    if (op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() || isDebugMarker(op))
      return Effect::None;
    return getOfCallee(op, callDepth);
  }
  SmallVector<MemoryEffects::EffectInstance, 2> effects;
  interface.getEffects(effects);
  if (effects.empty())
    return Effect::None;
  return llvm::all_of(effects,
                      [](const MemoryEffects::EffectInstance &instance) {
                        return isa<MemoryEffects::Read>(instance.getEffect());
                      })
             ? Effect::Read
             : Effect::Write;
}

Effect Effects::getOfCallee(Operation *call, unsigned callDepth) {
  // Looking outside the root would race with the passes on other functions.
  auto direct = dyn_cast<func::CallOp>(call);
  if (!direct || !root->hasTrait<OpTrait::SymbolTable>() ||
      callDepth == maxCallDepth)
    return Effect::Write;
  auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
      call, direct.getCalleeAttr());
  if (!callee || callee.isExternal())
    return Effect::Write;
  // A recursive call finds this entry.
  auto [known, isNew] = calleeEffects.try_emplace(callee, Effect::Write);
  if (!isNew)
    return known->second;
  Effect effect = Effect::None;
  callee.getBody().walk([&](Operation *op) {
    effect = std::max(effect, getOwn(op, callDepth + 1));
    return effect == Effect::Write ? WalkResult::interrupt()
                                   : WalkResult::advance();
  });
  return calleeEffects[callee] = effect;
}
