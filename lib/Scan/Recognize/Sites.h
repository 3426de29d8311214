//===- Sites.h - Where in its loop an optional scan goes --------*- C++ -*-===//
// An optional scan is right after any trip. It is put only after trips that
// went the common path's way, so that a tokenizer's scan for blanks costs its
// other tokens nothing. Those ways get their own copy of the rest of the trip.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_SCAN_RECOGNIZE_SITES_H
#define JOINIR_SCAN_RECOGNIZE_SITES_H

#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// The op of the body of `loop` from which a trip reads the element that the
/// next trip tests or stores; null if there is none. A trip that starts there
/// reads its own element, whichever way the loop was entered.
Operation *findCut(LoopOp loop, Terms &terms, const Trip &trip);

/// The narrowest site that the common trips of `run` pass. `read` is the
/// element as any trip reads it, `onPath` rewrites a term for a common trip,
/// and `earlier` are the loop's other runs.
Run::Site chooseSite(LoopOp loop, Terms &terms, const Trip &trip,
                     const Run &run, TermRef read, Assuming &onPath,
                     ArrayRef<Run> earlier);

/// For each optional run, an exit that only trips through its site take, and
/// whose values are the carriers of the next trip. Null for the other runs.
SmallVector<ExitOpInterface> makeSites(LoopOp loop, ArrayRef<Run> runs);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_SITES_H
