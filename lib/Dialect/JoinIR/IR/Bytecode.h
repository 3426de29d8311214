//===- Bytecode.h - Versions of the dialect's bytecode ----------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_IR_BYTECODE_H
#define JOINIR_LIB_DIALECT_JOINIR_IR_BYTECODE_H

#include "mlir/Bytecode/BytecodeImplementation.h"

namespace mlir::joinir {

/// Stamps bytecode with the version of the ops' encoding. Raise it when an op's
/// operands, properties or regions change, and read older files in
/// Bytecode.cpp.
struct JoinIRBytecode final : BytecodeDialectInterface {
  JoinIRBytecode(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  void writeVersion(DialectBytecodeWriter &writer) const final;
  std::unique_ptr<DialectVersion>
  readVersion(DialectBytecodeReader &reader) const final;
};

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_IR_BYTECODE_H
