//===- TypeConversion.cpp - Convert types through joinir ops --------------===//

#include "joinir/Dialect/JoinIR/Transforms/TypeConversion.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

using namespace mlir;
using namespace mlir::joinir;

static SmallVector<Value> flatten(ArrayRef<ValueRange> groups) {
  SmallVector<Value> values;
  for (ValueRange group : groups)
    llvm::append_range(values, group);
  return values;
}

/// Replaces a loop, join, if, switch or scope by one with converted types.
static LogicalResult convertControlFlow(Operation *op, ValueRange operands,
                                        const TypeConverter &converter,
                                        ConversionPatternRewriter &rewriter) {
  OperationState state(op->getLoc(), op->getName(), operands, {},
                       op->getAttrs());
  SmallVector<size_t> ends;
  for (Value result : op->getResults()) {
    if (failed(converter.convertType(result, state.types)))
      return rewriter.notifyMatchFailure(op,
                                         "a result's type has no conversion");
    ends.push_back(state.types.size());
  }
  for (Region &region : op->getRegions()) {
    if (failed(rewriter.convertRegionTypes(&region, converter)))
      return rewriter.notifyMatchFailure(op,
                                         "a carrier's type has no conversion");
    state.addRegion();
  }

  Operation *converted = rewriter.create(state);
  for (auto [from, to] : llvm::zip(op->getRegions(), converted->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  SmallVector<ValueRange> results;
  size_t start = 0;
  for (size_t end : ends) {
    results.push_back(converted->getResults().slice(start, end - start));
    start = end;
  }
  rewriter.replaceOpWithMultiple(op, results);
  return success();
}

namespace {
template <typename Op>
struct ConvertControlFlow final : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;

  LogicalResult
  matchAndRewrite(Op op,
                  typename OpConversionPattern<Op>::OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Value> operands = std::is_same_v<Op, LoopOp>
                                      ? flatten(adaptor.getOperands())
                                      : SmallVector<Value>(op->getOperands());
    return convertControlFlow(op, operands, *this->getTypeConverter(),
                              rewriter);
  }
};

template <typename Op>
struct ConvertTerminator final : OpConversionPattern<Op> {
  using OpConversionPattern<Op>::OpConversionPattern;

  LogicalResult
  matchAndRewrite(Op op,
                  typename OpConversionPattern<Op>::OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.modifyOpInPlace(
        op, [&] { op->setOperands(flatten(adaptor.getOperands())); });
    return success();
  }
};

struct ConvertVar final : OpConversionPattern<VarOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(VarOp op, OneToNOpAdaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Type> types;
    if (failed(getTypeConverter()->convertType(op.getValueType(), types)))
      return rewriter.notifyMatchFailure(op, "its type has no conversion");
    SmallVector<Value> variables;
    for (Type type : types)
      variables.push_back(
          VarOp::create(rewriter, op.getLoc(), op.getName(), type));
    rewriter.replaceOpWithMultiple(op, {variables});
    return success();
  }
};

struct ConvertGet final : OpConversionPattern<GetOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(GetOp op, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    SmallVector<Value> values;
    for (Value variable : adaptor.getVariable())
      values.push_back(GetOp::create(rewriter, op.getLoc(), variable));
    rewriter.replaceOpWithMultiple(op, {values});
    return success();
  }
};

struct ConvertSet final : OpConversionPattern<SetOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult
  matchAndRewrite(SetOp op, OneToNOpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (adaptor.getVariable().size() != adaptor.getValue().size())
      return rewriter.notifyMatchFailure(
          op, "the value and its type convert differently");
    for (auto [variable, value] :
         llvm::zip(adaptor.getVariable(), adaptor.getValue()))
      SetOp::create(rewriter, op.getLoc(), variable, value);
    rewriter.eraseOp(op);
    return success();
  }
};
} // namespace

void joinir::populateStructuralTypeConversionsAndLegality(
    TypeConverter &converter, RewritePatternSet &patterns,
    ConversionTarget &target) {
  converter.addConversion([](LabelType type) { return type; });
  converter.addConversion(
      [&converter](VarType type, SmallVectorImpl<Type> &results) {
        SmallVector<Type> valueTypes;
        if (failed(converter.convertType(type.getValueType(), valueTypes)))
          return failure();
        for (Type valueType : valueTypes)
          results.push_back(VarType::get(valueType));
        return success();
      });

  patterns.add<ConvertControlFlow<LoopOp>, ConvertControlFlow<JoinOp>,
               ConvertControlFlow<IfOp>, ConvertControlFlow<SwitchOp>,
               ConvertControlFlow<ScopeOp>, ConvertTerminator<BreakOp>,
               ConvertTerminator<ContinueOp>, ConvertTerminator<JumpOp>,
               ConvertTerminator<YieldOp>, ConvertVar, ConvertGet, ConvertSet>(
      converter, patterns.getContext());

  target.addDynamicallyLegalOp<JoinOp, IfOp, SwitchOp, ScopeOp>(
      [&converter](Operation *op) {
        return converter.isLegal(op->getResults());
      });
  target.addDynamicallyLegalOp<LoopOp, BreakOp, ContinueOp, JumpOp, VarOp,
                               GetOp, SetOp>(
      [&converter](Operation *op) { return converter.isLegal(op); });
  target.addDynamicallyLegalOp<YieldOp>([&converter](YieldOp op) {
    return isa<ScanOp>(op->getParentOp()) || converter.isLegal(op);
  });
}
