//===- Lowering.cpp - Turn each text into a buffer and a start ------------===//

#include "Tiny.h"
#include "joinir/Dialect/JoinIR/Transforms/TypeConversion.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace tiny;

namespace {
struct LowerTinyOp : ConversionPattern {
  LowerTinyOp(const TypeConverter &converter, MLIRContext *context)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), 1, context) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isa<TinyDialect>(op->getDialect()))
      return failure();
    ImplicitLocOpBuilder b(op->getLoc(), rewriter);
    auto cast = [&](Value value, Type type) -> Value {
      return arith::IndexCastOp::create(b, type, value);
    };
    Value bytes = operands[0][0];
    Value start =
        isa<WrapOp>(op) ? arith::ConstantIndexOp::create(b, 0) : operands[0][1];
    auto size = [&]() -> Value {
      return arith::SubIOp::create(b, memref::DimOp::create(b, bytes, 0),
                                   start);
    };

    SmallVector<Value> results;
    if (isa<WrapOp>(op)) {
      results = {bytes, start};
    } else if (isa<ViewOp>(op)) {
      results = {
          memref::ViewOp::create(b, bytes.getType(), bytes, start, size())};
    } else if (isa<SizeOp>(op)) {
      results = {cast(size(), b.getI64Type())};
    } else if (isa<DropOp>(op)) {
      Value count = cast(operands[1][0], b.getIndexType());
      count = arith::MinUIOp::create(b, count, size());
      results = {bytes, arith::AddIOp::create(b, start, count)};
    } else {
      Value at = arith::AddIOp::create(b, start,
                                       cast(operands[1][0], b.getIndexType()));
      results = {memref::LoadOp::create(b, bytes, at)};
    }
    rewriter.replaceOpWithMultiple(op, {results});
    return success();
  }
};

struct LowerTextsPass : PassWrapper<LowerTextsPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerTextsPass)

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, memref::MemRefDialect>();
  }

  void runOnOperation() override {
    Builder b(&getContext());
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    converter.addConversion([&](TextType, SmallVectorImpl<Type> &types) {
      types.push_back(MemRefType::get({ShapedType::kDynamic}, b.getI8Type()));
      types.push_back(b.getIndexType());
      return success();
    });

    ConversionTarget target(getContext());
    target.addIllegalDialect<TinyDialect>();
    target.addLegalDialect<arith::ArithDialect, memref::MemRefDialect>();
    RewritePatternSet patterns(&getContext());
    patterns.add<LowerTinyOp>(converter, &getContext());
    joinir::populateStructuralTypeConversionsAndLegality(converter, patterns,
                                                         target);
    if (failed(applyPartialConversion(getOperation(), target,
                                      std::move(patterns))))
      signalPassFailure();
  }
};
} // namespace

std::unique_ptr<Pass> tiny::createLowerTextsPass() {
  return std::make_unique<LowerTextsPass>();
}
