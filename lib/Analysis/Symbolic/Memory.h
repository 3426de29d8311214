//===- Memory.h - The accesses of one trip ----------------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_MEMORY_H
#define JOINIR_ANALYSIS_SYMBOLIC_MEMORY_H

#include "joinir/Analysis/Accesses.h"
#include "joinir/Analysis/Symbolic/Trip.h"

namespace mlir::joinir {

/// `base + offset` in bytes, for a step through arrays; otherwise null. `get`
/// gives the term of a value.
TermRef getAddress(Terms &terms, Operation *gep,
                   function_ref<TermRef(Value)> get);

/// The ops of `trip`, which was run without cells, that access only cells.
DenseSet<Operation *> findCellAccesses(const Trip &trip);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_MEMORY_H
