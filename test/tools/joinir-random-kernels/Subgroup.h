//===- Subgroup.h - Several lanes in step -----------------------*- C++ -*-===//
#ifndef JOINIR_RANDOM_KERNELS_SUBGROUP_H
#define JOINIR_RANDOM_KERNELS_SUBGROUP_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::joinir::kernels {

/// Runs the kernel of `module` on the lanes of one subgroup, with inputs made
/// from `seed`. Gives, for each lane, its output and the lanes that ran each
/// of its subgroup ops with it. A pure op shows only in the output, since it
/// may be dropped.
FailureOr<std::string> runSubgroup(ModuleOp module, uint64_t seed);

} // namespace mlir::joinir::kernels

#endif // JOINIR_RANDOM_KERNELS_SUBGROUP_H
