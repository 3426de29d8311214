//===- EarlierStops.h - Which scan's stop a position comes from -----------===//

#ifndef JOINIR_LIB_CONVERSION_JOINIRTOVECTOR_EARLIERSTOPS_H
#define JOINIR_LIB_CONVERSION_JOINIRTOVECTOR_EARLIERSTOPS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// Calls `found` for scans whose stop, plus a constant, `value` may be. This is
/// a guess, which generated code checks before it relies on it.
void findEarlierStops(Value value, function_ref<void(ScanOp, int64_t)> found);

} // namespace mlir::joinir

#endif // JOINIR_LIB_CONVERSION_JOINIRTOVECTOR_EARLIERSTOPS_H
