//===- OptimizerFaults.cpp - Steer around faults of LLVM 22 ---------------===//
// The marks travel with the IR, so they hold whichever tool optimises it. Since
// LLVM inlines first, a function counts as holding what its callees hold.
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "joinir/Conversion/Annotations.h"
#include "joinir/Support/Operations.h"
#include "mlir/Analysis/CFGLoopInfo.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

/// The names of functions. Null stands for the target of any indirect call.
using Functions = SetVector<StringAttr>;

static StringAttr getCallee(LLVM::CallOp call) {
  return call.getCalleeAttr() ? call.getCalleeAttr().getAttr() : StringAttr();
}

/// The functions that have an op for which `holds`, or may have by inlining.
static Functions findHolders(ModuleOp module,
                             function_ref<bool(Operation *)> holds) {
  Functions holders;
  DenseMap<StringAttr, SmallVector<StringAttr>> callers;
  for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
    StringAttr name = function.getSymNameAttr();
    function.walk([&](Operation *op) {
      if (holds(op))
        holders.insert(name);
      else if (auto call = dyn_cast<LLVM::CallOp>(op))
        callers[getCallee(call)].push_back(name);
      else if (auto address = dyn_cast<LLVM::AddressOfOp>(op))
        callers[address.getGlobalNameAttr().getAttr()].emplace_back();
    });
  }
  for (size_t next = 0; next != holders.size(); ++next)
    holders.insert_range(callers[holders[next]]);
  return holders;
}

/// LLVM turns a search for a zero of `wchar_t`'s size into a call of `wcslen`
/// even if the elements are not aligned, and glibc then miscounts. It does so
/// only in a module that gives that size, as one from C does.
static void forbidWcslen(ModuleOp module) {
  auto givesSize = [](LLVM::ModuleFlagsOp op) {
    return llvm::any_of(op.getFlags().getAsRange<LLVM::ModuleFlagAttr>(),
                        [](LLVM::ModuleFlagAttr flag) {
                          return flag.getKey() == "wchar_size";
                        });
  };
  if (llvm::none_of(module.getOps<LLVM::ModuleFlagsOp>(), givesSize))
    return;
  // A function with the mark cannot be inlined into one without. So it is left
  // off those that cannot loop, neither by branches nor by recursion.
  Functions marked = findHolders(
      module, [](Operation *op) { return op->getNumSuccessors() > 1; });
  auto mark = StringAttr::get(module.getContext(), "no-builtin-wcslen");
  for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
    if (!marked.contains(function.getSymNameAttr()))
      continue;
    SetVector<Attribute> attributes;
    if (ArrayAttr own = function.getPassthroughAttr())
      attributes.insert_range(own);
    attributes.insert(mark);
    function.setPassthroughAttr(
        ArrayAttr::get(module.getContext(), attributes.getArrayRef()));
  }
}

/// Whether `op` loads, stores or passes to a block a number such as an `i24`.
static bool movesOddWidth(Operation *op) {
  auto isOdd = [](Type type) {
    return type.isIntOrFloat() &&
           !llvm::isPowerOf2_32(type.getIntOrFloatBitWidth());
  };
  if (isa<LLVM::LoadOp>(op))
    return isOdd(op->getResult(0).getType());
  return (isa<LLVM::StoreOp>(op) || op->getNumSuccessors() != 0) &&
         llvm::any_of(op->getOperandTypes(), isOdd);
}

static void forbidVectorizing(CFGLoop &loop) {
  SmallVector<Block *> latches;
  loop.getLoopLatches(latches);
  for (Block *latch : latches) {
    Operation *branch = latch->getTerminator();
    MLIRContext *context = branch->getContext();
    auto never = LLVM::LoopVectorizeAttr::get(
        context, /*disable=*/BoolAttr::get(context, true), {}, {}, {}, {}, {},
        {});
    auto own =
        branch->getAttrOfType<LLVM::LoopAnnotationAttr>(loopAnnotationName);
    if (!own)
      own = LLVM::LoopAnnotationAttr::get(context, {}, {}, {}, {}, {}, {}, {},
                                          {}, {}, {}, {}, {}, {}, {}, {});
    branch->setAttr(
        loopAnnotationName,
        LLVM::LoopAnnotationAttr::get(
            context, own.getDisableNonforced(), never, own.getInterleave(),
            own.getUnroll(), own.getUnrollAndJam(), own.getLicm(),
            own.getDistribute(), own.getPipeline(), own.getPeeled(),
            own.getUnswitch(), own.getMustProgress(), own.getIsVectorized(),
            own.getStartLoc(), own.getEndLoc(), own.getParallelAccesses()));
  }
}

/// Where a loop loads what an earlier iteration stored, LLVM's vectorizer
/// divides that distance by the loop's widest type, and then doubles a count of
/// lanes until it equals the quotient. Unless the width is a power of two, it
/// may never do so.
static void keepOddWidthsScalar(ModuleOp module) {
  if (!findOp(module.getBodyRegion(), movesOddWidth))
    return;
  Functions holders = findHolders(module, movesOddWidth);
  module.walk([&](Region *region) {
    if (region->empty() || region->hasOneBlock())
      return;
    DominanceInfo dominance;
    CFGLoopInfo loops(dominance.getDomTree(region));
    // An inner loop may be unrolled into the one around it.
    DenseSet<CFGLoop *> odd, writing;
    auto insert = [&](DenseSet<CFGLoop *> &set, Operation &op) {
      for (CFGLoop *loop = loops.getLoopFor(op.getBlock());
           loop && set.insert(loop).second;)
        loop = loop->getParentLoop();
    };
    for (Operation &op : region->getOps()) {
      auto call = dyn_cast<LLVM::CallOp>(op);
      if (movesOddWidth(&op) || (call && holders.contains(getCallee(call))))
        insert(odd, op);
      if (call || isa<LLVM::StoreOp, LLVM::MemcpyOp, LLVM::MemsetOp>(op))
        insert(writing, op);
    }
    for (CFGLoop *loop : loops.getLoopsInPreorder())
      if (odd.contains(loop) && writing.contains(loop))
        forbidVectorizing(*loop);
  });
}

void finalizing::avoidOptimizerFaults(ModuleOp module) {
  forbidWcslen(module);
  keepOddWidthsScalar(module);
}
