//===- EmitScan.h - One scan over the streams of a run ----------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_EMITSCAN_H
#define JOINIR_SCAN_RECOGNIZE_EMITSCAN_H

#include "joinir/Dialect/JoinIR/Utils/TermEmitter.h"
#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// What a scan does with the elements from `from` to `to`.
struct ScanWork {
  /// `seed * factor + term`, for each element.
  struct Sum {
    Value seed;
    int64_t factor;
    TermRef term;
  };

  Value from, to;
  bool backward;
  TermRef test;
  SmallVector<Sum, 1> sums = {};
  const Run::Store *store = nullptr;
  /// Whether the sums use carriers that hold a function of the element before,
  /// which must then be part of the run.
  bool looksBack = false;
};

/// Creates the scan. `atStart` gives terms as `run` starts.
ScanOp emitScan(Emitter &emit, const Run &run, Terms &terms,
                TermEmitter &atStart, const ScanWork &work);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_EMITSCAN_H
