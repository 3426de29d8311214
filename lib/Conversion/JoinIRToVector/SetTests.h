//===- SetTests.h - Testing bytes against a set -----------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H

#include "VectorEmitter.h"

namespace mlir::joinir {

/// Whether each byte lane of `bytes` is in `set`.
Value emitSetTest(VectorEmitter &emit, Value bytes, const ByteSet &set);

/// Lowers `joinir.in_set` on scalars, with a table for each irregular set.
class ScalarSetTests {
public:
  explicit ScalarSetTests(ModuleOp module) : module(module) {}
  void lower(InSetOp op);

private:
  ModuleOp module;
  std::optional<SymbolTable> symbols;
  DenseMap<Attribute, StringAttr> tables;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H
