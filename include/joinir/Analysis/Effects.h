//===- Effects.h - What running an op may do --------------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_EFFECTS_H
#define JOINIR_ANALYSIS_EFFECTS_H

#include "mlir/IR/SymbolTable.h"

namespace mlir::joinir {

/// The most that running some code may do. An unknown effect is a `Write`.
enum class Effect : uint8_t { None, Read, Write };

/// Whether `op` only informs a debugger.
bool isDebugMarker(Operation *op);

/// Whether `op` has no regions, and no effect but reading memory.
bool onlyReads(Operation *op);

/// The effects of the ops inside `root`.
class Effects {
public:
  explicit Effects(Operation *root) : root(root) {}

  /// Leaves out the ops inside `op`. An exit is no effect. A call has the
  /// effects of its callee, if that is defined inside the root.
  Effect getOwn(Operation *op, unsigned callDepth = 0);

private:
  Effect getOfCallee(Operation *call, unsigned callDepth);

  Operation *root;
  DenseMap<Operation *, Effect> calleeEffects;
  SymbolTableCollection symbols;
};

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_EFFECTS_H
