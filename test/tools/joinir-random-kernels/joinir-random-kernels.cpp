//===- joinir-random-kernels.cpp - Test scf on tensor and GPU code --------===//
// Each program is interpreted as it is written, and again after each route. The
// routes go on into upstream's passes, whose view of our output is the point.
//===----------------------------------------------------------------------===//

#include "../joinir-fuzz/Random.h"
#include "Generator.h"
#include "Subgroup.h"
#include "joinir/Execution/Compile.h"
#include "joinir/Execution/Isolation.h"
#include "joinir/Interpreter/Interpreter.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::kernels;
namespace cl = llvm::cl;

static constexpr unsigned numInputs = 3;
static constexpr uint64_t stepLimit = 10'000'000;
static constexpr double secondsAllowed = 20;

namespace {
struct Options {
  cl::OptionCategory category{"joinir-random-kernels options"};
  cl::cat ours{category};

  cl::opt<Kind> kind{
      "kind", ours, cl::Required, cl::desc("Which programs"),
      cl::values(
          clEnumValN(Kind::Tensors, "tensors", "Tensors and heap buffers"),
          clEnumValN(Kind::Buffers, "buffers", "Heap buffers, some freed"),
          clEnumValN(Kind::Lanes, "lanes", "Kernels with subgroup ops"),
          clEnumValN(Kind::Portable, "portable",
                     "Such kernels as PTX and SPIR-V can both hold"))};
  cl::opt<uint64_t> seed{"seed", ours, cl::desc("The first program's seed")};
  cl::opt<uint64_t> count{"count", ours, cl::init(1),
                          cl::desc("How many programs")};
  cl::opt<std::string> pipeline{"pipeline", ours,
                                cl::desc("Only these passes")};
  cl::opt<unsigned> maxFailures{"max-failures", ours, cl::init(1),
                                cl::desc("Stop after so many")};
  cl::opt<bool> print{"print", ours,
                      cl::desc("Print the programs instead of running them")};
};
} // namespace

static std::vector<std::string> chooseRoutes(uint64_t seed, Kind kind) {
  fuzz::Random random(~seed);
  std::string toSCF = random.oneOf(
      {"joinir-to-scf", "joinir-to-scf", "joinir-to-scf{early-exit=for}",
       "convert-joinir-to-scf", "convert-joinir-to-scf{early-exit=for}",
       "joinir-promote-carriers,convert-joinir-to-scf"});
  if (runsOnLanes(kind))
    return {toSCF, "joinir-to-scf", "joinir-promote-carriers"};
  if (kind == Kind::Buffers) {
    std::string order = random.percent(70) ? "joinir-infer-carriers," : "";
    return {order + "func.func(buffer-loop-hoisting)",
            order + "func.func(buffer-hoisting)",
            order + "func.func(promote-buffers-to-stack)",
            order + "func.func(optimize-allocation-liveness)"};
  }
  if (random.percent(50))
    toSCF += ",canonicalize,cse";
  return {toSCF + ",one-shot-bufferize{bufferize-function-boundaries "
                  "allow-return-allocs-from-loops "
                  "function-boundary-type-conversion=identity-layout-map},"
                  "buffer-deallocation-pipeline,"
                  "convert-bufferization-to-memref"};
}

static FailureOr<std::string> runMain(ModuleOp module, uint64_t seed,
                                      bool mustFreeAll) {
  auto main = module.lookupSymbol<FunctionOpInterface>("main");
  if (!main)
    return module.emitError("has no @main");
  fuzz::Random random(seed);
  Interpreter interpreter(module.getContext(), llvm::nulls());
  interpreter.setStepLimit(stepLimit);
  FailureOr<RuntimeValues> results =
      interpreter.call(main, {APInt(32, random.between(0, 20)),
                              APInt(32, random.between(0, 1000))});
  if (failed(results))
    return failure();
  if (results->front().isPoison())
    return main.emitOpError("returns poison");
  if (mustFreeAll && interpreter.numHeapBuffers != 0)
    return main.emitOpError("leaks ")
           << interpreter.numHeapBuffers << " buffer(s)";
  return std::to_string(results->front().getIndex());
}

