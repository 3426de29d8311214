//===- HazardSemantics.cpp - What the ops of Hazards.cpp do ---------------===//
#include "Machine.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

/// The operands of `op`, none of which may be poison.
static FailureOr<SmallVector<APInt>> getIntegers(Operation *op, Frame &frame) {
  SmallVector<APInt> integers;
  for (Value operand : op->getOperands()) {
    FailureOr<RuntimeValue> value = frame.getDefined(operand, op, "uses");
    if (failed(value))
      return failure();
    integers.push_back(value->getInteger());
  }
  return integers;
}

template <typename Op>
static void addDivision(Semantics &semantics, bool isSigned,
                        APInt (APInt::*compute)(const APInt &) const) {
  semantics.addPoisonAware([=](Op op, Frame &frame) -> Outcome {
    FailureOr<SmallVector<APInt>> operands = getIntegers(op, frame);
    if (failed(operands))
      return failure();
    const APInt &lhs = operands->front();
    const APInt &rhs = operands->back();
    if (rhs.isZero() || (isSigned && lhs.isMinSignedValue() && rhs.isAllOnes()))
      return op.emitOpError("divides by zero, or overflows");
    frame.set(op, (lhs.*compute)(rhs));
    return Outcome::next();
  });
}

static Outcome runApply(affine::AffineApplyOp op, Frame &frame) {
  FailureOr<SmallVector<APInt>> operands = getIntegers(op, frame);
  if (failed(operands))
    return failure();
  SmallVector<Attribute> constants;
  for (const APInt &operand : *operands)
    constants.push_back(IntegerAttr::get(op.getType(), operand));
  SmallVector<Attribute> results;
  if (failed(op.getAffineMap().constantFold(constants, results)))
    return op.emitOpError("divides by zero");
  frame.set(op, cast<IntegerAttr>(results.front()).getValue());
  return Outcome::next();
}

/// Assembly with one operand returns it, and with two it exchanges a byte.
static Outcome runAssembly(LLVM::InlineAsmOp op, Frame &frame) {
  FailureOr<SmallVector<APInt>> operands = getIntegers(op, frame);
  if (failed(operands))
    return failure();
  APInt result = operands->front();
  if (operands->size() == 2) {
    auto *byte = llvm::bit_cast<uint8_t *>(result.getZExtValue());
    result = std::exchange(*byte, operands->back().getZExtValue());
  }
  frame.set(op.getRes(), result);
  return Outcome::next();
}

void fuzz::addHazardSemantics(Semantics &semantics) {
  addDivision<LLVM::UDivOp>(semantics, /*isSigned=*/false, &APInt::udiv);
  addDivision<LLVM::URemOp>(semantics, /*isSigned=*/false, &APInt::urem);
  addDivision<LLVM::SDivOp>(semantics, /*isSigned=*/true, &APInt::sdiv);
  addDivision<LLVM::SRemOp>(semantics, /*isSigned=*/true, &APInt::srem);
  semantics.addPoisonAware(runApply);
  semantics.addPoisonAware(runAssembly);
}
