//===- Effects.cpp - What an op does, and whether it may move -------------===//

#include "joinir/Analysis/Effects.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/ThreadsInterface.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::joinir;

/// How many calls deep effects are followed.
static constexpr unsigned maxCallDepth = 8;

/// The commonest ops are told by their class, which is much faster than looking
/// up an interface.
static bool isPlainArithmetic(Operation *op) {
  return isa<arith::ConstantOp, arith::AddIOp, arith::CmpIOp>(op);
}

/// No `arith` op has an effect or depends on threads, though some may trap.
static bool isArithmetic(Operation *op) {
  return isa_and_present<arith::ArithDialect>(op->getDialect());
}

static bool isLeaf(Operation *op) {
  return op->getNumRegions() == 0 &&
         !op->mightHaveTrait<OpTrait::IsTerminator>();
}

bool joinir::isDebugMarker(Operation *op) {
  return isa<LLVM::DbgValueOp, LLVM::DbgDeclareOp, LLVM::DbgLabelOp>(op);
}

bool joinir::isHint(Operation *op) {
  return isDebugMarker(op) || isa<LLVM::AssumeOp, LLVM::NoAliasScopeDeclOp,
                                  LLVM::Prefetch, memref::PrefetchOp>(op);
}

/// The effects that `op` declares, if they can be trusted. Inline assembly
/// declares none unless it is volatile, whatever memory it writes.
static std::optional<SmallVector<MemoryEffects::EffectInstance, 2>>
getDeclaredEffects(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance, 2> effects;
  if (isArithmetic(op) || isControlFlow(op) ||
      isa<YieldOp, BreakOp, ContinueOp, JumpOp>(op) || isDebugMarker(op))
    return effects;
  if (isa<LLVM::InlineAsmOp>(op))
    return std::nullopt;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op))
    interface.getEffects(effects);
  else if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    return std::nullopt;
  return effects;
}

Effect joinir::getOwnEffect(Operation *op) {
  if (isArithmetic(op))
    return Effect::None;
  if (isa<memref::LoadOp>(op))
    return Effect::Read;
  if (isa<memref::StoreOp>(op))
    return Effect::Write;
  auto effects = getDeclaredEffects(op);
  if (effects && effects->empty())
    return Effect::None;
  auto reads = [](const MemoryEffects::EffectInstance &instance) {
    return isa<MemoryEffects::Read>(instance.getEffect());
  };
  return effects && llvm::all_of(*effects, reads) ? Effect::Read
                                                  : Effect::Write;
}

bool joinir::hasUnknownEffects(Operation *op) {
  return !getDeclaredEffects(op);
}

bool joinir::mayChangeMemory(Operation *op) {
  if (isa<VarOp, GetOp, SetOp, AppendOpInterface>(op) || isHint(op))
    return false;
  auto effects = getDeclaredEffects(op);
  return !effects ||
         llvm::any_of(*effects,
                      [](const MemoryEffects::EffectInstance &instance) {
                        return isa<MemoryEffects::Write, MemoryEffects::Free>(
                            instance.getEffect());
                      });
}

bool joinir::dependsOnThreads(Operation *op) {
  if (isArithmetic(op) || isControlFlow(op))
    return false;
  Dialect *dialect = op->getDialect();
  if (!dialect ||
      isa<CallOpInterface, LLVM::InlineAsmOp, LLVM::CallIntrinsicOp>(op))
    return true;
  if (const auto *interface = dyn_cast<DialectThreadsInterface>(dialect))
    return interface->dependsOnThreads(op);
  // The `gpu` ops that have a range are those that give an id or a size.
  if (dialect->getNamespace() == "gpu")
    return op->getNumOperands() != 0 || !isa<InferIntRangeInterface>(op);
  static const llvm::StringSet<> sequential = {
      "affine", "arith", "bufferization", "builtin", "cf",   "complex",
      "func",   "index", "joinir",        "linalg",  "llvm", "math",
      "memref", "ptr",   "scf",           "tensor",  "ub",   "vector"};
  if (sequential.contains(dialect->getNamespace()))
    return false;
  // A dialect that offers its buffers to scans asks for its loops to be
  // rewritten.
  return llvm::none_of(op->getContext()->getRegisteredOperationsByDialect(
                           dialect->getNamespace()),
                       [](RegisteredOperationName name) {
                         return name.hasInterface<ElementReadOpInterface>();
                       });
}

