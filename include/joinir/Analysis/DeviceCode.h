//===- DeviceCode.h - Whether code is meant for a GPU -----------*- C++ -*-===//
// Upstream's conversions for devices take fewer ops and types than those for
// CPUs, so the lowerings keep to less there.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_ANALYSIS_DEVICECODE_H
#define JOINIR_ANALYSIS_DEVICECODE_H

#include "mlir/IR/Operation.h"

namespace mlir::joinir {

/// Whether an op around `op` names a SPIR-V target.
inline bool hasSPIRVTarget(Operation *op) {
  while ((op = op->getParentOp()))
    if (op->getDiscardableAttr("spirv.target_env") ||
        op->getDiscardableAttr("spirv.entry_point_abi"))
      return true;
  return false;
}

/// Whether `op` is inside a `gpu` op, or has a SPIR-V target.
inline bool isDeviceCode(Operation *op) {
  for (Operation *outer = op; (outer = outer->getParentOp());)
    if (outer->getName().getDialectNamespace() == "gpu")
      return true;
  return hasSPIRVTarget(op);
}

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_DEVICECODE_H
