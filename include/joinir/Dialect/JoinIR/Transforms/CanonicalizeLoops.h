//===- CanonicalizeLoops.h - The normal form of loops -----------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_CANONICALIZELOOPS_H
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_CANONICALIZELOOPS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// Brings the loops inside `root`, which has no variables, to their normal
/// form. Returns how many nests of control flow changed.
unsigned canonicalizeLoops(Operation *root);

/// Undoes promotion for the loops inside `root`: a test whose outcome is
/// carried moves back to the top of its loop. Returns whether there was one.
bool demoteCarriers(Operation *root);

/// Undoes LLVM's rotation for the loops inside `root`: a load that ends one
/// trip moves, with its tests, to the start of the next. Returns whether one
/// did.
bool unrotateLoads(Operation *root);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_CANONICALIZELOOPS_H
