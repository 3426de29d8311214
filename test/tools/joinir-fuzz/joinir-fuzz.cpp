//===- joinir-fuzz.cpp - Test every route on random programs --------------===//
#include "Harness.h"
#include "joinir/Execution/Compile.h"
#include "joinir/Support/Limits.h"
#include "mlir/InitAllPasses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;
namespace cl = llvm::cl;

namespace {
struct Options {
  cl::OptionCategory category{"joinir-fuzz options"};
  cl::cat ours{category};

  cl::opt<uint64_t> seed{"seed", ours, cl::desc("The first program's seed")};
  cl::opt<uint64_t> count{"count", ours, cl::init(1),
                          cl::desc("How many programs")};
  cl::opt<ProgramKind> kind{
      "kind", ours, cl::desc("Which programs"), cl::init(ProgramKind::Any),
      cl::values(
          clEnumValN(ProgramKind::Any, "any", "Both kinds (the default)"),
          clEnumValN(ProgramKind::Control, "control", "Any control flow"),
          clEnumValN(ProgramKind::Scanner, "scanner", "Loops over buffers"))};
  cl::list<std::string> routes{"routes", ours, cl::CommaSeparated,
                               cl::desc("Only the routes with these names")};
  cl::opt<std::string> pipeline{
      "pipeline", ours,
      cl::desc("Only these passes. The result is compiled if they end in "
               "joinir-to-llvm, and else interpreted")};
  cl::opt<unsigned> maxFailures{"max-failures", ours, cl::init(1),
                                cl::desc("Stop after so many")};
  cl::opt<bool> reduce{"reduce", ours, cl::desc("Shrink programs that fail")};
  cl::opt<bool> print{"print", ours,
                      cl::desc("Print the programs instead of running them")};
  cl::opt<bool> tally{"tally", ours,
                      cl::desc("Print what was covered, and what it cost")};
};
} // namespace

static std::vector<Route> getRoutes(uint64_t batch, const Options &options) {
  if (!options.pipeline.empty()) {
    Route route{"custom", options.pipeline, std::nullopt, "native"};
    if (StringRef(route.pipeline).contains("joinir-to-llvm"))
      route.llvmLevel = 0;
    return {route};
  }
  std::vector<Route> routes = chooseRoutes(batch);
  llvm::erase_if(routes, [&](const Route &route) {
    return !options.routes.empty() &&
           !llvm::is_contained(options.routes, route.name);
  });
  return routes;
}

static void printInput(const RandomProgram &program, const Input &input) {
  llvm::outs() << "// x = " << input.x << ", y = " << input.y
               << ", z = " << input.z << "\n";
  for (auto [name, view] : {std::pair("a", input.a), std::pair("b", input.b)}) {
    int64_t start = view.origin + view.offset * program.elementSize;
    llvm::outs() << llvm::formatv(
        "// {0}: {1} elements with stride {2}, from byte {3} of arena {4}: ",
        name, view.size, view.stride, start, view.arena);
    for (int64_t index = 0; index < view.size; ++index)
      llvm::outs() << llvm::toHex(
          ArrayRef(input.arenas[view.arena])
              .slice(start + index * view.stride * program.elementSize,
                     program.elementSize));
    llvm::outs() << "\n";
  }
}

/// Finds a program and a route in a batch that failed, and prints them.
static void explainFailure(ArrayRef<RandomProgram> programs,
                           ArrayRef<Route> routes, StringRef batchFailure,
                           const Options &options, MLIRContext &context) {
  for (Route route : routes) {
    if (!findFailure(programs, route, context))
      continue;
    for (RandomProgram program : programs) {
      if (!findFailure(program, route, context))
        continue;
      if (options.reduce)
        reduce(program, route, context);
      llvm::outs() << "FAILED: seed " << program.seed << " on route "
                   << route.describe() << "\n"
                   << findFailure(program, route, context).value_or("");
      for (const Input &input : program.inputs)
        printInput(program, input);
      llvm::outs() << declarations << program.text;
      return;
    }
  }
  llvm::outs() << "FAILED: seeds " << programs.front().seed << " to "
               << programs.back().seed << ", but only together\n"
               << batchFailure;
}

static void printTally(const Tally &tally) {
  for (const auto &[name, value] : tally)
    llvm::outs() << llvm::formatv("{0,12:f1} {1}\n", value, name);
}

int main(int argc, char **argv) {
  enlargeStacks();
  Options options;
  cl::HideUnrelatedOptions(options.category);
  cl::ParseCommandLineOptions(argc, argv, "Tests JoinIR on random programs\n");
  registerAllPasses();
  registerPasses();
  registerFaultPass();
  DialectRegistry registry;
  registerForExecution(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  // What is loaded here, no child has to load again.
  for (StringRef name :
       {"arith", "func", "joinir", "llvm", "memref", "scf", "cf", "vector"})
    context.getOrLoadDialect(name);

  if (options.print)
    llvm::outs() << declarations;
  llvm::outs().SetUnbuffered();
  Tally tally;
  unsigned failures = 0;
  uint64_t seed = options.seed;
  uint64_t end = seed + options.count;
  while (seed < end && failures < options.maxFailures) {
    uint64_t batch = seed / batchSize;
    std::vector<RandomProgram> programs;
    for (; seed < end && seed / batchSize == batch; ++seed)
      programs.push_back(generateProgram(seed, options.kind));
    if (options.print) {
      for (const RandomProgram &program : programs)
        llvm::outs() << program.text;
      continue;
    }

    std::vector<Route> routes = getRoutes(batch, options);
    if (auto failure = findFailure(programs, routes, context, &tally)) {
      explainFailure(programs, routes, *failure, options, context);
      ++failures;
    }
    constexpr uint64_t batchesPerNote = 250;
    if (batch % batchesPerNote == batchesPerNote - 1)
      llvm::outs() << "reached seed " << seed << " with " << failures
                   << " failure(s)\n";
  }
  if (options.print)
    return 0;

  if (options.tally)
    printTally(tally);
  llvm::outs() << llvm::formatv(
      "{0} programs, {1} of them defined on {2} inputs: {3} failure(s)\n",
      seed - options.seed, uint64_t(tally["programs with a defined input"]),
      uint64_t(tally["defined inputs"]), failures);
  return failures != 0;
}
