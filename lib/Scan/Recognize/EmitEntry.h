//===- EmitEntry.h - The checks before a run, as ops ------------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_EMITENTRY_H
#define JOINIR_SCAN_RECOGNIZE_EMITENTRY_H

#include "joinir/Dialect/JoinIR/Utils/TermEmitter.h"
#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// Creates the entry of `run`, and binds the cells that it loads in `atStart`.
/// `require` must skip the run unless its argument holds. Returns the most
/// trips that the scan may do, as an `index`.
Value emitEntry(Emitter &emit, const Run &run, Terms &terms,
                TermEmitter &atStart, function_ref<void(Value)> require);

/// Binds each lookup of `run` in `values`, which knows the elements.
void bindLookups(Emitter &emit, const Run &run, TermEmitter &values);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_EMITENTRY_H
