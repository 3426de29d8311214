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

static SmallVector<Route, 0> getRoutes(uint64_t batch, const Options &options) {
  if (!options.pipeline.empty()) {
    Route route{"custom", options.pipeline, std::nullopt, "native"};
    if (StringRef(route.pipeline).contains("joinir-to-llvm"))
      route.llvmLevel = 0;
    return {route};
  }
  std::vector<Route> all = chooseRoutes(batch);
  if (options.routes.empty())
    return llvm::filter_to_vector<0>(all, std::mem_fn(&Route::isDue));
  SmallVector<Route, 0> routes;
  for (const std::string &name : options.routes) {
    auto route = llvm::find_if(
        all, [&](const Route &route) { return route.name == name; });
    if (route == all.end())
      llvm::reportFatalUsageError("there is no route '" + Twine(name) + "'");
    routes.push_back(*route);
  }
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
  llvm::outs() << llvm::formatv("// s: from byte {0} of arena {1}\n",
                                input.state.origin, input.state.arena);
  const View &table = input.table;
  llvm::outs() << llvm::formatv(
      "// t: from byte {0} of arena {1}: {2}\n", table.origin, table.arena,
      llvm::toHex(
          ArrayRef(input.arenas[table.arena]).slice(table.origin, table.size)));
}

static void printFailure(RandomProgram program, Route route,
                         const Options &options, MLIRContext &context) {
  if (options.reduce)
    reduce(program, route, context);
  llvm::outs() << "FAILED: seed " << program.seed << " on route "
               << route.describe() << "\n"
               << findFailure(program, route, context).value_or("");
  for (const Input &input : program.inputs)
    printInput(program, input);
  llvm::outs() << declarations << program.text;
}

/// Takes a batch that failed apart. Prints the first failure that is JoinIR's,
/// and succeeds if there is none.
static LogicalResult examine(ArrayRef<RandomProgram> programs,
                             ArrayRef<Route> routes, StringRef firstFailure,
                             const Options &options, MLIRContext &context,
                             Tally &tally) {
  auto isExcused = [&](ArrayRef<RandomProgram> suspects, const Route &route) {
    std::optional<std::string> pass = blameUpstream(suspects, route, context);
    if (pass)
      ++tally["failures of upstream's " + *pass + " by itself"];
    return pass.has_value();
  };
  bool failsAgain = false;
  for (const Route &route : routes) {
    std::optional<std::string> together = findFailure(programs, route, context);
    if (!together)
      continue;
    failsAgain = true;
    bool failsAlone = false;
    for (const RandomProgram &program : programs) {
      if (!findFailure(program, route, context))
        continue;
      failsAlone = true;
      if (!isExcused(program, route)) {
        printFailure(program, route, options, context);
        return failure();
      }
    }
    if (!failsAlone && !isExcused(programs, route)) {
      llvm::outs() << "FAILED: seeds " << programs.front().seed << " to "
                   << programs.back().seed << ", but only together, on route "
                   << route.describe() << "\n"
                   << *together;
      return failure();
    }
  }
  if (!failsAgain) {
    llvm::outs() << "FAILED: seeds " << programs.front().seed << " to "
                 << programs.back().seed << ", but not when tried again\n"
                 << firstFailure;
    for (const Route &route : routes)
      llvm::outs() << "// " << route.describe() << "\n";
  }
  return success(failsAgain);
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
  registerDisguisePass();
  DialectRegistry registry;
  registerForExecution(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  // What is loaded here, no child has to load again.
  for (StringRef name : {"affine", "arith", "func", "index", "joinir", "llvm",
                         "memref", "scf", "cf", "vector"})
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

    SmallVector<Route, 0> routes = getRoutes(batch, options);
    if (auto failure = findFailure(programs, routes, context, &tally);
        failure &&
        failed(examine(programs, routes, *failure, options, context, tally)))
      ++failures;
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
