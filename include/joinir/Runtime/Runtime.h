//===- Runtime.h - What .hako programs call ---------------------*- C++ -*-===//
// The one implementation of strings, arrays and maps, for the interpreter and
// for compiled code. Memory is Boehm's collector's, which finds values on the
// main thread's stack and in `Root`s, and nowhere else.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_RUNTIME_RUNTIME_H
#define JOINIR_RUNTIME_RUNTIME_H

#include "joinir/Runtime/Tagged.h"

namespace mlir::hako::runtime {

#define HAKO_PARAMETERS_0
#define HAKO_PARAMETERS_1 Tagged
#define HAKO_PARAMETERS_2 Tagged, Tagged
#define HAKO_PARAMETERS_3 Tagged, Tagged, Tagged
#define HAKO_FUNCTION(Name, Parameters, Effect)                                \
  extern "C" Tagged hako##Name(HAKO_PARAMETERS_##Parameters);
#include "joinir/Runtime/Functions.def"

/// Keeps a value alive from memory that the collector does not see.
class Root {
public:
  explicit Root(Tagged value);
  Root(Root &&other) : value(other.value), cell(other.cell) {
    other.cell = nullptr;
  }
  Root &operator=(Root &&) = delete;
  ~Root();

  Tagged get() const { return value; }

private:
  Tagged value;
  uint64_t *cell = nullptr;
};

/// The string whose number is `code`: one byte, or none for `emptyCode`.
Tagged getShortString(int32_t code);

} // namespace mlir::hako::runtime

#endif // JOINIR_RUNTIME_RUNTIME_H
