//===- ThreadsInterface.h - Ops that ignore other threads -------*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_IR_THREADSINTERFACE_H
#define JOINIR_DIALECT_JOINIR_IR_THREADSINTERFACE_H

#include "mlir/IR/DialectInterface.h"

namespace mlir::joinir {

/// MLIR cannot say that an op depends on which threads reach it together, as a
/// subgroup reduction does. So JoinIR neither moves nor copies the ops of a
/// dialect that it does not know, unless that dialect has this interface
/// or an op with `ElementReadOpInterface`.
class DialectThreadsInterface
    : public DialectInterface::Base<DialectThreadsInterface> {
public:
  explicit DialectThreadsInterface(Dialect *dialect) : Base(dialect) {}

  /// Whether `op` itself, apart from the ops in its regions, has that
  /// dependence.
  virtual bool dependsOnThreads(Operation *op) const { return false; }
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_THREADSINTERFACE_H
