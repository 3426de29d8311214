//===- Plan.h - The functions that a module will have -----------*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_PLAN_H
#define JOINIR_LIB_IMPORT_HAKO_PLAN_H

#include "Inference.h"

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
};

/// How the instances of a box hold its fields.
struct Layout {
  /// A scan cannot step or append to a tagged value. So an integer or a string
  /// that may also be null, as any field of a static box may, is held in its
  /// own form, and a *flag* after the box's fields says that it is not null.
  struct Field {
    Kinds held;
    std::optional<unsigned> flag;
  };
  SmallVector<Field> fields;
  /// With the flags.
  unsigned size;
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
  /// By the box's number.
  std::vector<Layout> layouts;

private:
  void summarizeCalls();

  DenseMap<const Version *, PlannedFunction *> byVersion;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_PLAN_H
