//===- CarriedMasks.h - Masks that the enclosing loop carries ---*- C++ -*-===//
// Real runs are short, and loading and testing a block takes longer than the
// run. So the loop around a scan carries the mask of the last block tested, and
// the next scan with the same test starts with a shift and a count of zeros.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_CARRIEDMASKS_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_CARRIEDMASKS_H

#include "WideScan.h"

#include <deque>

namespace mlir::joinir {

/// `joinir.var`s that describe the last block.
struct MaskVariables {
  /// The position at which a scan would enter the block.
  Value edge;
  /// A bit for each element at which the first scan of the group would stop.
  Value stops;
  /// If a scan of the group walks the bits: where the last one stopped, whether
  /// it was a complement, and the bits up to and including that one.
  Value lastStop = {}, lastWasComplement = {}, passed = {};
};

/// One scan's use of a carried mask.
struct MaskUse {
  const MaskVariables *variables = nullptr;
  /// The scan stops exactly where the mask has no bit.
  bool isComplement = false;
  /// If set, the scan tends to start this far past the last stop, so the next
  /// bit is its answer and it need not wait for its start to be computed.
  std::optional<unsigned> walkDistance = {};
};

/// Groups scans that can share a mask, and declares and invalidates the masks.
class CarriedMasks {
public:
  CarriedMasks(ArrayRef<ScanOp> scans, VectorISA isa);
  MaskUse lookup(ScanOp scan) const { return uses.lookup(scan); }

private:
  std::deque<MaskVariables> masks;
  DenseMap<Operation *, MaskUse> uses;
};

/// Whether the memref `written` may share memory with any of `buffers`.
Value emitOverlap(VectorEmitter &emit, Value written, ValueRange buffers);

/// The elements in the block that a mask describes.
unsigned getMaskLanes(const WideScan &wide);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_CARRIEDMASKS_H
