//===- Report.h - What the passes did to each loop --------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_REPORT_H
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_REPORT_H

#include "joinir/Analysis/Missing.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// Reports that `action` ("vectorized", "promoted", "counted") is about to be
/// done to `loop`. For a scan of a byte set, `detail` starts with the set.
void reportDone(LoopOp loop, StringRef action, StringRef detail);

/// Reports that `action` was not done to `loop`, and why.
void reportMissing(LoopOp loop, StringRef action, const Missing &missing);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_REPORT_H
