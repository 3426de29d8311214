//===- Search.h - Finding where a scan stops --------------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_SEARCH_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_SEARCH_H

#include "CarriedMasks.h"
#include "WideScan.h"

namespace mlir::joinir {

/// Where the scan stops, given that it gets to `start`, which is short of `to`.
Value emitSearch(WideScan &wide, const MaskUse &mask, Value start);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_SEARCH_H
