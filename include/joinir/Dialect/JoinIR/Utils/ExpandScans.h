//===- ExpandScans.h - Scans as scalar loops --------------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_EXPANDSCANS_H
#define JOINIR_DIALECT_JOINIR_UTILS_EXPANDSCANS_H

#include "joinir/Dialect/JoinIR/Utils/Emitter.h"

namespace mlir::joinir {

/// Rewrites each scan in `root`, and each op on bytes that goes with scans,
/// into scalar code. The calling pass must depend on the `memref` dialect.
void expandScanOps(Operation *root);

/// Creates the body of `scan` for the elements at `position`, and returns what
/// it yields.
SmallVector<Value> emitScanBody(Emitter &emit, ScanOp scan, Value position);

/// The position and accumulators with which `scan` starts.
SmallVector<Value> getInitialState(ScanOp scan);

/// Steps over one element and returns the next state, or leaves `label` with
/// `state` if the element fails the test.
SmallVector<Value> emitScalarStep(Emitter &emit, ScanOp scan, ValueRange state,
                                  Value label);

/// Creates the scalar loop that `scan` means, and returns its results. It goes
/// on from `state`, if that is given.
SmallVector<Value> emitScalarScan(Emitter &emit, ScanOp scan,
                                  ValueRange state = {});

/// Creates the guarded load that `lookup` means.
Value emitScalarLookup(Emitter &emit, LookupOp lookup);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_EXPANDSCANS_H
