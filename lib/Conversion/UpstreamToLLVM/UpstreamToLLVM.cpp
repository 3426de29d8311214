//===- UpstreamToLLVM.cpp - Lower upstream's dialects to llvm -------------===//
// Upstream's preparing patterns need the greedy driver, which costs more than
// all of JoinIR's passes. So each step runs only if the module has an op for
// it.
//===----------------------------------------------------------------------===//

#include "Steps.h"

#include "joinir/Analysis/IntegerOps.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_CONVERTUPSTREAMTOLLVMPASS
#include "joinir/Conversion/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::finalizing;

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

/// Upstream's passes would also erase inline assembly, and merge blocks in time
/// that grows with the square of their number.
static void rewrite(ModuleOp module,
                    function_ref<void(RewritePatternSet &)> populate) {
  RewritePatternSet patterns(module.getContext());
  populate(patterns);
  applyPatternsKeepingEffects(
      module, std::move(patterns),
      GreedyRewriteConfig().setRegionSimplificationLevel(
          GreedySimplifyRegionLevel::Disabled));
}

/// Rewrites rich vector ops as plain ones. Upstream does this only in a pass
/// that goes on to convert them with an `index` of 64 bits.
static void populatePlainVectorPatterns(RewritePatternSet &patterns) {
  using namespace mlir::vector;
  for (auto populate : {populateVectorToVectorCanonicalizationPatterns,
                        populateVectorBroadcastLoweringPatterns,
                        populateVectorMaskOpLoweringPatterns,
                        populateVectorShapeCastLoweringPatterns,
                        populateVectorInsertExtractStridedSliceTransforms,
                        populateVectorStepLoweringPatterns,
                        populateVectorGatherLoweringPatterns,
                        populateVectorFromElementsUnrollPatterns,
                        populateVectorToElementsUnrollPatterns})
    populate(patterns, /*benefit=*/1);
  populateVectorBitCastLoweringPatterns(patterns);
  populateVectorInterleaveLoweringPatterns(patterns);
  populateVectorRankReducingFMAPattern(patterns);
  populateVectorContractLoweringPatterns(patterns, VectorContractLowering::Dot);
  populateVectorTransposeLoweringPatterns(patterns,
                                          VectorTransposeLowering::EltWise);
  populateVectorTransferLoweringPatterns(patterns, /*maxTransferRank=*/1);
  populateVectorMaskMaterializationPatterns(patterns,
                                            /*force32BitVectorIndices=*/true);
}

/// The conversion of `vector.type_cast` puts `i64` sizes into any descriptor.
static void truncateSizes(LLVM::InsertValueOp op) {
  OpBuilder builder(op);
  Type wanted = op.getType();
  for (int64_t index : op.getPosition()) {
    auto array = dyn_cast<LLVM::LLVMArrayType>(wanted);
    wanted = array ? array.getElementType()
                   : cast<LLVM::LLVMStructType>(wanted).getBody()[index];
  }
  if (wanted != op.getValue().getType())
    op.getValueMutable().set(
        LLVM::TruncOp::create(builder, op.getLoc(), wanted, op.getValue()));
}

/// `--convert-to-llvm`, with the target's `index`, and for the host's code
/// only.
static LogicalResult convertOps(ModuleOp module) {
  MLIRContext *context = module.getContext();
  LowerToLLVMOptions options(context);
  ConversionConfig config;
  options.overrideIndexBitwidth(getIndexWidth(module).value_or(64));
  bool isNarrow = options.getIndexBitwidth() < 64;
  if (isNarrow) {
    // The folders of `arith` take an `index` to have 64 bits.
    config.foldingMode = DialectConversionFoldingMode::AfterPatterns;
  }
  LLVMTypeConverter converter(context, options);
  ConversionTarget target(*context);
  target.addLegalDialect<LLVM::LLVMDialect>();
  RewritePatternSet patterns(context);
  vector::populateVectorTransferLoweringPatterns(patterns);
  for (Dialect *dialect : context->getLoadedDialects())
    if (auto *interface = dyn_cast<ConvertToLLVMPatternInterface>(dialect))
      interface->populateConvertToLLVMConversionPatterns(target, converter,
                                                         patterns);
  target.addLegalOp<gpu::GPUModuleOp>();
  target.markOpRecursivelyLegal<gpu::GPUModuleOp>();
  if (failed(
          applyPartialConversion(module, target, std::move(patterns), config)))
    return failure();
  if (isNarrow)
    module.walk(truncateSizes);
  return success();
}

/// Whether `op` is left for the translation to LLVM IR, or for a GPU pipeline.
static bool isTranslatedLater(Operation *op) {
  Dialect *dialect = op->getDialect();
  return isa_and_present<LLVM::LLVMDialect, gpu::GPUDialect>(dialect) ||
         isa<ModuleOp>(op) ||
         (isa_and_present<LLVMTranslationDialectInterface>(dialect) &&
          !isa<UnrealizedConversionCastOp>(op));
}

