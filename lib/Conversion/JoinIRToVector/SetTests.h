//===- SetTests.h - Testing bytes against a set -----------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H

#include "VectorEmitter.h"

namespace mlir::joinir {

/// Whether each byte lane of `bytes` is in `set`.
Value emitSetTest(VectorEmitter &emit, Value bytes, const ByteSet &set);

/// Lowers `in_set`, `map_byte` and `lookup` on scalars, with a global table for
/// each irregular function of a byte.
class ScalarTables {
public:
  explicit ScalarTables(ModuleOp module) : module(module) {}
  /// Leaves any other op alone.
  void lower(Operation *op);

private:
  Value test(Emitter &emit, InSetOp op);
  Value lookUp(Emitter &emit, Value byte, StringRef contents);

  ModuleOp module;
  std::optional<SymbolTable> symbols;
  DenseMap<Attribute, StringAttr> tables;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_SETTESTS_H
