//===- Explain.h - Explain the two pipelines --------------------*- C++ -*-===//

#ifndef JOINIR_PIPELINES_EXPLAIN_H
#define JOINIR_PIPELINES_EXPLAIN_H

#include "joinir/Explain/Explain.h"
#include "mlir/Pass/Pass.h"

namespace mlir::joinir {

/// Prints the report of `--joinir-explain`. `module` does not change.
LogicalResult explainLoops(ModuleOp module, ExplainFormat format,
                           raw_ostream &os, StringRef cpu = {},
                           StringRef triple = {});

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "joinir/Pipelines/Passes.h.inc"

} // namespace mlir::joinir

#endif // JOINIR_PIPELINES_EXPLAIN_H
