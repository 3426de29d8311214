//===- Contest.h - Timing builds of one program side by side ----*- C++ -*-===//

#ifndef JOINIR_BENCHMARKS_SCANNERS_CONTEST_H
#define JOINIR_BENCHMARKS_SCANNERS_CONTEST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <functional>
#include <string>
#include <vector>

namespace scanners {

/// One way of compiling a C file, loaded into this process.
struct Build {
  /// As `build.sh` names it.
  std::string way;
  void *library;

  bool isOurs() const { return way == "memref" || way == "plugin"; }
  /// Null if the file has no such function.
  void *lookup(const std::string &name) const;
};

/// Builds `source` with each compiler that is present, and unless `peersOnly`
/// through JoinIR too.
std::vector<Build> buildAll(const std::string &source, bool peersOnly = false);

/// The arguments that a `memref<?xT>` becomes.
#define MEMREF_TYPES const void *, const void *, size_t, size_t, size_t
#define MEMREF(data, size) data, data, 0, size, 1

struct Entrant {
  std::string name;
  bool isOurs;
  /// Runs the program once, and returns its checksum.
  std::function<uint64_t()> run;
};

/// Registers a benchmark that runs the entrants in turn, checks that they
/// agree, and reports each of ours as a speed-up over the fastest other one.
/// `enter` is called only if the benchmark is run.
void addContest(const std::string &group, const std::string &name,
                unsigned rounds, std::function<std::vector<Entrant>()> enter);

/// Prints each group's geometric means. Returns whether all checksums agreed.
bool printSummary();

/// Each takes the folder of input files, beside which `plain` holds C sources.
void addPrograms(const std::string &data);
void addKernels(const std::string &data);

} // namespace scanners

#endif // JOINIR_BENCHMARKS_SCANNERS_CONTEST_H
