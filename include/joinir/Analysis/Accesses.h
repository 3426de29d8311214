//===- Accesses.h - How ops use an address ----------------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_ACCESSES_H
#define JOINIR_ANALYSIS_ACCESSES_H

#include "mlir/IR/Value.h"

namespace mlir::joinir {

/// The one element that an op reads or stores to.
struct MemoryOperands {
  /// Nothing for any other op, one that is volatile or atomic, or one with
  /// several indices.
  static std::optional<MemoryOperands> of(Operation *op);

  /// An address, a buffer or an object.
  Value base;
  /// Null for an address, a field or a memref of rank 0.
  Value position = {};
  /// Null for a read.
  Value stored = {};
};

/// Whether the memory that `address` points to may be reached other than
/// through that value and its views. If not, a new run of the op that allocated
/// it ends its life.
bool mayEscape(Value address);

/// As `mayEscape`, for the descriptor of an unranked memref instead of its
/// elements. A callee only borrows a descriptor. False for any other value.
bool mayDescriptorEscape(Value unranked);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_ACCESSES_H
