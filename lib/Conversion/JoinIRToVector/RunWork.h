//===- RunWork.h - Summing up and copying a run -----------------*- C++ -*-===//
// Once the end of a run is known, the rest of a scan's work has no exit in it,
// and nothing that follows the cursor waits for it.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_RUNWORK_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_RUNWORK_H

#include "WideScan.h"

namespace mlir::joinir {

/// What accumulator `index` becomes from `seed` over the run from `from` to
/// `stop`.
Value emitAccumulator(WideScan &wide, unsigned index, Value seed, Value from,
                      Value stop);

/// The stores of such a run. Each may overwrite an element that comes before
/// its own, or that one itself.
void emitStores(WideScan &wide, Value from, Value stop);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_RUNWORK_H
