//===- Views.cpp - What memrefs and tensors share -------------------------===//
#include "Views.h"
#include "BuiltinSemantics.h"

using namespace mlir;
using namespace mlir::joinir;

Indices joinir::getIndices(ValueRange values, const Frame &frame) {
  Indices indices;
  for (Value value : values)
    indices.push_back(frame.get(value).getIndex());
  return indices;
}

Indices joinir::resolve(ArrayRef<int64_t> statics, ValueRange dynamics,
                        const Frame &frame) {
  Indices resolved(statics);
  auto next = dynamics.begin();
  for (int64_t &entry : resolved)
    if (ShapedType::isDynamic(entry))
      entry = frame.get(*next++).getIndex();
  return resolved;
}

/// Visits every index of a shape in row-major order, until `visit` fails.
static LogicalResult
forEachIndex(ArrayRef<int64_t> sizes,
             function_ref<LogicalResult(ArrayRef<int64_t>)> visit) {
  if (llvm::any_of(sizes, [](int64_t size) { return size <= 0; }))
    return success();
  Indices indices(sizes.size(), 0);
  while (succeeded(visit(indices))) {
    size_t dim = sizes.size();
    while (dim > 0 && ++indices[dim - 1] == sizes[dim - 1])
      indices[--dim] = 0;
    if (dim == 0)
      return success();
  }
  return failure();
}

FailureOr<MemRef> joinir::allocate(Operation *op, Buffer::Kind kind,
                                   Type element, ArrayRef<int64_t> sizes) {
  int64_t bytes = Buffer::getElementSize(element);
  for (int64_t size : sizes)
    if (size < 0 || llvm::MulOverflow(bytes, size, bytes))
      return op->emitOpError("asks for a dimension of size ") << size;
  std::shared_ptr<Buffer> buffer = Buffer::allocate(kind, bytes);
  if (!buffer)
    return op->emitOpError("finds no room for ") << bytes << " bytes";
  return MemRef::contiguous(std::move(buffer), sizes);
}

LogicalResult joinir::initialize(Operation *op, const MemRef &memory,
                                 ElementsAttr elements) {
  auto attributes = elements.tryGetValues<Attribute>();
  if (!attributes)
    return op->emitOpError("has elements that the interpreter cannot read");
  Type type = elements.getElementType();
  int64_t address = 0;
  for (Attribute element : *attributes) {
    FailureOr<RuntimeValue> value = evaluateAttribute(element, op);
    if (failed(value))
      return failure();
    memory.buffer->write(address, type, *value);
    address += Buffer::getElementSize(type);
  }
  return success();
}

LogicalResult joinir::copy(Operation *op, Type element, const MemRef &source,
                           const MemRef &target, ArrayRef<int64_t> sizes) {
  return forEachIndex(sizes, [&](ArrayRef<int64_t> indices) {
    FailureOr<RuntimeValue> value = source.load(op, element, indices);
    return success(succeeded(value) &&
                   succeeded(target.store(op, element, indices, *value)));
  });
}

FailureOr<MemRef> joinir::slice(OffsetSizeAndStrideOpInterface op,
                                const MemRef &source,
                                const llvm::SmallBitVector &dropped,
                                const Frame &frame) {
  Indices offsets = resolve(op.getStaticOffsets(), op.getOffsets(), frame);
  Indices sizes = resolve(op.getStaticSizes(), op.getSizes(), frame);
  Indices steps = resolve(op.getStaticStrides(), op.getStrides(), frame);

  MemRef view{source.buffer, source.origin, source.offset, {}, {}};
  for (auto [dim, extent] : llvm::enumerate(source.sizes)) {
    int64_t last = 0;
    if (sizes[dim] < 0 ||
        (sizes[dim] > 0 &&
         (llvm::MulOverflow(sizes[dim] - 1, steps[dim], last) ||
          llvm::AddOverflow(last, offsets[dim], last) ||
          std::min(offsets[dim], last) < 0 ||
          std::max(offsets[dim], last) >= extent)))
      return op.emitOpError("is out of bounds: ")
             << sizes[dim] << " element(s) from index " << offsets[dim]
             << " in a dimension of size " << extent;
    view.offset += offsets[dim] * source.strides[dim];
    if (dropped[dim])
      continue;
    view.sizes.push_back(sizes[dim]);
    view.strides.push_back(steps[dim] * source.strides[dim]);
  }
  return view;
}

Outcome joinir::setView(Operation *op, FailureOr<MemRef> memRef, Frame &frame) {
  if (failed(memRef))
    return failure();
  Value result = op->getResult(0);
  if (auto type = cast<ShapedType>(result.getType()); type.hasRank()) {
    auto fits = [](int64_t promised, int64_t actual) {
      return ShapedType::isDynamic(promised) || promised == actual;
    };
    if (!llvm::equal(type.getShape(), memRef->sizes, fits))
      return op->emitOpError("gives a ")
             << (isa<TensorType>(type) ? "tensor" : "memref")
             << " whose shape is not that of " << type;
  }
  return frame.give(op, std::move(*memRef));
}

Outcome joinir::loadElement(Operation *op, Value source, ValueRange indices,
                            Frame &frame) {
  const MemRef &memory = frame.get(source).getMemRef();
  return frame.giveOrFail(
      op, memory.load(op, op->getResultTypes()[0], getIndices(indices, frame)));
}

Outcome joinir::runDim(Operation *op, Frame &frame) {
  const MemRef &source = frame.get(op->getOperand(0)).getMemRef();
  uint64_t dim = frame.get(op->getOperand(1)).getIndex();
  if (dim >= source.sizes.size())
    return op->emitOpError("asks for a dimension that the ")
           << op->getName().getDialectNamespace() << " lacks";
  return frame.give(op, RuntimeValue::index(source.sizes[dim]));
}
