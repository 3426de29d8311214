//===- Passes.h - The passes on the joinir dialect --------------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_PASSES_H
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::joinir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"

/// Adds the passes with which `--joinir-to-llvm` finds scans, to a pass manager
/// on modules.
void addScanFormationPasses(OpPassManager &pm);

/// What `--joinir-plan-scans` does with these options.
LogicalResult planScansFor(ModuleOp module, StringRef cpu, StringRef triple);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_PASSES_H
