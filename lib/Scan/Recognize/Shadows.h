//===- Shadows.h - Carriers that only follow another ------------*- C++ -*-===//
// LLVM often carries one cursor twice: as `i` and `i + 1` after rotating a
// loop, or at two widths. Then the one that the loop reads at may not look like
// a step.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_ANALYSIS_SHADOWS_H
#define JOINIR_LIB_ANALYSIS_SHADOWS_H

#include "joinir/Analysis/Symbolic/Trip.h"

namespace mlir::joinir {

/// Maps a carrier to what it is, in terms of another, once a trip has repeated.
/// The first trip has to check.
using Shadows = llvm::MapVector<TermRef, TermRef>;

Shadows findShadows(Terms &terms, const Trip &trip);

} // namespace mlir::joinir

#endif // JOINIR_LIB_ANALYSIS_SHADOWS_H
