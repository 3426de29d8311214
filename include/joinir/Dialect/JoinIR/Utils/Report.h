//===- Report.h - What the passes did to each loop --------------*- C++ -*-===//
// A report becomes an MLIR remark in the category `joinir`, unless someone is
// recording the loop.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_UTILS_REPORT_H
#define JOINIR_DIALECT_JOINIR_UTILS_REPORT_H

#include "joinir/Analysis/Missing.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// Reports that `action` ("vectorized", "promoted", "counted") is about to be
/// done to `loop`. For a scan of a byte set, `detail` starts with the set.
void reportDone(Operation *loop, StringRef action, StringRef detail);

/// Reports that `action` was not done to `loop`, and why.
void reportMissing(Operation *loop, StringRef action, const Missing &missing);

/// As `reportDone`, for something that only an explanation needs.
void recordDetail(Operation *loop, StringRef key, StringRef detail);

/// The reports on one loop, and on the copies that inlining makes of it.
struct LoopRecord {
  SmallVector<std::pair<StringRef, std::string>, 0> done;
  SmallVector<std::pair<StringRef, Missing>, 0> missing;

  /// Sends the reports on `loop` here, by way of its location. The record must
  /// outlive the loop, and no two threads may report on its copies at once.
  void attach(LoopOp loop);

  /// The detail of the first report that `action` was done, or null.
  const std::string *findDone(StringRef action) const;
};

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_UTILS_REPORT_H
