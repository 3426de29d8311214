//===- Memory.h - The interpreter's checked memory --------------*- C++ -*-===//
#ifndef JOINIR_INTERPRETER_MEMORY_H
#define JOINIR_INTERPRETER_MEMORY_H

#include "joinir/Interpreter/RuntimeValue.h"
#include "mlir/IR/Types.h"
#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::joinir {

/// One allocation. Integers and floats are laid out as in compiled code, and
/// each byte remembers whether it is poison.
class Buffer {
public:
  enum class Kind : uint8_t { Heap, Stack, Global, Constant, Borrowed, Tensor };

  /// A buffer full of poison, or null if there is no room for it.
  static std::shared_ptr<Buffer> allocate(Kind kind, int64_t size);
  /// A buffer over memory that the caller keeps alive.
  static std::shared_ptr<Buffer> borrow(void *data, int64_t size);
  /// The number of bytes from one element of type `element` to the next.
  static int64_t getElementSize(Type element);

  Kind getKind() const { return kind; }
  ArrayRef<uint8_t> getBytes() const { return bytes; }
  bool isPoison(int64_t address) const {
    return !poison.empty() && poison[address];
  }
  bool hasPoison() const { return llvm::is_contained(poison, true); }

  /// Ends the buffer's life; later accesses are errors.
  void release();
  bool isReleased() const { return released; }

  /// Unchecked accesses at a byte address.
  RuntimeValue read(int64_t address, Type element) const;
  void write(int64_t address, Type element, const RuntimeValue &value);

private:
  Kind kind = Kind::Borrowed;
  bool released = false;
  MutableArrayRef<uint8_t> bytes;
  std::unique_ptr<uint8_t, decltype(&std::free)> storage{nullptr, &std::free};
  /// Empty while no byte is poison.
  std::vector<bool> poison;
  /// Elements that have no layout in bytes, by address.
  DenseMap<int64_t, RuntimeValue> objects;
};

/// A strided view of a buffer. Offset and strides count elements.
struct MemRef {
  std::shared_ptr<Buffer> buffer;
  /// The byte at which offset 0 lies; `memref.view` moves it.
  int64_t origin = 0;
  int64_t offset = 0;
  SmallVector<int64_t, 2> sizes;
  SmallVector<int64_t, 2> strides;

  /// A row-major view of the start of `buffer`.
  static MemRef contiguous(std::shared_ptr<Buffer> buffer,
                           ArrayRef<int64_t> sizes);
  /// A `memref<?xi8>` over memory that the caller keeps alive.
  static MemRef wrap(void *bytes, int64_t size);

  /// Checked accesses, which report a fault as an error at `op`.
  FailureOr<RuntimeValue> load(Operation *op, Type element,
                               ArrayRef<int64_t> indices) const;
  LogicalResult store(Operation *op, Type element, ArrayRef<int64_t> indices,
                      const RuntimeValue &value) const;

private:
  FailureOr<int64_t> getAddress(Operation *op, Type element,
                                ArrayRef<int64_t> indices) const;
};

} // namespace mlir::joinir

#endif // JOINIR_INTERPRETER_MEMORY_H
