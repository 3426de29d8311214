//===- ReadingAhead.h - What vector code may read ---------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_READINGAHEAD_H
#define JOINIR_ANALYSIS_READINGAHEAD_H

#include "joinir/Analysis/Missing.h"
#include "mlir/IR/Operation.h"

#include <optional>

namespace mlir::joinir {

/// Whether `type` is an integer or float that vector registers hold.
bool isScanElement(Type type);

/// The bytes that a number or a pointer takes in memory where an `index` has 64
/// bits; 0 for any other type.
unsigned getStorageBytes(Type type);

/// Whether the function around `op`, or `op` as a loop, asks for scalar code;
/// gives the reason if so.
std::optional<Missing> checkRequests(Operation *op);

/// The value of the LLVM attribute `name` of `function`, if it has one that
/// MLIR passes through. It is empty for a flag.
std::optional<StringRef> getPassthrough(Operation *function, StringRef name);

/// Whether vector code may read `buffer`, a memref or a raw pointer, at `user`;
/// gives the reason if not.
std::optional<Missing> checkReadingAhead(Type buffer, Operation *user);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_READINGAHEAD_H
