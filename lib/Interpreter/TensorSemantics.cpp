//===- TensorSemantics.cpp - Make, read and update tensors ----------------===//
// A tensor is a view of memory that nothing writes once the tensor exists, so
// each update copies.
//===----------------------------------------------------------------------===//

#include "BuiltinSemantics.h"
#include "Views.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::joinir;

static FailureOr<MemRef> allocateResult(Operation *op,
                                        ArrayRef<int64_t> sizes) {
  return allocate(op, Buffer::Kind::Tensor,
                  cast<TensorType>(op->getResult(0).getType()).getElementType(),
                  sizes);
}

FailureOr<RuntimeValue> mlir::joinir::evaluateTensor(ElementsAttr elements,
                                                     Operation *op) {
  FailureOr<MemRef> memory =
      allocateResult(op, elements.getShapedType().getShape());
  if (failed(memory) || failed(initialize(op, *memory, elements)))
    return failure();
  return RuntimeValue(std::move(*memory));
}

/// Gives a tensor whose elements, in row-major order, repeat `values`.
static Outcome create(Operation *op, ValueRange dynamicSizes, ValueRange values,
                      Frame &frame) {
  for (Value size : dynamicSizes)
    if (failed(frame.getDefined(size, op, "takes its size from")))
      return failure();
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  Indices sizes = resolve(type.getShape(), dynamicSizes, frame);
  FailureOr<MemRef> memory = allocateResult(op, sizes);
  if (succeeded(memory) && !values.empty()) {
    Type element = type.getElementType();
    for (int64_t index : llvm::seq(ShapedType::getNumElements(sizes)))
      memory->buffer->write(index * Buffer::getElementSize(element), element,
                            frame.get(values[index % values.size()]));
  }
  return setView(op, std::move(memory), frame);
}

static FailureOr<MemRef>
copyOf(Operation *op, TypedValue<RankedTensorType> tensor, const Frame &frame) {
  const MemRef &source = frame.get(tensor).getMemRef();
  FailureOr<MemRef> memory = allocateResult(op, source.sizes);
  if (failed(memory) || failed(copy(op, tensor.getType().getElementType(),
                                    source, *memory, source.sizes)))
    return failure();
  return memory;
}

static Outcome runExtract(tensor::ExtractOp op, Frame &frame) {
  return loadElement(op, op.getTensor(), op.getIndices(), frame);
}

/// A poison element spoils only its own place.
static Outcome runInsert(tensor::InsertOp op, Frame &frame) {
  for (Value operand : op->getOperands().drop_front())
    if (failed(frame.getDefined(operand, op, "writes through")))
      return failure();
  FailureOr<MemRef> memory = copyOf(op, op.getDest(), frame);
  if (failed(memory) || failed(memory->store(op, op.getScalar().getType(),
                                             getIndices(op.getIndices(), frame),
                                             frame.get(op.getScalar()))))
    return failure();
  return setView(op, std::move(memory), frame);
}

static Outcome runInsertSlice(tensor::InsertSliceOp op, Frame &frame) {
  FailureOr<MemRef> memory = copyOf(op, op.getDest(), frame);
  if (failed(memory))
    return failure();
  FailureOr<MemRef> part = slice(op, *memory, op.getDroppedDims(), frame);
  if (failed(part))
    return failure();
  const MemRef &source = frame.get(op.getSource()).getMemRef();
  if (source.sizes != part->sizes)
    return op.emitOpError("inserts a tensor of another shape than its slice");
  if (failed(
          copy(op, op.getType().getElementType(), source, *part, source.sizes)))
    return failure();
  return setView(op, std::move(memory), frame);
}

void mlir::joinir::populateTensorSemantics(Semantics &semantics) {
  semantics.add([](tensor::EmptyOp op, Frame &frame) {
    return create(op, op.getDynamicSizes(), {}, frame);
  });
  semantics.addPoisonAware([](tensor::SplatOp op, Frame &frame) {
    return create(op, op.getDynamicSizes(), op->getOperands().take_front(),
                  frame);
  });
  semantics.addPoisonAware([](tensor::FromElementsOp op, Frame &frame) {
    return create(op, {}, op.getElements(), frame);
  });
  semantics.add(runExtract);
  semantics.addPoisonAware(runInsert);
  semantics.add([](tensor::ExtractSliceOp op, Frame &frame) {
    return setView(op,
                   slice(op, frame.get(op.getSource()).getMemRef(),
                         op.getDroppedDims(), frame),
                   frame);
  });
  semantics.add(runInsertSlice);
  semantics.add([](tensor::CastOp op, Frame &frame) {
    return setView(op, frame.get(op.getSource()).getMemRef(), frame);
  });
  semantics.add(tensor::DimOp::getOperationName(), runDim);
}
