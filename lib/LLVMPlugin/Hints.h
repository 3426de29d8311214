//===- Hints.h - The hints that a nest's copy lacks -------------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_HINTS_H
#define JOINIR_LIB_LLVMPLUGIN_HINTS_H

#include "Nest.h"

namespace llvm::nests {

/// The copy of `nest` has none of its hints. This removes from the function
/// whatever would be wrong without them.
void dropHints(const Nest &nest);

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_HINTS_H
