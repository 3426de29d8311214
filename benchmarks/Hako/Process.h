//===- Process.h - Measure a command ----------------------------*- C++ -*-===//

#ifndef JOINIR_BENCHMARKS_HAKO_PROCESS_H
#define JOINIR_BENCHMARKS_HAKO_PROCESS_H

#include <benchmark/benchmark.h>

#include <optional>
#include <string>
#include <vector>

namespace hako {

using Command = std::vector<std::string>;

struct Cost {
  /// User and system time, of all threads.
  double seconds;
  /// The most that was resident.
  double megabytes;
  std::string output;
};

/// Gives nothing unless the command exits with 0.
std::optional<Cost> measure(const Command &command);

/// Runs the commands in turn in each iteration, and gives the least that each
/// cost. Gives none, after skipping the benchmark, if one fails.
std::vector<Cost> race(benchmark::State &state,
                       const std::vector<Command> &commands);

} // namespace hako

#endif // JOINIR_BENCHMARKS_HAKO_PROCESS_H
