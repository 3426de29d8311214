//===- Lookups.h - Helpers and searches that one byte decides ---*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_LOOKUPS_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_LOOKUPS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::joinir {

/// Replaces each call, join and inner loop of the body of `loop` whose results
/// depend on one byte alone with a set or with arithmetic. Calls are followed
/// into functions inside `scope`. Returns whether it replaced any.
bool replaceLookups(LoopOp loop, SymbolTableCollection &symbols,
                    Operation *scope);

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_LOOKUPS_H
