//===- Memory.cpp - The interpreter's checked memory ----------------------===//
#include "joinir/Interpreter/Memory.h"
#include "BuiltinSemantics.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::joinir;

RuntimeValue::RuntimeValue(MemRef memRef)
    : RuntimeValue(opaque(std::move(memRef))) {}

/// How many bytes an access to an element touches.
static unsigned getStoreSize(Type element) {
  return element.isIntOrIndexOrFloat()
             ? llvm::divideCeil(getBitWidth(element), 8U)
             : 1;
}

int64_t Buffer::getElementSize(Type element) {
  return llvm::bit_ceil(getStoreSize(element));
}

std::shared_ptr<Buffer> Buffer::allocate(Kind kind, int64_t size) {
  auto buffer = std::make_shared<Buffer>();
  buffer->kind = kind;
  buffer->storage.reset(
      static_cast<uint8_t *>(std::calloc(std::max<int64_t>(size, 1), 1)));
  if (!buffer->storage)
    return nullptr;
  buffer->bytes = {buffer->storage.get(), static_cast<size_t>(size)};
  buffer->poison.assign(size, true);
  return buffer;
}

std::shared_ptr<Buffer> Buffer::borrow(void *data, int64_t size) {
  auto buffer = std::make_shared<Buffer>();
  buffer->bytes = {static_cast<uint8_t *>(data), static_cast<size_t>(size)};
  return buffer;
}

void Buffer::release() {
  *this = Buffer();
  released = true;
}

RuntimeValue Buffer::read(int64_t address, Type element) const {
  unsigned size = getStoreSize(element);
  for (unsigned byte = 0; byte < size; ++byte)
    if (isPoison(address + byte))
      return RuntimeValue::poison();
  if (!element.isIntOrIndexOrFloat())
    return objects.lookup(address);

  APInt bits(size * 8, 0);
  llvm::LoadIntFromMemory(bits, bytes.data() + address, size);
  bits = bits.trunc(getBitWidth(element));
  if (auto floatType = dyn_cast<FloatType>(element))
    return APFloat(floatType.getFloatSemantics(), bits);
  return bits;
}

void Buffer::write(int64_t address, Type element, const RuntimeValue &value) {
  unsigned size = getStoreSize(element);
  if (value.isPoison())
    poison.resize(bytes.size(), false);
  if (!poison.empty())
    std::fill_n(poison.begin() + address, size, value.isPoison());
  if (value.isPoison())
    return;
  if (!element.isIntOrIndexOrFloat()) {
    objects[address] = value;
    return;
  }
  llvm::StoreIntToMemory(isa<FloatType>(element)
                             ? value.getFloat().bitcastToAPInt()
                             : value.getInteger(),
                         bytes.data() + address, size);
}

MemRef MemRef::contiguous(std::shared_ptr<Buffer> buffer,
                          ArrayRef<int64_t> sizes) {
  MemRef view;
  view.buffer = std::move(buffer);
  view.sizes.assign(sizes);
  view.strides.assign(sizes.size(), 1);
  for (size_t dim = sizes.size(); dim > 1; --dim)
    llvm::MulOverflow(view.strides[dim - 1], sizes[dim - 1],
                      view.strides[dim - 2]);
  return view;
}

MemRef MemRef::wrap(void *bytes, int64_t size) {
  return contiguous(Buffer::borrow(bytes, size), size);
}

FailureOr<int64_t> MemRef::getAddress(Operation *op, Type element,
                                      ArrayRef<int64_t> indices) const {
  if (buffer->isReleased())
    return op->emitOpError("accesses memory whose life has ended");

  bool overflows = false;
  auto addProduct = [&](int64_t sum, int64_t lhs, int64_t rhs) {
    int64_t product = 0;
    overflows |= llvm::MulOverflow(lhs, rhs, product) ||
                 llvm::AddOverflow(sum, product, sum);
    return sum;
  };
  int64_t position = offset;
  for (auto [index, size, stride] : llvm::zip_equal(indices, sizes, strides)) {
    if (index < 0 || index >= size)
      return op->emitOpError("is out of bounds: index ")
             << index << " in a dimension of size " << size;
    position = addProduct(position, index, stride);
  }
  int64_t address =
      addProduct(origin, position, Buffer::getElementSize(element));
  auto extent = static_cast<int64_t>(buffer->getBytes().size());
  if (overflows || address < 0 || address > extent - getStoreSize(element))
    return op->emitOpError("is out of bounds: the view reaches outside its "
                           "allocation of ")
           << extent << " byte(s)";
  return address;
}

FailureOr<RuntimeValue> MemRef::load(Operation *op, Type element,
                                     ArrayRef<int64_t> indices) const {
  FailureOr<int64_t> address = getAddress(op, element, indices);
  if (failed(address))
    return failure();
  return buffer->read(*address, element);
}

LogicalResult MemRef::store(Operation *op, Type element,
                            ArrayRef<int64_t> indices,
                            const RuntimeValue &value) const {
  FailureOr<int64_t> address = getAddress(op, element, indices);
  if (failed(address))
    return failure();
  if (buffer->getKind() == Buffer::Kind::Constant)
    return op->emitOpError("writes to a constant global");
  buffer->write(*address, element, value);
  return success();
}
