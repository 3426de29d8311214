//===- Counting.h - The range of a counted loop's scf.for -------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_COUNTING_H
#define JOINIR_CONVERSION_JOINIRTOSCF_COUNTING_H

#include "joinir/Analysis/CountedLoop.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::joinir {

/// The values that a counted loop has before its first trip.
struct CounterInputs {
  Value initial, bound;
  /// Null for a constant step.
  Value step;
};

struct Counting {
  /// Its body holds only what computes `current`, and no terminator.
  scf::ForOp op;
  /// The source's counter during a trip, and after the loop if it is read
  /// there.
  Value current, last;
};

/// Creates, before `end`, the `scf.for` that makes the trips of `loop`, and
/// that carries `others`.
Counting createCounting(const CountedLoop &loop, const CounterInputs &inputs,
                        ValueRange others, Location loc, Operation *end);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOSCF_COUNTING_H
