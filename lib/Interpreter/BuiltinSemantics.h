//===- BuiltinSemantics.h - The ops known from the start --------*- C++ -*-===//
#ifndef JOINIR_LIB_INTERPRETER_BUILTINSEMANTICS_H
#define JOINIR_LIB_INTERPRETER_BUILTINSEMANTICS_H

#include "joinir/Interpreter/Interpreter.h"

namespace mlir::joinir {

void populateControlFlowSemantics(Semantics &semantics);
void populateFloatSemantics(Semantics &semantics);
void populateIntegerSemantics(Semantics &semantics);
void populateJoinIRSemantics(Semantics &semantics);
void populateMemRefSemantics(Semantics &semantics);
void populateScanSemantics(Semantics &semantics);
void populateTensorSemantics(Semantics &semantics);
void populateValueSemantics(Semantics &semantics);

/// The number of bits in an integer, an `index` or a float.
inline unsigned getBitWidth(Type type) {
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

/// Adds the handler of an op whose first operand, which must not be poison,
/// selects where control goes.
template <typename Op>
void addBranch(Semantics &semantics,
               Outcome (*handler)(Op, const APInt &selector, Frame &)) {
  semantics.addPoisonAware([handler](Op op, Frame &frame) -> Outcome {
    FailureOr<RuntimeValue> selector =
        frame.getDefined(op->getOperand(0), op, "branches on");
    return succeeded(selector) ? handler(op, selector->getInteger(), frame)
                               : failure();
  });
}

template <typename If, typename Yield>
Outcome runIf(If op, const APInt &condition, Frame &frame) {
  return frame.runForResults<Yield>(condition.isZero() ? op.getElseRegion()
                                                       : op.getThenRegion());
}

/// The tensor of `elements`, which `op` gives.
FailureOr<RuntimeValue> evaluateTensor(ElementsAttr elements, Operation *op);

/// The value of an integer, float or tensor attribute. Others are an error at
/// `op`.
FailureOr<RuntimeValue> evaluateAttribute(Attribute attribute, Operation *op);

} // namespace mlir::joinir

#endif // JOINIR_LIB_INTERPRETER_BUILTINSEMANTICS_H
