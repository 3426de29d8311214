//===- ScanSemantics.cpp - Scans, one element at a time -------------------===//
#include "BuiltinSemantics.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

using namespace mlir;
using namespace mlir::joinir;

/// Sets the body's arguments to the buffers' elements at position `at`.
static LogicalResult readElements(ScanOp scan, const APInt &at, Frame &frame) {
  for (auto [index, buffer] : llvm::enumerate(scan.getBuffers())) {
    APInt position = at * scan.getStride();
    if (index > 0)
      position += frame.get(scan.getOffsets()[index - 1]).getInteger();
    BlockArgument argument = scan.getBody()->getArgument(index);
    FailureOr<RuntimeValue> element = frame.get(buffer).getMemRef().load(
        scan, argument.getType(), position.getSExtValue());
    if (failed(element))
      return failure();
    frame.set(argument, *element);
  }
  return success();
}

static void accumulate(ScanOp scan, Frame &frame) {
  for (auto [accumulator, scale, term] : llvm::zip_equal(
           scan.getAccumulators(), scan.getScales(), scan.getTerms())) {
    RuntimeValue next = RuntimeValue::poison();
    if (!frame.get(accumulator).isPoison() && !frame.get(term).isPoison()) {
      const APInt &sum = frame.get(accumulator).getInteger();
      APInt factor(sum.getBitWidth(), scale, /*isSigned=*/true,
                   /*implicitTrunc=*/true);
      next = sum * factor + frame.get(term).getInteger();
    }
    frame.set(accumulator, next);
  }
}

static LogicalResult storeElement(ScanOp scan, const APInt &at, Frame &frame) {
  APInt position = at + frame.get(scan.getDestinationOffset()).getInteger();
  Value element = scan.getStoredValue();
  return frame.get(scan.getDestination())
      .getMemRef()
      .store(scan, element.getType(), position.getSExtValue(),
             frame.get(element));
}

static Outcome runScan(ScanOp scan, Frame &frame) {
  for (Value operand : scan->getOperands()) {
    if (!operand.getType().isIntOrIndex() &&
        !isa<MemRefType>(operand.getType()))
      return scan.emitOpError("is known to the interpreter only over memrefs");
    if (!llvm::is_contained(scan.getSeeds(), operand) &&
        failed(frame.getDefined(operand, scan, "uses")))
      return failure();
  }

  APInt position = frame.get(scan.getFrom()).getInteger();
  APInt end = frame.get(scan.getTo()).getInteger();
  frame.forward(scan.getSeeds(), scan.getAccumulators());
  while (position != end) {
    APInt at = scan.getBackward() ? position - 1 : position;
    if (failed(readElements(scan, at, frame)) ||
        frame.run(scan.getRegion()).isError())
      return failure();
    FailureOr<RuntimeValue> passes =
        frame.getDefined(scan.getTest(), scan, "branches on");
    if (failed(passes))
      return failure();
    if (!passes->getBoolean())
      break;
    accumulate(scan, frame);
    if (scan.getDestination() && failed(storeElement(scan, at, frame)))
      return failure();
    position = scan.getBackward() ? at : at + 1;
  }
  frame.set(scan.getStop(), position);
  return Outcome::next();
}

static Outcome runLookup(LookupOp op, Frame &frame) {
  if (!isa<MemRefType>(op.getTable().getType()))
    return op.emitOpError("is known to the interpreter only over memrefs");
  uint64_t byte = frame.get(op.getValue()).getInteger().getZExtValue();
  if (!op.getSet().contains(byte))
    return frame.give(op, APInt(8, 0));
  APInt position = frame.get(op.getOffset()).getInteger() + byte;
  const MemRef &table = frame.get(op.getTable()).getMemRef();
  return frame.giveOrFail(
      op, table.load(op, op.getType(), position.getSExtValue()));
}

void mlir::joinir::populateScanSemantics(Semantics &semantics) {
  semantics.addPoisonAware(runScan);
  semantics.add([](MapByteOp op, Frame &frame) {
    uint64_t byte = frame.get(op.getValue()).getInteger().getZExtValue();
    return frame.give(op, APInt(8, uint8_t(op.getTable()[byte])));
  });
  semantics.add(runLookup);
  semantics.add([](InSetOp op, Frame &frame) {
    uint64_t value = frame.get(op.getValue()).getInteger().getLimitedValue();
    return frame.give(op, RuntimeValue::boolean(op.getSet().contains(value)));
  });
}
