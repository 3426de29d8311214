//===- StackMemory.cpp - Keep the stack from growing in loops -------------===//
// An `llvm.alloca` lives until its function returns. Upstream lowers to one in
// place wherever it needs stack memory, and forgets that an `scf.for` frees
// such memory after each iteration. A long loop then overflows the stack.
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "joinir/Analysis/Accesses.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace mlir::joinir;

static Value saveStack(OpBuilder &builder, Location loc) {
  return LLVM::StackSaveOp::create(
      builder, loc, LLVM::LLVMPointerType::get(loc.getContext()));
}

/// Whether the regions of `op` become part of the region around it.
static bool isFlattened(Operation *op) {
  return isa<memref::AllocaScopeOp>(op) ||
         isa_and_present<scf::SCFDialect>(op->getDialect());
}

/// Moves an alloca of fixed size to the start of its function, where LLVM can
/// also keep it in registers. Returns whether it did.
static bool hoist(Operation *op) {
  Region *region = op->getParentRegion();
  while (isFlattened(region->getParentOp()))
    region = region->getParentRegion();
  if (op->getNumOperands() != 0 ||
      !region->getParentOp()->hasTrait<OpTrait::AutomaticAllocationScope>())
    return false;
  op->moveBefore(&region->front(), region->front().begin());
  return true;
}

void finalizing::lowerAllocationScopes(ModuleOp module) {
  SmallVector<Operation *> allocas;
  SmallVector<memref::AllocaScopeOp> explicitScopes;
  module.walk([&](Operation *op) {
    if (isa<memref::AllocaOp, LLVM::AllocaOp>(op))
      allocas.push_back(op);
    else if (auto scope = dyn_cast<memref::AllocaScopeOp>(op))
      explicitScopes.push_back(scope);
  });

  SetVector<Operation *> scopes(llvm::from_range, explicitScopes);
  for (Operation *op : allocas) {
    // Below a loop that is no scope, each iteration has memory of its own.
    Operation *scope = op->getParentOp();
    bool runsOnce = true;
    for (; !scope->hasTrait<OpTrait::AutomaticAllocationScope>() &&
           isFlattened(scope);
         scope = scope->getParentOp())
      runsOnce &= isa<scf::IfOp, scf::IndexSwitchOp>(scope);
    // The descriptor of an unranked memref is on the stack too, and may be
    // passed on.
    if (isFlattened(scope) && !(runsOnce && hoist(op)) &&
        llvm::none_of(scope->getResultTypes(),
                      llvm::IsaPred<UnrankedMemRefType>))
      scopes.insert(scope);
  }

  IRRewriter rewriter(module.getContext());
  for (Operation *scope : scopes) {
    Block &body = scope->getRegion(0).front();
    rewriter.setInsertionPointToStart(&body);
    Value saved = saveStack(rewriter, scope->getLoc());
    rewriter.setInsertionPoint(body.getTerminator());
    LLVM::StackRestoreOp::create(rewriter, scope->getLoc(), saved);
  }
  for (memref::AllocaScopeOp scope : explicitScopes)
    (void)replaceWithBlock(rewriter, scope, &scope.getBodyRegion().front(),
                           /*completes=*/true);
}

/// Whether `op` is, or is lowered with, an alloca.
static bool takesStack(Operation *op) {
  if (auto dim = dyn_cast<memref::DimOp>(op))
    return !dim.getConstantIndex();
  return isa<memref::AllocaOp, LLVM::AllocaOp>(op) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<UnrankedMemRefType>);
}

/// Whether the stack memory that `op` takes may be used after `op` runs again.
static bool mayOutliveTrip(Operation *op) {
  if (auto buffer = dyn_cast<memref::AllocaOp>(op))
    return mayEscape(buffer);
  return isa<LLVM::AllocaOp>(op) ||
         llvm::any_of(op->getResults(), mayDescriptorEscape);
}

/// Saves the stack pointer on the way into `loop`, and restores it at the start
/// of each iteration. What the last iteration took thus outlives the loop.
static void restoreStackInHeader(CFGLoop &loop) {
  Block *header = loop.getHeader();
  Location loc = header->front().getLoc();
  OpBuilder builder(loc.getContext());
  Block *preheader = builder.createBlock(
      header, header->getArgumentTypes(),
      SmallVector<Location>(header->getNumArguments(), loc));
  for (BlockOperand &edge : llvm::make_early_inc_range(header->getUses()))
    if (!loop.contains(edge.getOwner()->getBlock()))
      edge.set(preheader);
  Value saved = saveStack(builder, loc);
  cf::BranchOp::create(builder, loc, header, preheader->getArguments());
  builder.setInsertionPointToStart(header);
  LLVM::StackRestoreOp::create(builder, loc, saved);
}

static void reuseStack(Region &region, ArrayRef<Operation *> takers) {
  DominanceInfo dominance;
  CFGLoopInfo loops(dominance.getDomTree(&region));
  SetVector<CFGLoop *> growing;
  DenseSet<CFGLoop *> keeping;
  for (Operation *op : takers) {
    bool escapes = mayOutliveTrip(op);
    for (CFGLoop *loop = loops.getLoopFor(op->getBlock());
         loop && (escapes ? keeping.insert(loop).second : growing.insert(loop));
         loop = loop->getParentLoop())
      ;
  }
  for (CFGLoop *loop : growing)
    if (!keeping.contains(loop))
      restoreStackInHeader(*loop);
}

void finalizing::reuseStackInLoops(ModuleOp module) {
  llvm::MapVector<Region *, SmallVector<Operation *>> takers;
  module.walk([&](Operation *op) {
    if (op != module && !op->getBlock()->isEntryBlock() && takesStack(op))
      takers[op->getParentRegion()].push_back(op);
  });
  for (auto &[region, ops] : takers)
    reuseStack(*region, ops);
}
