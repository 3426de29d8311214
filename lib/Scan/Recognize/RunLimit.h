//===- RunLimit.h - How many trips a scan may do ----------------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_RUNLIMIT_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_RUNLIMIT_H

#include "joinir/Dialect/JoinIR/Utils/TermEmitter.h"
#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// Returns how many trips of `run` are within all of its bounds. First it calls
/// `require` on each condition without which there is to be no scan.
Value emitRunLimit(Emitter &emit, const Run &run, Terms &terms,
                   TermEmitter &atStart, function_ref<void(Value)> require);

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_RUNLIMIT_H
