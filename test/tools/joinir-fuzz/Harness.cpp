//===- Harness.cpp - Hold routes to the interpreter -----------------------===//
#include "Harness.h"
#include "Machine.h"
#include "joinir/Execution/Isolation.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

#include <ctime>

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;

/// A program that runs for longer is taken never to end. Passes may lengthen
/// it.
static constexpr uint64_t stepLimit = 30'000;
static constexpr uint64_t stepLimitAfterPasses = 100 * stepLimit;

/// A program takes milliseconds on a route, and less if it is not compiled.
static double getSecondsAllowed(const Route &route, size_t programCount) {
  return (route.llvmLevel ? 2 : 0.5) * (1 + 0.25 * programCount);
}

namespace {
/// An input on which a program is defined, and what it does there.
struct Expectation {
  const RandomProgram *program;
  const Input *input;
  Observation observation;
};
} // namespace

OwningOpRef<ModuleOp> fuzz::parsePrograms(ArrayRef<RandomProgram> programs,
                                          MLIRContext &context) {
  std::string text = declarations.str();
  for (const RandomProgram &program : programs)
    text += program.text;
  return parseSourceString<ModuleOp>(text, &context, "program");
}

static std::vector<Expectation> expect(ModuleOp module,
                                       ArrayRef<RandomProgram> programs) {
  ScopedDiagnosticHandler ignore(module.getContext(),
                                 [](Diagnostic &) { return success(); });
  Interpreter interpreter(module.getContext(), llvm::nulls());
  addMachineFunctions(interpreter.getSemantics());
  std::vector<Expectation> expectations;
  for (const RandomProgram &program : programs)
    for (const Input &input : program.inputs)
      if (FailureOr<Observation> observation =
              interpret(interpreter, module, program, input, stepLimit);
          succeeded(observation))
        expectations.push_back({&program, &input, *observation});
  return expectations;
}

static LogicalResult
compare(ArrayRef<Expectation> expectations,
        function_ref<FailureOr<Observation>(const Expectation &)> run) {
  for (const Expectation &expected : expectations) {
    FailureOr<Observation> actual = run(expected);
    if (succeeded(actual) && *actual == expected.observation)
      continue;
    llvm::errs() << "on input "
                 << expected.input - expected.program->inputs.data()
                 << ", expected " << expected.observation.str() << "\n";
    if (succeeded(actual))
      llvm::errs() << "but got " << actual->str() << "\n";
    return failure();
  }
  return success();
}

/// Shows that the programs reach the vector lowering, and for which CPUs.
static void reportVectorCode(ModuleOp module, const Route &route,
                             raw_ostream &report) {
  auto hasVectorCode = [](Operation &function) {
    return function
        .walk([](Operation *op) {
          return WalkResult(failure(
              llvm::any_of(op->getResultTypes(), llvm::IsaPred<VectorType>)));
        })
        .wasInterrupted();
  };
  report << "functions with vector code for " << route.describeCpu() << "="
         << llvm::count_if(module.getOps(), hasVectorCode) << "\n";
}

static LogicalResult follow(const Route &route, ModuleOp original,
                            ArrayRef<Expectation> expectations,
                            raw_ostream &report) {
  OwningOpRef<ModuleOp> module = original.clone();
  // Upstream's passes take assembly that is not volatile to have no effect.
  if (route.hasUpstreamPass())
    module->walk([](LLVM::InlineAsmOp op) { op.setHasSideEffects(true); });
  PassManager pm(original.getContext());
  // The interpreted routes verify after each pass; here once is enough.
  pm.enableVerifier(!route.llvmLevel);
  if (failed(parsePassPipeline(route.pipeline, pm)) ||
      failed(pm.run(*module)) || (route.llvmLevel && failed(verify(*module))))
    return failure();

  if (!route.llvmLevel) {
    Interpreter interpreter(original.getContext(), llvm::nulls());
    addMachineFunctions(interpreter.getSemantics());
    return compare(expectations, [&](const Expectation &expected) {
      return interpret(interpreter, *module, *expected.program, *expected.input,
                       stepLimitAfterPasses);
    });
  }
  reportVectorCode(*module, route, report);
  FailureOr<JitModule> jit = JitModule::compileLowered(
      *module, {*route.llvmLevel, Via::CF, route.cpu}, getMachineSymbols());
  if (failed(jit))
    return failure();
  return compare(expectations, [&](const Expectation &expected) {
    return runCompiled(*jit, *expected.program, *expected.input);
  });
}

/// The child's side. It reports a line for each entry of the tally.
static LogicalResult checkPrograms(ArrayRef<RandomProgram> programs,
                                   ArrayRef<Route> routes, MLIRContext &context,
                                   raw_ostream &report) {
  std::clock_t last = std::clock();
  auto reportTime = [&](StringRef stage) {
    std::clock_t now = std::clock();
    report << "seconds in " << stage << "="
           << double(now - std::exchange(last, now)) / CLOCKS_PER_SEC << "\n";
  };
  OwningOpRef<ModuleOp> module = parsePrograms(programs, context);
  if (!module)
    return failure();
  std::vector<Expectation> expectations = expect(*module, programs);
  reportTime("the reference");
  llvm::SmallPtrSet<const RandomProgram *, batchSize> defined;
  for (const Expectation &expectation : expectations)
    defined.insert(expectation.program);
  report << "programs with a scope and a defined input="
         << llvm::count_if(
                defined,
                [](const RandomProgram *program) {
                  return StringRef(program->text).contains("joinir.scope");
                })
         << "\n"
         << "programs with a defined input=" << defined.size() << "\n"
         << "defined inputs=" << expectations.size() << "\n";

  for (const Route &route : routes) {
    report.flush();
    limitCpuTime(getSecondsAllowed(route, programs.size()));
    if (failed(follow(route, *module, expectations, report)))
      return failure();
    reportTime(route.name);
  }
  return success();
}

std::optional<std::string> fuzz::findFailure(ArrayRef<RandomProgram> programs,
                                             ArrayRef<Route> routes,
                                             MLIRContext &context,
                                             Tally *tally) {
  ChildResult child = runInChild([&](raw_ostream &report) {
    return failed(checkPrograms(programs, routes, context, report));
  });
  if (tally) {
    for (StringRef line : llvm::split(child.report, '\n')) {
      auto [name, text] = line.split('=');
      if (double value = 0; !text.getAsDouble(value))
        (*tally)[name.str()] += value;
    }
  }
  if (child.signal)
    return child.errors + "it " + child.describeEnd() + "\n";
  if (child.status)
    return child.errors;
  return std::nullopt;
}
