//===- Switches.h - Switches in scf -----------------------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_SWITCHES_H
#define JOINIR_CONVERSION_JOINIRTOSCF_SWITCHES_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// Creates, before `end`, an `scf.index_switch` without results or blocks that
/// selects the same arm as `op`.
Operation *createIndexSwitch(SwitchOp op, Operation *end);

/// Replaces `op` with `joinir.if` ops, for targets that have no switch.
void replaceWithIfs(SwitchOp op);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOSCF_SWITCHES_H
