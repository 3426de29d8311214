//===- RuntimeValue.h - What an SSA value holds at run time -----*- C++ -*-===//
#ifndef JOINIR_INTERPRETER_RUNTIMEVALUE_H
#define JOINIR_INTERPRETER_RUNTIMEVALUE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"

#include <memory>
#include <variant>

namespace mlir::joinir {

struct MemRef;

/// An integer, a float, a memref, an object of some dialect's own, or poison.
/// An `index` is a 64-bit integer. Copies of a memref or an object share it.
class RuntimeValue {
public:
  /// Poison.
  RuntimeValue() = default;
  RuntimeValue(APInt integer) : payload(std::move(integer)) {}
  RuntimeValue(APFloat number) : payload(std::move(number)) {}
  RuntimeValue(MemRef memRef);

  static RuntimeValue poison() { return {}; }
  static RuntimeValue boolean(bool value) { return APInt(1, value ? 1 : 0); }
  static RuntimeValue index(int64_t value) {
    return APInt(64, value, /*isSigned=*/true);
  }

  /// Holds any C++ object, which lives as long as some value refers to it. An
  /// `!llvm.ptr` is an opaque `void *`.
  template <typename T>
  static RuntimeValue opaque(T object) {
    RuntimeValue value;
    value.payload =
        std::shared_ptr<void>(std::make_shared<T>(std::move(object)));
    return value;
  }

  bool isPoison() const {
    return std::holds_alternative<std::monostate>(payload);
  }

  /// The type of the SSA value says which one of these may be called.
  const APInt &getInteger() const { return std::get<APInt>(payload); }
  bool getBoolean() const { return !getInteger().isZero(); }
  int64_t getIndex() const { return getInteger().getSExtValue(); }
  const APFloat &getFloat() const { return std::get<APFloat>(payload); }
  const MemRef &getMemRef() const { return getOpaque<MemRef>(); }
  template <typename T>
  T &getOpaque() const {
    return *static_cast<T *>(std::get<std::shared_ptr<void>>(payload).get());
  }

private:
  std::variant<std::monostate, APInt, APFloat, std::shared_ptr<void>> payload;
};

using RuntimeValues = SmallVector<RuntimeValue, 4>;

} // namespace mlir::joinir

#endif // JOINIR_INTERPRETER_RUNTIMEVALUE_H