/// All that can be seen of the program of `seed` on its inputs.
static FailureOr<std::string> observe(ModuleOp module, uint64_t seed, Kind kind,
                                      bool mustFreeAll = false) {
  std::string seen;
  for (uint64_t input : llvm::seq(seed * numInputs, (seed + 1) * numInputs)) {
    FailureOr<std::string> one = runsOnLanes(kind)
                                     ? runSubgroup(module, input)
                                     : runMain(module, input, mustFreeAll);
    if (failed(one))
      return failure();
    seen += " " + *one;
  }
  return seen;
}

static std::string getText(uint64_t seed, uint64_t count, Kind kind) {
  std::string text;
  for (uint64_t index = 0; index != count; ++index)
    text += generate(seed + index, kind);
  return runsOnLanes(kind)
             ? "module attributes {gpu.container_module} {\n" + text + "}\n"
             : text;
}

/// Reports the seed and route before each try, in case it crashes.
static LogicalResult check(uint64_t seed, const Options &options,
                           MLIRContext &context, raw_ostream &report) {
  auto announce = [&](StringRef route) {
    report << "\n" << seed << " " << route;
    report.flush();
    limitCpuTime(secondsAllowed);
  };
  announce("as written");
  auto original = parseSourceString<ModuleOp>(getText(seed, 1, options.kind),
                                              &context, "program");
  if (!original)
    return failure();
  FailureOr<std::string> expected = observe(*original, seed, options.kind);
  if (failed(expected))
    return failure();
  for (const std::string &route :
       options.pipeline.empty() ? chooseRoutes(seed, options.kind)
                                : std::vector{options.pipeline.getValue()}) {
    announce("after '" + route + "'");
    OwningOpRef<ModuleOp> module = original->clone();
    PassManager pm(&context, ModuleOp::getOperationName(),
                   PassManager::Nesting::Implicit);
    if (failed(parsePassPipeline(route, pm)) || failed(pm.run(*module)))
      return failure();
    FailureOr<std::string> actual = observe(
        *module, seed, options.kind, StringRef(route).contains("deallocation"));
    if (failed(actual))
      return failure();
    if (*actual != *expected) {
      llvm::errs() << "expected" << *expected << "\nbut got" << *actual << "\n";
      return failure();
    }
  }
  return success();
}

int main(int argc, char **argv) {
  Options options;
  cl::HideUnrelatedOptions(options.category);
  cl::ParseCommandLineOptions(argc, argv,
                              "Tests JoinIR on random tensor and GPU code\n");
  if (options.print) {
    // Only kernels can share a module.
    uint64_t together =
        runsOnLanes(options.kind) ? options.count.getValue() : 1;
    for (uint64_t index = 0; index < options.count; index += together)
      llvm::outs() << (index ? "// -----\n" : "")
                   << getText(options.seed + index, together, options.kind);
    return 0;
  }
  registerAllPasses();
  registerPasses();
  DialectRegistry registry;
  registerForExecution(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  llvm::outs().SetUnbuffered();

  // A context never frees what it has interned, so each child does a part.
  constexpr uint64_t programsPerChild = 500;
  unsigned failures = 0;
  uint64_t seed = options.seed, end = seed + options.count;
  while (seed < end && failures < options.maxFailures) {
    uint64_t stop = std::min(end, seed + programsPerChild);
    ChildResult child = runInChild([&](raw_ostream &report) {
      return !llvm::all_of(llvm::seq(seed, stop), [&](uint64_t next) {
        return succeeded(check(next, options, context, report));
      });
    });
    if (child.signal == 0 && child.status == 0) {
      seed = stop;
      continue;
    }
    StringRef last = StringRef(child.report).rsplit('\n').second;
    llvm::outs() << "FAILED: seed " << last << "\n"
                 << child.errors << "it " << child.describeEnd() << "\n";
    ++failures;
    if (last.consumeInteger(10, seed))
      break;
    ++seed;
  }
  llvm::outs() << seed - options.seed << " programs: " << failures
               << " failure(s)\n";
  return failures != 0;
}
