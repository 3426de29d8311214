//===- BufferFlow.h - How buffers pass through joinir ops -------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_IR_BUFFERFLOW_H
#define JOINIR_LIB_DIALECT_JOINIR_IR_BUFFERFLOW_H

#include "mlir/IR/MLIRContext.h"

namespace mlir::joinir {

/// Gives `BufferViewFlowOpInterface` to the ops that can pass a buffer on.
void attachBufferFlow(MLIRContext &context);

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_IR_BUFFERFLOW_H
