//===- Branches.h - One view of cf and llvm terminators ---------*- C++ -*-===//

#ifndef JOINIR_LIB_CONVERSION_CFGTOJOINIR_BRANCHES_H
#define JOINIR_LIB_CONVERSION_CFGTOJOINIR_BRANCHES_H

#include "mlir/IR/Operation.h"

#include <optional>

namespace mlir::joinir::raising {

struct Arm {
  Block *target;
  /// Refers to the terminator's operands, and so follows their replacement.
  ValueRange values;
  /// In a switch, the values that lead here.
  SmallVector<int64_t> cases = {};
};

/// Where a terminator goes. No two arms have the same target and values.
struct Branch {
  /// If there are several arms, its first operand selects one.
  Operation *op = nullptr;
  bool isSwitch = false;
  /// The `true` or default arm comes first. None for a terminator that leaves
  /// the region or is unreachable.
  SmallVector<Arm, 2> arms;
  /// For the two arms, or for the default and then each value of each case.
  DenseI32ArrayAttr weights;
};

Branch decodeBranch(Operation *terminator);

bool isUnreachable(Operation *terminator);

/// Control flow that joinir cannot express.
struct Obstacle {
  Operation *op;
  StringRef reason;

  std::string describe() const {
    return ("'" + op->getName().getStringRef() + "' " + reason).str();
  }
};

std::optional<Obstacle> findObstacle(Region &region);

/// Replaces each switch that has a case beyond 64 bits with comparisons.
void expandWideSwitches(Region &region);

} // namespace mlir::joinir::raising

#endif // JOINIR_LIB_CONVERSION_CFGTOJOINIR_BRANCHES_H
