//===- Main.cpp - Print or run a Tiny program -----------------------------===//

#include "Tiny.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Execution/Compile.h"
#include "joinir/Interpreter/Interpreter.h"
#include "joinir/Support/Limits.h"
#include "mlir/Support/FileUtilities.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace {
enum Action : uint8_t {
  Interpret,
  ViaCF,
  ViaSCF,
  PrintJoinIR,
  PrintScans,
  PrintSCF
};
} // namespace

static FailureOr<int64_t> interpret(ModuleOp module, std::string input) {
  joinir::Interpreter interpreter(module.getContext(), llvm::outs());
  FailureOr<joinir::RuntimeValues> results =
      interpreter.call(module.lookupSymbol<FunctionOpInterface>("main"),
                       {joinir::MemRef::wrap(input.data(), input.size())});
  if (failed(results))
    return failure();
  return results->front().getIndex();
}

static FailureOr<int64_t> runCompiled(ModuleOp module, joinir::Via via,
                                      std::string input) {
  // Scans come first, while it is still known that a text never changes.
  PassManager pm(module.getContext());
  joinir::addScanFormationPasses(pm);
  pm.addPass(tiny::createLowerTextsPass());
  if (failed(pm.run(module)))
    return failure();

  joinir::CompileOptions options;
  options.via = via;
  FailureOr<joinir::JitModule> jit =
      joinir::JitModule::compile(module, options);
  if (failed(jit))
    return failure();
  auto *main =
      jit->lookup<int64_t(char *, char *, int64_t, int64_t, int64_t)>("main");
  return main(input.data(), input.data(), 0, input.size(), 1);
}

static LogicalResult print(ModuleOp module, Action action) {
  PassManager pm(module.getContext());
  if (action == PrintScans)
    joinir::addScanFormationPasses(pm);
  if (action == PrintSCF) {
    pm.addPass(tiny::createLowerTextsPass());
    joinir::buildToSCFPipeline(pm);
  }
  if (failed(pm.run(module)))
    return failure();
  module.print(llvm::outs());
  return success();
}

int main(int argc, char **argv) {
  joinir::enlargeStacks();
  cl::OptionCategory category("tiny options");
  cl::opt<std::string> path(cl::Positional, cl::Required, cl::cat(category),
                            cl::desc("PROGRAM"));
  cl::opt<std::string> input(cl::Positional, cl::cat(category),
                             cl::desc("[TEXT]"));
  cl::opt<Action> action(
      cl::cat(category), cl::init(ViaCF), cl::desc("What to do:"),
      cl::values(clEnumValN(Interpret, "interpret", "Run in the interpreter"),
                 clEnumValN(ViaCF, "via-cf", "Compile and run (the default)"),
                 clEnumValN(ViaSCF, "via-scf", "The same, through scf"),
                 clEnumValN(PrintJoinIR, "emit-joinir", "Print what was built"),
                 clEnumValN(PrintScans, "emit-scans", "Print it with scans"),
                 clEnumValN(PrintSCF, "emit-scf", "Print it as scf")));
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv);

  std::string message;
  std::unique_ptr<llvm::MemoryBuffer> file = openInputFile(path, &message);
  if (!file) {
    llvm::WithColor::error() << message << "\n";
    return 1;
  }
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  DialectRegistry registry;
  joinir::registerForExecution(registry);
  MLIRContext context(registry);
  context.loadDialect<tiny::TinyDialect>();
  context.printOpOnDiagnostic(false);
  SourceMgrDiagnosticHandler printDiagnostics(sources, &context);

  OwningOpRef<ModuleOp> module = tiny::parse(sources, context);
  if (action >= PrintJoinIR)
    return failed(print(*module, action));
  joinir::Via via = action == ViaSCF ? joinir::Via::SCF : joinir::Via::CF;
  FailureOr<int64_t> result = action == Interpret
                                  ? interpret(*module, input)
                                  : runCompiled(*module, via, input);
  if (succeeded(result))
    llvm::outs() << *result << "\n";
  return failed(result);
}
