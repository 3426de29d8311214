//===- Facts.h - What the plan needs to know of a run -----------*- C++ -*-===//

#ifndef JOINIR_SCAN_RECOGNIZE_FACTS_H
#define JOINIR_SCAN_RECOGNIZE_FACTS_H

#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"
#include "joinir/Scan/Recognize/Runs.h"

namespace mlir::joinir {

/// The facts of the scan that finds the end of `run`, a run of `loop`.
ScanFacts getFacts(const Run &run, LoopOp loop, Terms &terms);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_FACTS_H
