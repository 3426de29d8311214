//===- RunSummary.h - The common path, as a scan sees it --------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_RUNSUMMARY_H
#define JOINIR_ANALYSIS_RUNSUMMARY_H

#include "CommonPath.h"

namespace mlir::joinir {

/// 1 or -1 if `place`, the operands of a `Read`, is the next or the previous
/// `element` of one buffer in each trip; otherwise 0.
int getStreamDirection(Steps &steps, ArrayRef<TermRef> place, Type element);

/// The streams, test, updates and store of `path`, given what `assuming`
/// assumes. The test is false if a scan can do none of its trips.
Run summarizeRun(Terms &terms, const Trip &trip, const CommonPath &path,
                 Steps &steps, Assuming &assuming);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_RUNSUMMARY_H
