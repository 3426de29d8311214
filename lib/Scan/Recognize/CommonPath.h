//===- CommonPath.h - Choosing which trips count as common ------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_COMMONPATH_H
#define JOINIR_SCAN_RECOGNIZE_COMMONPATH_H

#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// The broadest path through a trip on which a cursor steps, and what it does.
/// Which path that is does not matter for being right. What does is that
/// `condition` implies the updates and the stores, and no other store.
struct CommonPath {
  /// The place where the search starts: `cursor` moves `read` by `step`.
  struct Start {
    TermRef read, cursor;
    int64_t step;
  };

  /// Finds such a path among the trips that meet `among`. `state`, unless it is
  /// null, says that a carrier equals a constant.
  static std::variant<CommonPath, Missing> choose(Terms &terms,
                                                  const Trip &trip, Start start,
                                                  TermRef among, TermRef state);

  /// The steps that `updates` give the carriers.
  Steps getSteps() const;
  /// The carriers that `updates` overwrite, as bits.
  uint64_t getOverwritten() const;
  /// Whether `store` is to one of the places that each trip stores to.
  bool makesStore(const Trip::Access &store) const;

  Start start;
  /// When the cursor steps, whatever else the trip does.
  TermRef stepping;
  TermRef condition;
  /// Tests on carriers and outer values that the path wants to hold throughout.
  SmallVector<Assumption> assumptions = {};
  /// A `Step` with a term is a carrier that follows others: each trip sets it
  /// to that term, which is a step if it is one in the first trip.
  SmallVector<Run::Update> updates = {};
  /// Each is a set of stores to one place, of which a trip makes at least one.
  SmallVector<SmallVector<const Trip::Access *, 1>> stores = {};
  /// Cells as bits: those that each trip stores to, and those that most trips
  /// do not touch, which a scan must therefore not read.
  uint64_t writtenCells = 0, untouchedCells = 0;
  /// For each access, when a trip is sure to make it, and at that place.
  SmallVector<TermRef> sureAccesses = {};
};

/// When the trip makes an access that `matches`.
TermRef whenAccessing(Terms &terms, const Trip &trip,
                      function_ref<bool(const Trip::Access &)> matches);

/// Rewrites terms to what they are in a trip that meets `assumptions` and
/// `condition`. `read` is the element at the cursor.
Assuming followPath(Terms &terms, ArrayRef<Assumption> assumptions,
                    TermRef condition, TermRef read);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_COMMONPATH_H
