//===- AffineSymbols.cpp - Affine ops that lose their scope ---------------===//

#include "joinir/Dialect/JoinIR/Utils/AffineSymbols.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Support/Threading.h"

using namespace mlir;

/// Each op has its own rule for its operands, and only its verifier knows it.
static bool verifiesQuietly(Operation *op) {
  ScopedDiagnosticHandler ignore(op->getContext(),
                                 [ours = llvm::get_threadid()](Diagnostic &) {
                                   return success(llvm::get_threadid() == ours);
                                 });
  return succeeded(op->getName().verifyInvariants(op)) &&
         succeeded(op->getName().verifyRegionInvariants(op));
}

void joinir::lowerStrandedAffineOps(Operation *root) {
  MLIRContext *context = root->getContext();
  Dialect *affine = context->getLoadedDialect("affine");
  if (!affine)
    return;
  SmallVector<Operation *> stranded;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == root || op->getDialect() != affine || verifiesQuietly(op))
      return WalkResult::advance();
    // The ops inside may use its induction variable, so they go with it.
    stranded.push_back(op);
    return WalkResult::skip();
  });
  if (stranded.empty())
    return;

  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    return op->getDialect() != affine ? std::optional(true) : std::nullopt;
  });
  RewritePatternSet patterns(context);
  populateAffineToStdConversionPatterns(patterns);
  if (context->getLoadedDialect("vector"))
    populateAffineToVectorConversionPatterns(patterns);
  // No op is illegal, so this cannot fail.
  (void)applyPartialConversion(stranded, target, std::move(patterns));
}
