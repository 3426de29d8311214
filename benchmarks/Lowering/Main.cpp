//===- Main.cpp - The lowerings beside upstream's, and their growth -------===//

#include "Inputs.h"
#include "Measure.h"
#include "joinir-fuzz/Program.h"
#include "joinir/Support/Limits.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <benchmark/benchmark.h>

using namespace mlir;
using namespace lowering;

static constexpr const char *toCF = "convert-joinir-to-cf";

/// Runs the two jobs in turn, and gives the least that each cost.
static std::optional<std::array<Cost, 2>> race(benchmark::State &state,
                                               const std::array<Job, 2> &jobs) {
  std::array<Cost, 2> least = {{{INFINITY, INFINITY}, {INFINITY, INFINITY}}};
  while (state.KeepRunning()) {
    for (auto [job, best] : llvm::zip(jobs, least)) {
      std::optional<Cost> cost = measure(job);
      if (!cost) {
        state.SkipWithError("the pipeline failed");
        return std::nullopt;
      }
      best = {std::min(best.seconds, cost->seconds),
              std::min(best.megabytes, cost->megabytes)};
      if (&job == &jobs[0])
        state.SetIterationTime(cost->seconds);
    }
  }
  return least;
}

template <typename Body>
static void add(const std::string &name, int runs, Body body) {
  benchmark::RegisterBenchmark(name.c_str(), body)
      ->Iterations(runs)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

static void addSpeed(const std::string &name, const Job &ours,
                     const char *upstream) {
  Job theirs{ours.makeText, ours.size, upstream, toCF};
  add("speed/" + name, 3, [=](benchmark::State &state) {
    if (auto costs = race(state, {ours, theirs})) {
      auto [our, their] = *costs;
      state.counters["ms"] = our.seconds * 1000;
      state.counters["upstream_ms"] = their.seconds * 1000;
      state.counters["speedup"] = their.seconds / our.seconds;
    }
  });
}

static void addGrowth(const std::string &name, const Job &small) {
  Job large = small;
  large.size *= 10;
  add("growth/" + name, 3, [=](benchmark::State &state) {
    if (auto costs = race(state, {large, small})) {
      auto [more, less] = *costs;
      state.counters["ms"] = more.seconds * 1000;
      state.counters["MB"] = more.megabytes;
      state.counters["time_growth"] = more.seconds / less.seconds;
      state.counters["memory_growth"] = more.megabytes / less.megabytes;
    }
  });
}

/// The ops in functions after `lowering` and a clean-up.
static double countOps(Job job, const std::string &lowering,
                       bool withTerminators) {
  job.preparation = lowering + ",canonicalize,cse";
  unsigned count = 0;
  prepare(job)->walk([&](Operation *op) {
    bool isReturn = op->hasTrait<OpTrait::ReturnLike>() &&
                    isa<FunctionOpInterface>(op->getParentOp());
    count += op->getParentOfType<FunctionOpInterface>() && !isReturn &&
             (withTerminators || !op->hasTrait<OpTrait::IsTerminator>());
  });
  return count;
}

static void addBookkeeping(const std::string &name, const Job &job) {
  add("bookkeeping/" + name, 1, [=](benchmark::State &state) {
    std::string graph = std::string("joinir-infer-carriers,") + toCF;
    while (state.KeepRunning()) {
      double plain = countOps(job, graph, /*withTerminators=*/false);
      double ours = countOps(job, "joinir-to-scf", true) - plain;
      double theirs = countOps(job, graph + ",lift-cf-to-scf", true) - plain;
      state.counters["plain_ops"] = plain;
      state.counters["extra_ops"] = ours;
      state.counters["upstream_extra_ops"] = theirs;
      state.counters["ratio"] = ours / theirs;
    }
  });
}

template <joinir::fuzz::ProgramKind kind>
static std::string makeRandom(unsigned count) {
  std::string text(joinir::fuzz::declarations);
  for (unsigned seed = 1; seed <= count; ++seed)
    text += joinir::fuzz::generateProgram(seed, kind).text;
  return text;
}

int main(int argc, char **argv) {
  joinir::enlargeStacks();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 2;

  using Kind = joinir::fuzz::ProgramKind;
  addBookkeeping("ordinary", {makeFunctions, 5, ""});
  addBookkeeping("random-control", {makeRandom<Kind::Control>, 300, ""});
  addBookkeeping("random-scanners", {makeRandom<Kind::Scanner>, 300, ""});

  const char *toSCF = "joinir-to-scf", *lift = "lift-cf-to-scf";
  const char *raise = "joinir-raise,joinir-to-scf";
  addSpeed("600-exits", {makeExits, 600, toSCF}, lift);
  addSpeed("600-exits-raised", {makeExits, 600, raise, toCF}, lift);
  addSpeed("200-deep", {makeNest, 200, toSCF}, lift);
  addSpeed("200-deep-returns", {makeNestWithReturns, 200, toSCF}, lift);
  addSpeed("5000-functions", {makeFunctions, 5000, toSCF},
           "mem2reg,lift-cf-to-scf,canonicalize");

  const std::pair<std::string, Job> pipelines[] = {
      // Linear by construction: it shows what the caches alone cost.
      {"upstream-cse", {nullptr, 0, "cse", "joinir-infer-carriers"}},
      {"to-scf", {nullptr, 0, toSCF}},
      {"to-llvm", {nullptr, 0, "joinir-to-llvm"}},
      {"raise-to-scf", {nullptr, 0, raise, toCF}},
      {"canonicalize-loops", {nullptr, 0, "joinir-canonicalize-loops"}},
      {"promote-carriers", {nullptr, 0, "joinir-promote-carriers"}},
      {"explain", {nullptr, 0, "joinir-explain{output=/dev/null}"}}};
  const std::pair<const char *, decltype(&makeExits)> inputs[] = {
      {"exits", makeExits},
      {"tests", makeTests},
      {"variables", makeVariables},
      {"loops", makeLoops},
      {"functions", makeFunctions}};
  for (const auto &[name, job] : pipelines)
    for (auto [input, makeText] : inputs)
      // Vector code for 10,000 scans in one function takes gigabytes.
      if (name != "to-llvm" || makeText != makeLoops)
        addGrowth(name + "/" + input,
                  {makeText, 1000, job.pipeline, job.preparation});
  // Each `defer` nests one level deeper, so these are smaller.
  for (const char *pipeline :
       {"joinir-remove-scopes", toSCF, toCF, "joinir-to-llvm"})
    addGrowth(std::string("defers/") + pipeline, {makeDefers, 100, pipeline});
  benchmark::RunSpecifiedBenchmarks();
}
