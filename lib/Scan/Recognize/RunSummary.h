//===- RunSummary.h - The common path, as a scan sees it --------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_RUNSUMMARY_H
#define JOINIR_SCAN_RECOGNIZE_RUNSUMMARY_H

#include "CommonPath.h"

namespace mlir::joinir {

/// A run, but for its entry and its exit.
struct RunSummary {
  /// The trips of `path` that a scan can do if `assumptions` hold. Gives
  /// nothing if there are none.
  static std::optional<RunSummary> of(Terms &terms, const Trip &trip,
                                      const CommonPath &path,
                                      ArrayRef<Assumption> assumptions);

  Run run;
  /// Those of the assumptions that can be made to hold throughout a run.
  SmallVector<Assumption> assumptions;
  /// Other conditions that must hold as the run starts.
  SmallVector<TermRef> guards;
  /// For each of the run's stores, the first access that makes it.
  SmallVector<const Trip::Access *> storeSites;
};

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_RUNSUMMARY_H
