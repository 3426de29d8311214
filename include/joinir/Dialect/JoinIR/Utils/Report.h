//===- Report.h - What the passes did to each loop --------------*- C++ -*-===//
// A report becomes an MLIR remark in the category `joinir`. On a loop that is
// watched it is a diagnostic instead: a context has one receiver for remarks,
// which is the user's, but anyone may add a handler for diagnostics.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_REPORT_H
#define JOINIR_DIALECT_JOINIR_UTILS_REPORT_H

#include "joinir/Analysis/Missing.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// Reports that `action` ("vectorized", "promoted", "counted") is about to be
/// done to `loop`, or to an op with its location. `details` are the carriers'
/// names, or one sentence.
void reportDone(Operation *loop, StringRef action, ArrayRef<StringRef> details);
inline void reportDone(Operation *loop, StringRef action, StringRef detail) {
  reportDone(loop, action, ArrayRef(detail));
}

/// Reports that `action` was not done to `loop`, and why.
void reportMissing(Operation *loop, StringRef action, const Missing &missing);

/// As `reportDone`, for something that only an explanation needs.
void recordDetails(Operation *loop, StringRef key, ArrayRef<StringRef> details);

/// The first reports on one loop, and on the copies that inlining makes of it.
struct LoopRecord {
  llvm::SmallDenseMap<StringRef, SmallVector<StringRef, 1>> done;
  llvm::SmallDenseMap<StringRef, Missing> missing;

  /// Why `action`, which was tried on every loop, was not done to the one at
  /// `loc`.
  Missing getMissing(StringRef action, Location loc) const;
};

/// While it lives, takes the reports on the loops that it watches.
class LoopRecorder {
public:
  explicit LoopRecorder(MLIRContext *context);

  /// Marks the location of `loop`, which its copies and its scans inherit.
  /// `record` must outlive the passes.
  void watch(LoopOp loop, LoopRecord &record);

private:
  DenseMap<Attribute, LoopRecord *> records;
  ScopedDiagnosticHandler handler;
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_REPORT_H
