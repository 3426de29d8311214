//===- Measure.h - The cost of a pipeline -----------------------*- C++ -*-===//

#ifndef JOINIR_BENCHMARKS_LOWERING_MEASURE_H
#define JOINIR_BENCHMARKS_LOWERING_MEASURE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace lowering {

/// A pipeline, and the program that it gets.
struct Job {
  std::string (*makeText)(unsigned size);
  unsigned size;
  std::string pipeline;
  /// Runs first, and is not measured.
  std::string preparation = {};
};

struct Cost {
  /// CPU time of the passes, on one thread, without parsing or verifying.
  double seconds;
  /// The most memory in use, the program included, above that of a process
  /// which has run the pipeline on a tiny one.
  double megabytes;
};

/// Parses the job's program and prepares it. Any failure ends the process.
mlir::OwningOpRef<mlir::ModuleOp> prepare(const Job &job);

/// Returns the CPU time in seconds.
double runPipeline(mlir::ModuleOp module, llvm::StringRef pipeline);

/// Runs `job` in a process of its own. Gives nothing if that fails.
std::optional<Cost> measure(const Job &job);

} // namespace lowering

#endif // JOINIR_BENCHMARKS_LOWERING_MEASURE_H
