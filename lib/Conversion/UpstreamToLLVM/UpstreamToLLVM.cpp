//===- UpstreamToLLVM.cpp - Lower upstream's dialects to llvm -------------===//
// Most of upstream's preparing passes run the greedy driver over the whole
// module, which costs more than all of JoinIR's passes. So each runs only if
// the module has an op for it.
//===----------------------------------------------------------------------===//

#include "joinir/Conversion/Passes.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_CONVERTUPSTREAMTOLLVMPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;

/// Whether `op` is a vector op that `--convert-to-llvm` alone cannot lower.
static bool isRichVectorOp(Operation *op) {
  if (!isa_and_present<vector::VectorDialect>(op->getDialect()))
    return false;
  auto isFlat = [](Type type) {
    auto vector = dyn_cast<VectorType>(type);
    return !vector || vector.getRank() == 1;
  };
  if (auto broadcast = dyn_cast<vector::BroadcastOp>(op))
    return isa<VectorType>(broadcast.getSourceType()) ||
           !isFlat(broadcast.getType());
  return !isa<vector::LoadOp, vector::StoreOp, vector::MaskedLoadOp,
              vector::MaskedStoreOp, vector::ReductionOp>(op) ||
         !llvm::all_of(op->getOperandTypes(), isFlat) ||
         !llvm::all_of(op->getResultTypes(), isFlat);
}

namespace {
/// The kinds of op that need a pass of their own.
struct Contents {
  bool vectors, views, affine, divisions, scf;

  static Contents of(ModuleOp module) {
    Contents found = {};
    module.walk([&](Operation *op) {
      found.vectors |= isRichVectorOp(op);
      found.views |= isa<memref::SubViewOp, memref::ExpandShapeOp,
                         memref::CollapseShapeOp>(op);
      found.affine |= isa_and_present<affine::AffineDialect>(op->getDialect());
      found.divisions |=
          isa<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op);
      found.scf |= isa_and_present<scf::SCFDialect>(op->getDialect());
    });
    return found;
  }

  /// A pass may leave ops for the ones after it.
  void addPasses(OpPassManager &pm) const {
    if (vectors)
      pm.addPass(createConvertVectorToSCFPass());
    if (views)
      pm.addPass(memref::createExpandStridedMetadataPass());
    if (vectors || views || affine)
      pm.addPass(createLowerAffinePass());
    if (divisions)
      pm.addPass(arith::createArithExpandOpsPass());
    if (vectors || affine || scf)
      pm.addPass(createSCFToControlFlowPass());
    if (vectors)
      pm.addPass(createConvertVectorToLLVMPass());
    pm.addPass(createConvertToLLVMPass());
    pm.addPass(createReconcileUnrealizedCastsPass());
  }
};

struct ConvertUpstreamToLLVMPass final
    : joinir::impl::ConvertUpstreamToLLVMPassBase<ConvertUpstreamToLLVMPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    OpPassManager all(ModuleOp::getOperationName());
    Contents{true, true, true, true, true}.addPasses(all);
    all.getDependentDialects(registry);
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    OpPassManager pm(ModuleOp::getOperationName());
    Contents::of(module).addPasses(pm);
    if (failed(runPipeline(pm, module)))
      return signalPassFailure();

    // A cast is left only beside an op that was, which makes the better error.
    Operation *left = nullptr;
    module.walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (!isa_and_present<LLVM::LLVMDialect>(op->getDialect()) &&
          !isa<ModuleOp>(op) &&
          (!left || isa<UnrealizedConversionCastOp>(left)))
        left = op;
    });
    if (!left)
      return;
    emitError(left->getLoc()) << "'" << left->getName()
                              << "' has no lowering to the llvm dialect here; "
                                 "lower it before --joinir-to-llvm";
    signalPassFailure();
  }
};
} // namespace
