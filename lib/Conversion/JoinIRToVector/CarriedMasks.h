//===- CarriedMasks.h - Masks that the enclosing loop carries ---*- C++ -*-===//
// Real runs are short, and loading and testing a block takes longer than the
// run. So the loop around a scan carries the mask of the last block tested, and
// the next scan with the same test starts with a shift and a count of zeros.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_CARRIEDMASKS_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_CARRIEDMASKS_H

#include "VectorEmitter.h"

#include <deque>

namespace mlir::joinir {

/// `joinir.var`s that hold the results of one test on the last block.
struct Mask {
  /// The bytes that pass, if the test is on a byte alone.
  std::optional<ByteSet> bytes;
  /// If all of its scans walk the bits: the least distance, 0 or 1, at which
  /// they do.
  std::optional<unsigned> stride;
  /// A bit for each element that fails.
  Value stops = {};
  /// The same for the block ahead, if that is carried too.
  Value stopsAhead = {};
  /// If it is walked: where the last scan stopped, and the bits before the
  /// place `stride` past that.
  Value lastStop = {}, passed = {};
};

/// The last block that any scan of a group stopped in. All of its masks are
/// made at once, so that the cursor leaving it costs one mispredicted branch.
struct CarriedBlock {
  mutable ScanOp first;
  /// The scans start from pointers that vary, so `edge` counts from null.
  bool isAbsolute;
  /// A `joinir.var`: the position at which a scan would enter the block.
  Value edge = {};
  std::deque<Mask> masks = {};
  /// If set, the masks of the next block are made early, while this one is in
  /// use, and this is its edge.
  Value edgeAhead = {};
};

/// One scan's use of a carried mask.
struct MaskUse {
  const CarriedBlock *block = nullptr;
  const Mask *mask = nullptr;
  /// The scan stops exactly where the mask has no bit.
  bool isComplement = false;
};

/// Declares and invalidates the masks that the plans of `scans` ask for.
class CarriedMasks {
public:
  CarriedMasks(ArrayRef<ScanOp> scans, const VectorTarget &target);
  MaskUse lookup(ScanOp scan) const { return uses.lookup(scan); }

private:
  std::deque<CarriedBlock> blocks;
  DenseMap<Operation *, MaskUse> uses;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_CARRIEDMASKS_H
