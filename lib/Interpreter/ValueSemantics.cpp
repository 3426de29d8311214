//===- ValueSemantics.cpp - Make, choose and print values -----------------===//
#include "BuiltinSemantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::joinir;

FailureOr<RuntimeValue> mlir::joinir::evaluateAttribute(Attribute attribute,
                                                        Operation *op) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return RuntimeValue(integer.getValue());
  if (auto number = dyn_cast<FloatAttr>(attribute))
    return RuntimeValue(number.getValue());
  if (auto elements = dyn_cast<ElementsAttr>(attribute);
      elements && isa<TensorType>(elements.getType()))
    return evaluateTensor(elements, op);
  return op->emitOpError("holds neither an integer nor a float; the "
                         "interpreter computes with scalars only");
}

template <typename ConstantOp>
static Outcome runConstant(ConstantOp op, Frame &frame) {
  return frame.giveOrFail(op, evaluateAttribute(op.getValueAttr(), op));
}

/// Poison in the value that is not chosen does no harm.
static Outcome runSelect(arith::SelectOp op, Frame &frame) {
  const RuntimeValue &condition = frame.get(op.getCondition());
  if (condition.isPoison())
    return frame.give(op, RuntimeValue::poison());
  return frame.give(op, frame.get(condition.getBoolean() ? op.getTrueValue()
                                                         : op.getFalseValue()));
}

/// Poison may become any value. Here it becomes all ones, -1 or a NaN, which
/// seldom looks right.
static Outcome runFreeze(LLVM::FreezeOp op, Frame &frame) {
  RuntimeValue value = frame.get(op.getVal());
  if (!value.isPoison())
    return frame.give(op, value);
  if (auto type = dyn_cast<FloatType>(op.getType()))
    return frame.give(op, APFloat::getAllOnesValue(type.getFloatSemantics()));
  if (op.getType().isInteger())
    return frame.give(op, APInt::getAllOnes(getBitWidth(op.getType())));
  return op.emitOpError("of poison is known to the interpreter only for "
                        "integers and floats");
}

/// The one cast whose meaning is plain changes an integer's signedness.
static Outcome runUnrealizedCast(UnrealizedConversionCastOp op, Frame &frame) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      !op.getOperand(0).getType().isIntOrIndex() ||
      !op.getType(0).isIntOrIndex() ||
      getBitWidth(op.getOperand(0).getType()) != getBitWidth(op.getType(0)))
    return op.emitOpError("is known to the interpreter only between integers "
                          "of one width");
  frame.forward(op.getInputs(), op.getOutputs());
  return Outcome::next();
}

static StringRef getSpelling(vector::PrintPunctuation punctuation) {
  switch (punctuation) {
  case vector::PrintPunctuation::NoPunctuation:
    return "";
  case vector::PrintPunctuation::NewLine:
    return "\n";
  case vector::PrintPunctuation::Comma:
    return ", ";
  case vector::PrintPunctuation::Open:
    return "( ";
  case vector::PrintPunctuation::Close:
    return " )";
  }
  llvm_unreachable("unknown punctuation");
}

/// Prints as upstream's lowering and its runner library do.
static Outcome runPrint(vector::PrintOp op, Frame &frame) {
  raw_ostream &output = frame.getInterpreter().getOutput();
  if (std::optional<StringRef> text = op.getStringLiteral()) {
    output << *text;
    return Outcome::next();
  }
  if (Value source = op.getSource()) {
    Type type = source.getType();
    if (type.isIntOrIndex()) {
      bool isUnsigned =
          type.isIndex() || type.isUnsignedInteger() || type.isInteger(1);
      frame.get(source).getInteger().print(output, !isUnsigned);
    } else {
      APFloat number = frame.get(source).getFloat();
      bool losesInfo = false;
      number.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven,
                     &losesInfo);
      output << llvm::format("%g", number.convertToDouble());
    }
  }
  output << getSpelling(op.getPunctuation());
  return Outcome::next();
}

void mlir::joinir::populateValueSemantics(Semantics &semantics) {
  semantics.add(runConstant<arith::ConstantOp>);
  semantics.add(runConstant<index::ConstantOp>);
  semantics.add(runConstant<index::BoolConstantOp>);
  semantics.add([](ub::PoisonOp op, Frame &frame) {
    return frame.give(op, RuntimeValue::poison());
  });
  semantics.addPoisonAware(runSelect);
  semantics.addPoisonAware(runFreeze);
  semantics.add(runUnrealizedCast);
  semantics.add(runPrint);
}
