//===- Overlap.h - Whether a write may change what a scan reads -----------===//

#ifndef JOINIR_LIB_CONVERSION_JOINIRTOVECTOR_OVERLAP_H
#define JOINIR_LIB_CONVERSION_JOINIRTOVECTOR_OVERLAP_H

#include "VectorEmitter.h"

namespace mlir::joinir {

/// The ops in `loop` that may write to or free memory.
SmallVector<Operation *> findWrites(LoopOp loop);

/// Whether `scan` may store to an element that it reads.
Value emitStoresOverlap(VectorEmitter &emit, ScanOp scan);

/// Whether `write` may change any of the memrefs `buffers`.
Value emitWritesTo(VectorEmitter &emit, Operation *write, ValueRange buffers);

/// Whether `write` may change a byte within `reach` bytes of `address`.
Value emitWritesNear(VectorEmitter &emit, Operation *write, Value address,
                     int64_t reach);

} // namespace mlir::joinir

#endif // JOINIR_LIB_CONVERSION_JOINIRTOVECTOR_OVERLAP_H
