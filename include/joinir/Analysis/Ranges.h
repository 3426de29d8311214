//===- Ranges.h - The values that an integer can have -----------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_RANGES_H
#define JOINIR_ANALYSIS_RANGES_H

#include "mlir/IR/Value.h"
#include "llvm/IR/ConstantRange.h"

namespace mlir::joinir {

/// A range that holds `value` unless it is poison, from the few ops nearest to
/// it. Any op can give a range through `InferIntRangeInterface`.
///
/// If `at` is given, the range need hold only when that op runs. The assertions
/// and tests that control has passed on its way there then narrow it.
llvm::ConstantRange getRange(Value value, unsigned indexWidth,
                             Operation *at = nullptr);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_RANGES_H
