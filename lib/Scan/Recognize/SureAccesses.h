//===- SureAccesses.h - Accesses that no store can divert -------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_SUREACCESSES_H
#define JOINIR_SCAN_RECOGNIZE_SUREACCESSES_H

#include "CommonPath.h"

namespace mlir::joinir {

/// For each access of `trip`, a condition under which the loop really makes it,
/// whatever the stores that are not on `path` overlap.
SmallVector<TermRef> findSureAccesses(Terms &terms, const Trip &trip,
                                      const CommonPath &path);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_SUREACCESSES_H