/// Reports the first op that nothing later could lower.
static LogicalResult checkNothingIsLeft(ModuleOp module) {
  auto isOnGpu = [](Operation *op) {
    return isa_and_present<gpu::GPUDialect>(op->getDialect());
  };
  Operation *left = nullptr;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isTranslatedLater(op))
      return isa<gpu::GPUModuleOp>(op) ? WalkResult::skip()
                                       : WalkResult::advance();
    if (!isa<UnrealizedConversionCastOp>(op)) {
      left = op;
      return WalkResult::interrupt();
    }
    // A cast beside a `gpu` op goes when that op is lowered. Any other is
    // mostly beside an op that was left, which makes the better error.
    Operation *source =
        op->getNumOperands() ? op->getOperand(0).getDefiningOp() : nullptr;
    if (!left && !llvm::all_of(op->getUsers(), isOnGpu) &&
        !(source && isOnGpu(source)))
      left = op;
    return WalkResult::advance();
  });
  if (!left)
    return success();
  return emitError(left->getLoc())
         << "'" << left->getName()
         << "' has no lowering to the llvm dialect here; lower it before "
            "--joinir-to-llvm";
}

namespace {
/// The kinds of op that need a step of their own.
struct Contents {
  bool kernels = false, vectors = false, views = false, divisions = false;
  bool affine = false, structured = false;

  explicit Contents(ModuleOp module) {
    module.walk([&](Operation *op) {
      kernels |= isa<gpu::LaunchOp>(op);
      vectors |= isRichVectorOp(op);
      views |= isa<memref::SubViewOp, memref::ExpandShapeOp,
                   memref::CollapseShapeOp>(op);
      divisions |=
          isa<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op);
      affine |= isa_and_present<affine::AffineDialect>(op->getDialect());
      structured |= isa_and_present<scf::SCFDialect>(op->getDialect()) ||
                    isa<memref::AllocaScopeOp>(op);
    });
  }
};

struct ConvertUpstreamToLLVMPass final
    : joinir::impl::ConvertUpstreamToLLVMPassBase<ConvertUpstreamToLLVMPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    for (const auto &pass :
         {createConvertVectorToSCFPass(),
          memref::createExpandStridedMetadataPass(), createLowerAffinePass(),
          arith::createArithExpandOpsPass(), createSCFToControlFlowPass(),
          createConvertToLLVMPass()})
      pass->getDependentDialects(registry);
    // Outlining also needs `gpu`, which its input has loaded.
    registry.insert<DLTIDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(prepare(Contents(module))) || failed(convertOps(module)))
      return signalPassFailure();
    SmallVector<UnrealizedConversionCastOp> casts;
    module.walk([&](UnrealizedConversionCastOp op) { casts.push_back(op); });
    reconcileUnrealizedCasts(casts);
    avoidOptimizerFaults(module);
    if (failed(checkNothingIsLeft(module)))
      signalPassFailure();
  }

private:
  bool runIf(bool isNeeded, std::unique_ptr<Pass> pass) {
    OpPassManager pm(ModuleOp::getOperationName());
    pm.addPass(std::move(pass));
    return !isNeeded || succeeded(runPipeline(pm, getOperation()));
  }

  bool lowerToBranches(bool hasAffine, bool hasRegions) {
    if (!runIf(hasAffine, createLowerAffinePass()))
      return false;
    if (hasRegions)
      lowerAllocationScopes(getOperation());
    return runIf(hasRegions, createSCFToControlFlowPass());
  }

  /// Leaves only ops that have a conversion to `llvm`.
  LogicalResult prepare(const Contents &has) {
    // Loops go first, as the greedy driver would erase an endless `scf.while`.
    if (!runIf(has.kernels, createGpuKernelOutliningPass()) ||
        !lowerToBranches(has.affine, has.affine || has.structured))
      return failure();
    if (has.vectors) {
      rewrite(getOperation(), [](RewritePatternSet &patterns) {
        vector::populateVectorTransferPermutationMapLoweringPatterns(patterns);
      });
      rewrite(getOperation(), [](RewritePatternSet &patterns) {
        populateVectorToSCFConversionPatterns(patterns);
      });
    }
    if (has.views)
      rewrite(getOperation(), memref::populateExpandStridedMetadataPatterns);
    if (has.vectors)
      rewrite(getOperation(), populatePlainVectorPatterns);
    if (!lowerToBranches(has.vectors || has.views, has.vectors) ||
        !runIf(has.divisions, arith::createArithExpandOpsPass()))
      return failure();
    reuseStackInLoops(getOperation());
    return success();
  }
};
} // namespace
