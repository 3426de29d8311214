//===- Main.cpp - Hakorune programs: speed, memory and compile time -------===//

#include "Process.h"
#include "Programs.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace hako;
namespace fs = llvm::sys::fs;

static const std::string examples = JOINIR_SOURCE_DIR "/examples/",
                         here = JOINIR_SOURCE_DIR "/benchmarks/Hako/";
static llvm::SmallString<128> scratch;
static bool allAgree = true;

static std::string save(const std::string &name, llvm::StringRef text) {
  std::string path = (scratch + "/" + name).str();
  llvm::cantFail(llvm::writeToOutput(path, [&](llvm::raw_ostream &file) {
    file << text;
    return llvm::Error::success();
  }));
  return path;
}

/// An executable for this CPU, which is built once.
static std::string build(const std::string &source) {
  std::string path =
      (scratch + "/" + llvm::sys::path::filename(source) + ".exe").str();
  if (!fs::exists(path))
    measure({"joinir-run", source, "--cpu=native", "-o", path});
  return path;
}

/// `report` gets the least cost of each command.
template <typename Commands, typename Report>
static void add(const std::string &name, int runs, Commands getCommands,
                Report report) {
  benchmark::RegisterBenchmark(name.c_str(),
                               [=](benchmark::State &state) {
                                 if (std::vector<Cost> costs =
                                         race(state, getCommands());
                                     !costs.empty())
                                   report(state, costs);
                               })
      ->Iterations(runs)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

/// Each of the two runs on `file` for `rounds` rounds and for twice as many.
/// The difference leaves out starting, reading and warming up.
template <typename GetPair>
static void addContest(const std::string &name, const std::string &file,
                       unsigned rounds, GetPair getPair) {
  auto getCommands = [=] {
    std::vector<Command> commands;
    for (unsigned count : {rounds, 2 * rounds})
      for (const Command &command : getPair(count))
        commands.push_back(command);
    return commands;
  };
  add(name + "/" + llvm::sys::path::stem(file).str(), 5, getCommands,
      [=](benchmark::State &state, const std::vector<Cost> &costs) {
        if (costs[0].output != costs[1].output) {
          allAgree = false;
          return state.SkipWithError("the outputs differ");
        }
        double ours = costs[2].seconds - costs[0].seconds,
               theirs = costs[3].seconds - costs[1].seconds;
        state.counters["ms"] = ours / rounds * 1000;
        state.counters["peer_ms"] = theirs / rounds * 1000;
        state.counters["time_vs_peer"] = ours / theirs;
      });
}

/// examples/json-tokenizer.mlir with an entry that runs it `rounds` times.
static std::string repeatTokenizer(unsigned rounds) {
  std::string text =
      (*llvm::MemoryBuffer::getFile(examples + "json-tokenizer.mlir"))
          ->getBuffer()
          .str();
  text.replace(text.rfind("@main"), 5, "@checksum");
  return save("tokenizer" + std::to_string(rounds) + ".mlir", text + R"(
func.func @main(%text: memref<?xi8>, %size: index) -> i64 {
  %none = arith.constant 0 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant )" + std::to_string(rounds) + R"( : index
  %last = scf.for %i = %c0 to %rounds step %c1 iter_args(%before = %none) -> i64 {
    %sum = func.call @checksum(%text, %size) : (memref<?xi8>, index) -> i64
    llvm.inline_asm has_side_effects "", "r,~{memory}" %sum : (i64) -> ()
    scf.yield %sum : i64
  }
  return %last : i64
})");
}

static void addFile(const std::string &file) {
  addContest("json-parser-vs-node", file, 50, [=](unsigned rounds) {
    std::string count = std::to_string(rounds);
    return std::vector<Command>{
        {build(examples + "hako/json-stats.hako"), file, count},
        {"node", here + "json-stats.js", file, count}};
  });
  addContest("tokenizer-vs-joinir", file, 200, [=](unsigned rounds) {
    return std::vector<Command>{{build(examples + "hako/json-tokenizer.hako"),
                                 file, std::to_string(rounds)},
                                {build(repeatTokenizer(rounds)), file}};
  });
}

/// Reports the cost of the first command, and how that compares to the
/// second's.
template <typename Commands>
static void addRatio(const std::string &name, int runs, const char *ratio,
                     Commands getCommands) {
  add(name, runs, getCommands,
      [=](benchmark::State &state, const std::vector<Cost> &costs) {
        state.counters["ms"] = costs[0].seconds * 1000;
        state.counters["MB"] = costs[0].megabytes;
        state.counters[ratio] = costs[0].seconds / costs[1].seconds;
      });
}

static void addStrings() {
  for (std::string name : {"append-bytes", "short-lived-strings"})
    addRatio(name + "/10^8", 3, "time_vs_10^7", [=] {
      std::string program = build(here + name + ".hako");
      return std::vector<Command>{{program, "", "100000000"},
                                  {program, "", "10000000"}};
    });
}

static void addCompiling() {
  auto addStart = [](const std::string &name, const Command &command) {
    addRatio("start/" + name, 15, "time_vs_mlir-opt", [=] {
      return std::vector<Command>{command,
                                  {"mlir-opt", save("empty.mlir", "")}};
    });
  };
  addStart("50-lines", {"joinir-run", save("50-lines.hako", makeMethods(50))});
  addStart("word-count", {"joinir-run", examples + "hako/word-count.hako", "--",
                          JOINIR_SOURCE_DIR "/LICENSE"});

  const std::pair<std::string, std::string (*)(unsigned)> shapes[] = {
      {"methods", makeMethods},
      {"one-method", makeOneMethod},
      {"variables", makeVariables}};
  for (const auto &shape : shapes)
    addRatio("20000-lines/" + shape.first, 2, "time_vs_2000", [=] {
      return std::vector<Command>{
          {"joinir-run", save("large.hako", shape.second(20000))},
          {"joinir-run", save("small.hako", shape.second(2000))}};
    });
}

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv) ||
      fs::createUniqueDirectory("joinir-bench", scratch))
    return 2;
  std::string path =
      JOINIR_TOOLS_PATH ":" + llvm::sys::Process::GetEnv("PATH").value_or("");
  setenv("PATH", path.c_str(), /*replace=*/1);

  std::vector<std::string> files;
  std::error_code error;
  for (fs::directory_iterator
           entry(llvm::sys::Process::GetEnv("JOINIR_BENCH_DATA").value_or("."),
                 error),
       end;
       !error && entry != end; entry.increment(error))
    if (llvm::sys::path::extension(entry->path()) == ".json")
      files.push_back(entry->path());
  llvm::sort(files);
  llvm::for_each(files, addFile);
  addStrings();
  addCompiling();
  benchmark::RunSpecifiedBenchmarks();
  return fs::remove_directories(scratch) || !allAgree;
}
