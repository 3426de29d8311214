//===- Blame.h - Why a loop has no run --------------------------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_BLAME_H
#define JOINIR_SCAN_RECOGNIZE_BLAME_H

#include "CommonPath.h"

namespace mlir::joinir {

/// That the search was given up.
Missing blameEffort(Location loc);

/// Why no update that a scan knows fits `carrier`.
Missing blameUpdate(TermRef carrier);

/// Why no scan can do the trips of `path`.
Missing blamePath(Terms &terms, const Trip &trip, const CommonPath &path,
                  LoopOp loop);

/// Why `loop` has no run. `reason` is why the first path that was tried is
/// none, if there was one.
Missing blameLoop(const Trip &trip, LoopOp loop, std::optional<Missing> reason);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_BLAME_H
