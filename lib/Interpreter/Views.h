//===- Views.h - What memrefs and tensors share -----------------*- C++ -*-===//
#ifndef JOINIR_LIB_INTERPRETER_VIEWS_H
#define JOINIR_LIB_INTERPRETER_VIEWS_H

#include "joinir/Interpreter/Interpreter.h"
#include "mlir/Interfaces/ViewLikeInterface.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::joinir {

using Indices = SmallVector<int64_t, 4>;

Indices getIndices(ValueRange values, const Frame &frame);

/// `statics`, with each dynamic entry replaced by the next of `dynamics`.
Indices resolve(ArrayRef<int64_t> statics, ValueRange dynamics,
                const Frame &frame);

// Each of the following reports a fault as an error at `op`.

/// New memory, full of poison.
FailureOr<MemRef> allocate(Operation *op, Buffer::Kind kind, Type element,
                           ArrayRef<int64_t> sizes);

/// Writes `elements` to new `memory`.
LogicalResult initialize(Operation *op, const MemRef &memory,
                         ElementsAttr elements);

/// Copies the elements at the indices of `sizes`.
LogicalResult copy(Operation *op, Type element, const MemRef &source,
                   const MemRef &target, ArrayRef<int64_t> sizes);

/// The part of `source` that `op` names, without the `dropped` dimensions.
FailureOr<MemRef> slice(OffsetSizeAndStrideOpInterface op, const MemRef &source,
                        const llvm::SmallBitVector &dropped,
                        const Frame &frame);

/// Makes `memRef` the first result of `op`, if it is what the type promises.
Outcome setView(Operation *op, FailureOr<MemRef> memRef, Frame &frame);

/// Makes the element of `source` at `indices` the result of `op`.
Outcome loadElement(Operation *op, Value source, ValueRange indices,
                    Frame &frame);

/// The handler of an op that gives the size of a dimension.
Outcome runDim(Operation *op, Frame &frame);

} // namespace mlir::joinir

#endif // JOINIR_LIB_INTERPRETER_VIEWS_H
