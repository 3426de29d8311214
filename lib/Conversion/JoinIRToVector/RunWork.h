//===- RunWork.h - Summing up and copying a run -----------------*- C++ -*-===//
// Once the end of a run is known, the rest of a scan's work has no exit in it,
// and nothing that follows the cursor waits for it.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_RUNWORK_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_RUNWORK_H

#include "WideScan.h"

namespace mlir::joinir {

/// The result of accumulator `index`, for a scan that stopped at `stop`.
Value emitAccumulator(WideScan &wide, unsigned index, Value stop);

/// The stores of a scan that stopped at `stop`. The destination must share no
/// memory with the buffers.
void emitStores(WideScan &wide, Value stop);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_RUNWORK_H
