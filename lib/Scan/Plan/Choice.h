//===- Choice.h - The plan of one scan, while it is being made --*- C++ -*-===//

#ifndef JOINIR_SCAN_PLAN_CHOICE_H
#define JOINIR_SCAN_PLAN_CHOICE_H

#include "Costs.h"

namespace mlir::joinir {

struct Choice {
  /// How many elements to take one by one before any vector code, in a scan
  /// that walks the bits of a mask or in one that does not.
  unsigned countScalarSteps(bool walks) const;

  /// Writes the plan on the scan.
  void attach() const;

  mutable ScanOp scan;
  ScanFacts facts;
  // These are the parameters of `PlanAttr`.
  unsigned lanes = 1, steps = 0, lead = 0, group = 1, length = 0;
  std::optional<unsigned> block = {}, walk = {};
  bool jump = false, ahead = false;
};

/// Whether some loop would carry a mask for the scan of `choice`.
bool canCarryMask(const Choice &choice);

/// Chooses which loops carry masks for which of these vector scans, and marks
/// the loops.
void planMasks(MutableArrayRef<Choice> choices, const VectorTarget &target);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_PLAN_CHOICE_H
