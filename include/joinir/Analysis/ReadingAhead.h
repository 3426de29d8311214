//===- ReadingAhead.h - What vector code may read ---------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_READINGAHEAD_H
#define JOINIR_ANALYSIS_READINGAHEAD_H

#include "joinir/Analysis/Missing.h"
#include "mlir/IR/Operation.h"

#include <optional>

namespace mlir::joinir {

/// Whether `type` is an integer or float that vector registers hold.
bool isScanElement(Type type);

/// Whether vector code may read `buffer`, a memref or a raw pointer, at `user`;
/// gives the reason if not.
std::optional<Missing> checkReadingAhead(Type buffer, Operation *user);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_READINGAHEAD_H
