//===- Tables.h - Looking a vector of bytes up in a table -------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_TABLES_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_TABLES_H

#include "VectorEmitter.h"

namespace mlir::joinir {

/// Whether vector code may read the part of the table of `lookup` that
/// `emitLookup` does. `first` is the byte that the scan looks up first.
Value emitTableIsReadable(VectorEmitter &emit, LookupOp lookup, Value first);

/// What `lookup` gives for each lane of `bytes`.
Value emitLookup(VectorEmitter &emit, LookupOp lookup, Value bytes);

/// Likewise for a constant table.
Value emitMap(VectorEmitter &emit, MapByteOp map, Value bytes);

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_TABLES_H