bool joinir::mayBeDropped(Operation *op) {
  if (isArithmetic(op))
    return true;
  return isLeaf(op) && !isa<LLVM::InlineAsmOp>(op) &&
         wouldOpBeTriviallyDead(op);
}

bool joinir::onlyReads(Operation *op) {
  return isLeaf(op) && !isDebugMarker(op) &&
         getOwnEffect(op) != Effect::Write && !dependsOnThreads(op);
}

bool joinir::mayBeMerged(Operation *op) {
  // Two freezes of one poison value may differ.
  return isLeaf(op) && !isDebugMarker(op) && !isa<LLVM::FreezeOp>(op) &&
         getOwnEffect(op) == Effect::None && !dependsOnThreads(op);
}

static bool isDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
             arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp,
             index::DivSOp, index::DivUOp, index::RemSOp, index::RemUOp,
             index::CeilDivSOp, index::CeilDivUOp, index::FloorDivSOp,
             LLVM::SDivOp, LLVM::UDivOp, LLVM::SRemOp, LLVM::URemOp,
             LLVM::VPSDivOp, LLVM::VPUDivOp, LLVM::VPSRemOp, LLVM::VPURemOp>(
      op);
}

/// Whether the upstream op `op`, which claims to be pure, may still trap or
/// promise something about its operands.
static bool isPureOnlyUnderItsGuard(Operation *op) {
  StringRef dialect = op->getName().getDialectNamespace();
  if (dialect == "memref")
    return !isa<memref::DimOp, memref::RankOp, memref::CastOp,
                memref::GetGlobalOp, memref::SubViewOp,
                memref::ReinterpretCastOp, memref::ExtractStridedMetadataOp,
                memref::ExtractAlignedPointerAsIndexOp>(op);
  // Affine maps divide, `math.ipowi` does so for a negative power, and ops on
  // tensors become loads and allocations.
  return dialect == "affine" || dialect == "bufferization" ||
         op->getName().getStringRef() == "math.ipowi" ||
         isa<LLVM::FPExceptionBehaviorOpInterface>(op) ||
         ((dialect == "tensor" || dialect == "linalg" || dialect == "vector") &&
          llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>));
}

bool joinir::mayRunEarly(Operation *op) {
  if (isPlainArithmetic(op) || isDebugMarker(op))
    return true;
  if (isDivision(op)) {
    // A narrower `index` must not see a zero either.
    APInt divisor;
    return matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
           divisor.isStrictlyPositive() &&
           (!op->getResult(0).getType().isIndex() || divisor.isIntN(31));
  }
  return isLeaf(op) && getOwnEffect(op) == Effect::None && isSpeculatable(op) &&
         !dependsOnThreads(op) && !isPureOnlyUnderItsGuard(op);
}

bool joinir::mayRunOnLanes(Operation *op) {
  return (isa<LLVM::FCmpOp, InSetOp, MapByteOp>(op) ||
          OpTrait::hasElementwiseMappableTraits(op)) &&
         mayRunEarly(op);
}

Effect Effects::getOwn(Operation *op, unsigned callDepth) {
  return isa<func::CallOp>(op) ? getOfCallee(op, callDepth) : getOwnEffect(op);
}

/// The definition that `call` runs, if it may be looked into.
Operation *Effects::findCallee(Operation *call, unsigned callDepth) {
  // Looking outside the root would race with the passes on other functions.
  if (!root->hasTrait<OpTrait::SymbolTable>() || callDepth == maxCallDepth)
    return nullptr;
  auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
      call, cast<func::CallOp>(call).getCalleeAttr());
  return callee && !callee.isExternal() ? callee : nullptr;
}

bool Effects::dependsOnThreads(Operation *op, unsigned callDepth) {
  Operation *callee =
      isa<func::CallOp>(op) ? findCallee(op, callDepth) : nullptr;
  if (!callee)
    return joinir::dependsOnThreads(op);
  // A recursive call finds this entry.
  auto [known, isNew] = calleesOnThreads.try_emplace(callee, true);
  if (!isNew)
    return known->second;
  Operation *found = findOp(callee->getRegion(0), [&](Operation *inner) {
    return dependsOnThreads(inner, callDepth + 1);
  });
  return calleesOnThreads[callee] = found != nullptr;
}

Effect Effects::getOfCallee(Operation *call, unsigned callDepth) {
  auto callee = cast_if_present<func::FuncOp>(findCallee(call, callDepth));
  if (!callee)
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
