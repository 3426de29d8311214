//===- CommonPath.h - Choosing which trips count as common ------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_COMMONPATH_H
#define JOINIR_SCAN_RECOGNIZE_COMMONPATH_H

#include "joinir/Analysis/Symbolic/Conditions.h"
#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// The path through a trip that is likely to be the common one, and what it
/// does. This is a guess at what pays; nothing here is relied on for being
/// right, except that `condition` implies `updates` and `stores`.
struct CommonPath {
  /// Finds the path on which `cursor` moves `read` by `step`.
  static std::variant<CommonPath, Missing> choose(Terms &terms,
                                                  const Trip &trip,
                                                  TermRef read, TermRef cursor,
                                                  int64_t step);

  /// The steps that `updates` give the carriers.
  Steps getSteps() const;

  TermRef read, cursor;
  TermRef condition;
  /// Their terms may hold parts that a scan cannot compute.
  SmallVector<Run::Update> updates = {};
  bool stores = false;
  /// The bytes for which a trip may step like this, whether it is common or
  /// not.
  ByteSet steppingBytes = {};
  /// As for `Steps`.
  SmallVector<TermRef> rangeChecks = {};
};

/// How much of the alphabet `bytes` covers, from 0 to 1. Printable ASCII and
/// white space count in full, and other bytes only break ties.
double getBreadth(const ByteSet &bytes);

/// Assumes each bound that `steps` shows to hold for the first trips.
Assuming assumeBounds(Terms &terms, Steps &steps,
                      ArrayRef<Assumption> also = {});

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_COMMONPATH_H
