//===- Plan.h - The functions that a module will have -----------*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_PLAN_H
#define JOINIR_LIB_IMPORT_HAKO_PLAN_H

#include "Inference.h"
#include "llvm/ADT/BitVector.h"

namespace mlir::hako {

/// One version that is reachable from a root.
struct PlannedFunction {
  Version &version;
  Facts facts;
  std::string name = {};
  SmallVector<PlannedFunction *> callees = {};
  /// Functions that can call each other have the same number.
  unsigned component = 0;
  /// Whether it can reach a recursion, and so is told how deep that is already.
  bool takesDepth = false;
  /// The fields that it, or anything that it calls, may access.
  BitVector fields = BitVector();
};

class Plan {
public:
  /// `uses` counts the functions of each name so far, and keeps names unique.
  Plan(Inference &inference, ArrayRef<Version *> roots,
       llvm::StringMap<unsigned> &uses);

  const PlannedFunction &get(const Version *version) const {
    return *byVersion.at(version);
  }

  /// Roots come first.
  std::deque<PlannedFunction> functions;
  /// The bit for each field's name.
  DenseMap<StringRef, unsigned> fieldNumbers;

private:
  void summarizeCalls();

  DenseMap<const Version *, PlannedFunction *> byVersion;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_PLAN_H
