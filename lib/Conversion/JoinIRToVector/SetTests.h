//===- SetTests.h - The cheapest test for a byte set ------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H

#include "VectorEmitter.h"

namespace mlir::joinir {

/// The instructions that it takes to turn 64 bytes into a mask for `set`.
unsigned priceMask(const VectorEmitter &emit, const ByteSet &set);

/// Whether each byte lane of `bytes` is in `set`.
Value emitSetTest(VectorEmitter &emit, Value bytes, const ByteSet &set);

/// Whether that test beats looking the bytes up one at a time.
bool isWorthVectors(const VectorEmitter &emit, const ByteSet &set);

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
