//===- Contest.cpp - Timing builds of one program side by side ------------===//

#include "Contest.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <cmath>
#include <dlfcn.h>
#include <map>
#include <numeric>

using namespace scanners;

void *Build::lookup(const std::string &name) const {
  return dlsym(library, name.c_str());
}

std::vector<Build> scanners::buildAll(const std::string &source,
                                      bool peersOnly) {
  llvm::SmallString<128> folder;
  if (std::error_code error =
          llvm::sys::fs::createUniqueDirectory("joinir-bench", folder))
    llvm::reportFatalUsageError(llvm::errorCodeToError(error));
  llvm::scope_exit cleanUp(
      [&] { (void)llvm::sys::fs::remove_directories(folder); });

  std::vector<llvm::StringRef> ways = {"clang", "gcc", "conda-gcc"};
  if (!peersOnly)
    ways.insert(ways.end(), {"memref", "plugin"});
  std::vector<llvm::StringRef> command = {
      JOINIR_SOURCE_DIR "/benchmarks/Scanners/build.sh", source, folder};
  llvm::append_range(command, ways);
  if (llvm::sys::ExecuteAndWait(command[0], command) != 0)
    llvm::reportFatalUsageError("cannot build " + llvm::Twine(source));

  std::vector<Build> builds;
  for (llvm::StringRef way : ways) {
    std::string path = (folder + "/" + way + ".so").str();
    if (!llvm::sys::fs::exists(path))
      continue;
    builds.push_back({way.str(), dlopen(path.c_str(), RTLD_NOW)});
    if (!builds.back().library)
      llvm::reportFatalUsageError(dlerror());
  }
  return builds;
}

/// By group and entrant.
static std::map<std::pair<std::string, std::string>, std::vector<double>>
    speedUps;
static bool allAgreed = true;

static void runContest(benchmark::State &state, const std::string &group,
                       const std::vector<Entrant> &entrants) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> best(entrants.size(), INFINITY);
  uint64_t expected = entrants.front().run();
  for ([[maybe_unused]] auto round : state) {
    for (auto [entrant, seconds] : llvm::zip(entrants, best)) {
      Clock::time_point start = Clock::now();
      uint64_t checksum = entrant.run();
      seconds = std::min(
          seconds, std::chrono::duration<double>(Clock::now() - start).count());
      if (checksum != expected) {
        allAgreed = false;
        return state.SkipWithError((entrant.name + " disagrees").c_str());
      }
    }
  }

  double peer = INFINITY;
  for (auto [entrant, seconds] : llvm::zip(entrants, best)) {
    if (!entrant.isOurs && seconds < peer) {
      peer = seconds;
      state.SetLabel("over " + entrant.name);
    }
  }
  state.counters["peer_us"] = peer * 1e6;
  auto report = [&](const std::string &name, double ratio) {
    state.counters[name] = ratio;
    speedUps[{group, name}].push_back(ratio);
  };
  for (auto [entrant, seconds] : llvm::zip(entrants, best)) {
    if (entrant.isOurs)
      report(entrant.name, peer / seconds);
    // What a user of clang gains by adding JoinIR to the build.
    if (entrant.name == "plugin" && entrants[0].name == "clang")
      report("plugin:clang", best[0] / seconds);
  }
}

void scanners::addContest(const std::string &group, const std::string &name,
                          unsigned rounds,
                          std::function<std::vector<Entrant>()> enter) {
  benchmark::RegisterBenchmark(
      (group + "/" + name).c_str(),
      [=](benchmark::State &state) { runContest(state, group, enter()); })
      ->Iterations(rounds)
      ->Unit(benchmark::kMillisecond);
}

bool scanners::printSummary() {
  for (const auto &[key, ratios] : speedUps) {
    double logs =
        std::transform_reduce(ratios.begin(), ratios.end(), 0.0, std::plus(),
                              [](double x) { return std::log(x); });
    llvm::outs() << llvm::formatv(
        "{0,-14} {1,-14} geometric mean {2:f2}x, lowest {3:f2}x, of {4}\n",
        key.first, key.second, std::exp(logs / double(ratios.size())),
        *llvm::min_element(ratios), ratios.size());
  }
  return allAgreed;
}
