//===- Explain.h - Explain every loop of a module ---------------*- C++ -*-===//

#ifndef JOINIR_EXPLAIN_EXPLAIN_H
#define JOINIR_EXPLAIN_EXPLAIN_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::joinir {

enum class ExplainFormat : uint8_t { Text, JSON };

/// Describes each loop of `module`, and what `pipelines` do to it. Each of them
/// runs on a copy, so `module` does not change.
LogicalResult explainPipelines(ModuleOp module,
                               ArrayRef<PassManager *> pipelines,
                               ExplainFormat format, raw_ostream &os);

} // namespace mlir::joinir

#endif // JOINIR_EXPLAIN_EXPLAIN_H
