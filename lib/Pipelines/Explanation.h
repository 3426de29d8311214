//===- Explanation.h - What is said of one loop -----------------*- C++ -*-===//

#ifndef JOINIR_LIB_PIPELINES_EXPLANATION_H
#define JOINIR_LIB_PIPELINES_EXPLANATION_H

#include "joinir/Analysis/LoopShape.h"
#include "joinir/Dialect/JoinIR/Transforms/Report.h"

namespace mlir::joinir {

/// A source loop: what it is, and what the pipelines reported on it.
struct Explanation {
  const LoopShape *shape;
  LoopRecord record;
};

void printText(ArrayRef<const Explanation *> loops, raw_ostream &os);
void printJSON(ArrayRef<const Explanation *> loops, raw_ostream &os);

/// Where `loc` is in a source file; for inlined code, in the callee. Null if
/// that is unknown.
FileLineColLoc findPosition(Location loc);

/// Gives unnamed values in `root` the names that its source text has for them.
void nameValuesFromSource(Operation *root);

} // namespace mlir::joinir

#endif // JOINIR_LIB_PIPELINES_EXPLANATION_H
