//===- Slices.h - Runs of appends that are one slice ------------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_PROMOTE_SLICES_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_PROMOTE_SLICES_H

#include "joinir/Analysis/BodyLocals.h"
#include "joinir/Dialect/JoinIR/Utils/Emitter.h"

namespace mlir::joinir {

/// A carrier to which every trip appends the next byte of one buffer.
struct Slice {
  BlockArgument carrier;
  AppendOpInterface append;
  Operation *read = nullptr;
  /// Set if the read is made only at positions below this value, as unsigned,
  /// and nothing is appended at any other.
  OpOperand *size = nullptr;

  static std::optional<Slice> find(BlockArgument carrier,
                                   const LoopAnalysis &analysis,
                                   const BodyLocals &locals);

  /// The values that `create` asks for.
  SmallVector<Value> getInputs() const;

  /// The append, and then the casts that only it needs.
  SmallVector<Operation *> getReplacedOps() const;

  /// Appends to `initial` what the trips so far have. The functions give a
  /// value as it was in the first trip, and as it is in this one.
  Value create(Emitter &emit, Value initial, function_ref<Value(Value)> atStart,
               function_ref<Value(Value)> now) const;
};

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_PROMOTE_SLICES_H
