//===- Annotations.h - What branches keep through joinir --------*- C++ -*-===//
// Raising moves these from branches to discardable attributes of the joinir
// ops, and lowering to branches puts them back.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONVERSION_ANNOTATIONS_H
#define JOINIR_CONVERSION_ANNOTATIONS_H

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"
#include "mlir/IR/Operation.h"

namespace mlir::joinir {

/// On a loop: the `#llvm.loop_annotation` of its back edges.
inline constexpr llvm::StringLiteral loopAnnotationName = "loop_annotation";

/// The annotation of `loop`, or null. Upstream's `scf` loops also have it under
/// the name `llvm.loop_annotation`, which by itself never reaches LLVM.
inline LLVM::LoopAnnotationAttr getLoopAnnotation(Operation *loop) {
  Attribute found = loop->getDiscardableAttr(loopAnnotationName);
  return dyn_cast_if_present<LLVM::LoopAnnotationAttr>(
      found ? found : loop->getDiscardableAttr("llvm.loop_annotation"));
}

/// On an `if`: an `array<i32>` for its two arms. On a `switch`: for the
/// default, then for each value of each case.
inline constexpr llvm::StringLiteral branchWeightsName = "branch_weights";

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_ANNOTATIONS_H
