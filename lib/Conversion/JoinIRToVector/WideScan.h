//===- WideScan.h - A scan's body on many elements at once ------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_WIDESCAN_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_WIDESCAN_H

#include "VectorEmitter.h"

namespace mlir::joinir {

/// A scan that is being lowered to vector code.
class WideScan {
public:
  WideScan(VectorEmitter &emit, ScanOp scan)
      : emit(emit), scan(scan), plan(scan.getPlan()),
        elementBytes(scan.getElementBytes()) {}

  /// The first buffer's address, in elements.
  Value emitOrigin();

  /// The positions `[first, last)` at which all of the memrefs have elements.
  std::pair<Value, Value> emitWindow();

  /// `lanes` elements of each buffer; see `VectorEmitter::loadLanes`.
  SmallVector<Value> load(Value position, unsigned lanes, Value active = {});

  /// The same through raw pointers, where all but one element of each may lie
  /// outside any object.
  SmallVector<Value> loadAhead(Value position, unsigned lanes);
  /// Whether each of those loads would stay in one page.
  Value emitStaysInPage(Value position, unsigned lanes);
  Value emitPointer(unsigned index, Value position);

  /// What `value`, of the body or from outside it, is for each of `elements`.
  Value widen(Value value, ValueRange elements);

  VectorEmitter &emit;
  ScanOp scan;
  const PlanAttr plan;
  const unsigned elementBytes;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_WIDESCAN_H
