//===- QuietPath.h - Choosing which trips count as quiet --------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_QUIETPATH_H
#define JOINIR_ANALYSIS_QUIETPATH_H

#include "Conditions.h"
#include "Motion.h"

namespace mlir::joinir {

/// The path through a trip that is likely to be the common one, and what it
/// does. This is a guess at what pays; nothing here is relied on for being
/// right, except that `condition` implies `updates` and `stores`.
struct QuietPath {
  /// Finds the path on which `cursor` moves `read` by `step`.
  static std::variant<QuietPath, Missing> choose(Terms &terms, const Trip &trip,
                                                 TermRef read, TermRef cursor,
                                                 int64_t step);

  /// The steps that `updates` give the carriers.
  Motion getMotion() const;

  TermRef read, cursor;
  TermRef condition;
  /// Their terms may hold parts that a scan cannot compute.
  SmallVector<Run::Update> updates = {};
  bool stores = false;
  /// The bytes for which a trip may step like this, whether it is quiet or not.
  ByteSet steppingBytes = {};
  /// As for `Motion`.
  SmallVector<TermRef> rangeChecks = {};
};

/// Assumes each bound that `motion` shows to hold for the first trips.
Assuming assumeBounds(Terms &terms, Motion &motion,
                      ArrayRef<Assumption> also = {});

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_QUIETPATH_H
