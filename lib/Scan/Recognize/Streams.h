//===- Streams.h - The reads that a scan can make ---------------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_STREAMS_H
#define JOINIR_SCAN_RECOGNIZE_STREAMS_H

#include "CommonPath.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::joinir {

/// The reads of a common path that follow its cursor or its elements.
struct Streams {
  /// Gives nothing unless the element at the cursor is one of them.
  static std::optional<Streams> find(Terms &terms, const Trip &trip,
                                     const CommonPath &path, Steps &steps,
                                     Assuming &assuming);

  /// For a loop that is unrolled: a test that each element of a trip passes
  /// only if the trip passes `test`. It is false if there is none.
  TermRef rollUp(Terms &terms, TermRef test) const;

  /// Each read that is no cell's, and when a trip is sure to make it.
  llvm::MapVector<TermRef, TermRef> readWhen;
  bool backward = false;
  /// The element at the cursor; in an unrolled loop, a trip's elements in turn.
  SmallVector<TermRef, 1> elements;
  /// How many elements apart those of two trips lie, if a trip skips any.
  unsigned stride = 1;
  /// Where those are neighbours, as they are until a narrow counter wraps.
  SmallVector<TermRef, 0> guards;
  /// Streams that move beside it.
  SmallVector<Run::Stream> others;
  SmallVector<Run::Lookup, 0> lookups;
  /// Where no lookup is made outside its set of bytes.
  TermRef lookupsHold = nullptr;
};

/// By how many elements `location` moves in each trip, if it stays in one
/// buffer and a scan can hold its elements; otherwise 0.
int64_t getElementStep(Steps &steps, TermRef location);

/// By how many elements `b` lies past `a`, if that is known now.
std::optional<int64_t> getElementDistance(Terms &terms, TermRef a, TermRef b);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_STREAMS_H
