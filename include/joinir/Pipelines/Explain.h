//===- Explain.h - Explain every loop of a module ---------------*- C++ -*-===//

#ifndef JOINIR_PIPELINES_EXPLAIN_H
#define JOINIR_PIPELINES_EXPLAIN_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::joinir {

enum class ExplainFormat : uint8_t { Text, JSON };

/// Prints the report of `--joinir-explain`. `module` does not change.
LogicalResult explainLoops(ModuleOp module, ExplainFormat format,
                           raw_ostream &os);

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "joinir/Pipelines/Passes.h.inc"

} // namespace mlir::joinir

#endif // JOINIR_PIPELINES_EXPLAIN_H
