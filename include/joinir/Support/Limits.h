//===- Limits.h - How deep input may nest -----------------------*- C++ -*-===//
// MLIR's parser, printer and passes recurse as the IR nests. The tools refuse
// input past a limit, and give every thread a stack that is enough below it.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_SUPPORT_LIMITS_H
#define JOINIR_SUPPORT_LIMITS_H

#include <cstddef>

namespace mlir::joinir {

/// How many regions and brackets may be open at once in MLIR text.
constexpr unsigned maxMlirNesting = 4000;

/// Enlarges the stack of the main thread and of threads yet to start, as far as
/// the system allows. A tool calls this first.
void enlargeStacks();

/// How many bytes of its stack a thread may use for recursion.
size_t getStackBudget();

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_LIMITS_H
