//===- Entry.h - What must hold before a run --------------------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_ENTRY_H
#define JOINIR_SCAN_RECOGNIZE_ENTRY_H

#include "RunSummary.h"

namespace mlir::joinir {

/// Fills in the entry of the run of `summary`. Gives nothing if the run cannot
/// be made safe. Otherwise tells whether each run is sure to start, and to end,
/// only where the assumptions or the test fail.
std::optional<bool> scheduleEntry(Terms &terms, const Trip &trip,
                                  const CommonPath &path, RunSummary &summary);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_ENTRY_H
