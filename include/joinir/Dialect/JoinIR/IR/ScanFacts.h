//===- ScanFacts.h - What recognition knew about a scan ---------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_IR_SCANFACTS_H
#define JOINIR_DIALECT_JOINIR_IR_SCANFACTS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// A scan's discardable attributes, which the op's description explains. They
/// spare the planner and the lowering from working these things out again.
struct ScanFacts {
  /// `op` is a scan, or a loop that has the same hints.
  static ScanFacts of(Operation *op);
  void attachTo(ScanOp scan) const;

  bool isOptional = false, isApart = false, hasTrueDigits = false,
       follows = false, appends = false, isCold = false;
  std::optional<uint64_t> maxTrips, expectedTrips, unrolled, accesses, checks,
      handledEntries;
  ByteSet passing = ~ByteSet(), handled;
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_SCANFACTS_H
