//===- Steps.h - The steps of --joinir-finalize-llvm, in order --*- C++ -*-===//

#ifndef JOINIR_LIB_CONVERSION_UPSTREAMTOLLVM_STEPS_H
#define JOINIR_LIB_CONVERSION_UPSTREAMTOLLVM_STEPS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::joinir::finalizing {

/// Has each `scf` loop and `memref.alloca_scope` free its stack memory by
/// itself, so that it may become branches. Removes the `memref.alloca_scope`s.
void lowerAllocationScopes(ModuleOp module);

/// Has each loop of branches free, at the start of an iteration, the stack
/// memory of the one before, if nothing can still refer to that.
void reuseStackInLoops(ModuleOp module);

/// Marks the code in which LLVM 22's optimiser would hang or miscompile.
/// `module` is in the `llvm` dialect.
void avoidOptimizerFaults(ModuleOp module);

} // namespace mlir::joinir::finalizing

#endif // JOINIR_LIB_CONVERSION_UPSTREAMTOLLVM_STEPS_H
