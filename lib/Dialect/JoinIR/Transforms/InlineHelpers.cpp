//===- InlineHelpers.cpp - Inline small private functions -----------------===//
// Upstream's inliner weighs a callee against its caller and reruns a pipeline
// on both. Scans need only that small helpers go, so this makes one pass over
// the call graph, callees first. A callee's size includes what was inlined into
// it, which bounds the growth at each call by the size limit.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Support/Graphs.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/Func/Extensions/InlinerExtension.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Transforms/Inliner.h"
#include "mlir/Transforms/InliningUtils.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_INLINEHELPERSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

static bool isHelper(func::FuncOp function, unsigned maxSize) {
  if (!function.isPrivate() || !function.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(function.front().back()))
    return false;
  unsigned size = 0;
  // Inlined into a loop, a stack allocation would be repeated on each trip.
  return !findOp(function.getBody(), [&](Operation *op) {
    return ++size > maxSize || isa<memref::AllocaOp, LLVM::AllocaOp>(op);
  });
}

namespace {
struct InlineHelpersPass final
    : joinir::impl::InlineHelpersPassBase<InlineHelpersPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    func::registerInlinerExtension(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    const CallGraph &graph = getAnalysis<CallGraph>();
    InlinerInterface inliner(&getContext());
    InlinerConfig config;
    DenseMap<StringAttr, func::FuncOp> helpers;
    SetVector<func::FuncOp> unused;

    for (auto [caller, isRecursive] : sortCalleesFirst(module, graph)) {
      SmallVector<func::CallOp> calls;
      caller->walk([&](func::CallOp call) { calls.push_back(call); });
      for (func::CallOp call : calls) {
        func::FuncOp helper = helpers.lookup(call.getCalleeAttr().getAttr());
        if (!helper || failed(inlineCall(inliner, config.getCloneCallback(),
                                         call, helper, &helper.getBody())))
          continue;
        call.erase();
        unused.insert(helper);
        ++numInlined;
      }
      auto function = dyn_cast<func::FuncOp>(caller);
      if (function && !isRecursive && isHelper(function, maxSize))
        helpers[function.getSymNameAttr()] = function;
    }

    if (unused.empty())
      return markAllAnalysesPreserved();
    auto uses = SymbolTable::getSymbolUses(&module.getBodyRegion());
    if (!uses)
      return;
    for (const SymbolTable::SymbolUse &use : *uses)
      helpers.erase(use.getSymbolRef().getRootReference());
    for (func::FuncOp helper : unused)
      if (helpers.contains(helper.getSymNameAttr()))
        helper.erase();
  }
};
} // namespace
