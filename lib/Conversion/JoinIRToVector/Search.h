//===- Search.h - Finding where a scan stops --------------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_SEARCH_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_SEARCH_H

#include "CarriedMasks.h"

namespace mlir::joinir {

/// Creates the code that finds the position at which `wide` stops. It neither
/// accumulates nor stores.
Value emitSearch(WideScan &wide, const MaskUse &mask);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_SEARCH_H
