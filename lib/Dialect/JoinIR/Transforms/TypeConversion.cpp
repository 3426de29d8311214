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

/// Replaces a `var`, `get` or `set` by one for each part of its variable.
static LogicalResult convertVariableOp(Operation *op,
                                       ArrayRef<ValueRange> operands,
                                       const TypeConverter &converter,
                                       ConversionPatternRewriter &rewriter) {
  if (isa<SetOp>(op)) {
    if (operands[0].size() != operands[1].size())
      return rewriter.notifyMatchFailure(
          op, "the value and its type convert differently");
    for (auto [variable, value] : llvm::zip(operands[0], operands[1]))
      SetOp::create(rewriter, op->getLoc(), variable, value);
    rewriter.eraseOp(op);
    return success();
  }
  SmallVector<Value> parts;
  if (auto var = dyn_cast<VarOp>(op)) {
    SmallVector<Type> types;
    if (failed(converter.convertType(var.getValueType(), types)))
      return rewriter.notifyMatchFailure(op, "its type has no conversion");
    for (Type type : types)
      parts.push_back(
          VarOp::create(rewriter, op->getLoc(), var.getName(), type));
  } else {
    for (Value variable : operands[0])
      parts.push_back(GetOp::create(rewriter, op->getLoc(), variable));
  }
  rewriter.replaceOpWithMultiple(op, {parts});
  return success();
}

namespace {
/// Converts the ops of one name. A value may become any number of values.
struct ConvertTypes final : ConversionPattern {
  ConvertTypes(const TypeConverter &converter, MLIRContext *context,
               StringRef name)
      : ConversionPattern(converter, name, /*benefit=*/1, context) {}

  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                  ConversionPatternRewriter &rewriter) const override {
    if (isa<LoopOp>(op))
      return convertControlFlow(op, flatten(operands), *typeConverter,
                                rewriter);
    if (isControlFlow(op))
      return convertControlFlow(op, op->getOperands(), *typeConverter,
                                rewriter);
    if (isa<VarOp, GetOp, SetOp>(op))
      return convertVariableOp(op, operands, *typeConverter, rewriter);
    rewriter.modifyOpInPlace(op, [&] { op->setOperands(flatten(operands)); });
    return success();
  }
};
} // namespace

template <typename... Ops>
static void addPatterns(const TypeConverter &converter,
                        RewritePatternSet &patterns) {
  for (StringRef name : {Ops::getOperationName()...})
    patterns.add<ConvertTypes>(converter, patterns.getContext(), name);
}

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

  addPatterns<LoopOp, JoinOp, IfOp, SwitchOp, ScopeOp, BreakOp, ContinueOp,
              JumpOp, YieldOp, VarOp, GetOp, SetOp>(converter, patterns);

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
