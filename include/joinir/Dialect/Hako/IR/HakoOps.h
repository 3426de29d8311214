//===- HakoOps.h - The hako dialect -----------------------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_HAKO_IR_HAKOOPS_H
#define JOINIR_DIALECT_HAKO_IR_HAKOOPS_H

#include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "joinir/Dialect/Hako/IR/HakoDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "joinir/Dialect/Hako/IR/HakoTypes.h.inc"

namespace mlir::hako {

/// A line of `joinir/Runtime/Functions.def`.
struct RuntimeFunction {
  enum Effect : uint8_t { Pure, Reads, Writes, MayFail, Fails };

  StringRef name;
  unsigned numParameters;
  Effect effect;

  /// Null if the library has no such function.
  static const RuntimeFunction *lookup(StringRef name);
  bool takesSite() const { return effect >= MayFail; }
};

/// The place that a run-time error at `loc` names.
struct SourceSite {
  explicit SourceSite(Location loc);

  /// Followed by a zero byte.
  StringRef file = "<unknown>";
  /// The head of a `runtime::Site`.
  int64_t position = 0;
};

/// `memref<?xi8>`.
MemRefType getBytesType(MLIRContext *context);

/// `text` as a short string, or `runtime::otherCode` if it is too long.
int32_t getShortCode(StringRef text);

} // namespace mlir::hako

#define GET_OP_CLASSES
#include "joinir/Dialect/Hako/IR/HakoOps.h.inc"

#endif // JOINIR_DIALECT_HAKO_IR_HAKOOPS_H
