//===- WideScan.h - A scan's body on many elements at once ------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_WIDESCAN_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_WIDESCAN_H

#include "VectorEmitter.h"

namespace mlir::joinir {

/// A scan that is being lowered to vector code.
class WideScan {
public:
  WideScan(VectorEmitter &emit, ScanOp scan);

  /// Whether the scan can be widened, and gains from it.
  bool isPossible();

  /// Whether it reads through a raw pointer, and so has no extent to stay in.
  bool isRaw() { return !isa<MemRefType>(scan.getBuffers()[0].getType()); }

  /// If the test is that the only element, a byte, is in a set: that set.
  std::optional<ByteSet> getByteSet();

  /// If the scan covers a few elements of memrefs, known now: how many. Else 0.
  unsigned getFixedLength();

  /// How many elements to take one by one before any vector code, in a scan
  /// that walks the bits of a mask or in one that does not.
  unsigned countScalarSteps(bool walks);

  /// The first buffer's address, in elements.
  Value emitOrigin();

  /// The positions `[first, last)` at which all of the memrefs have elements.
  std::pair<Value, Value> emitWindow();

  /// `lanes` elements of each buffer; see `VectorEmitter::loadLanes`.
  SmallVector<Value> load(Value position, unsigned lanes, Value active = {});

  /// What `value`, of the body or from outside it, is for each of `elements`.
  Value widen(Value value, ValueRange elements);

  /// What `value` is when the only element is `byte`, if that decides it.
  std::optional<APInt> evaluate(Value value, uint8_t byte);

  VectorEmitter &emit;
  ScanOp scan;
  /// The size of the largest element.
  unsigned elementBytes = 1;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_WIDESCAN_H
