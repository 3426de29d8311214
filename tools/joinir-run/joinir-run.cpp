//===- joinir-run.cpp - Run, check or link a program ----------------------===//
#include "joinir/Execution/Hako.h"
#include "joinir/Execution/Isolation.h"
#include "joinir/Execution/Program.h"
#include "joinir/Launcher/Launcher.h"
#include "joinir/Pipelines/Explain.h"
#include "joinir/Support/Diagnostics.h"
#include "joinir/Support/Limits.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::joinir;
namespace cl = llvm::cl;

namespace {
enum class Engine : uint8_t { Jit, Interpreter };

struct Options {
  cl::OptionCategory category{"joinir-run options"};
  cl::cat ours{category};

  cl::list<std::string> files{cl::Positional, cl::OneOrMore, ours,
                              cl::desc("FILE... [-- ARGUMENT...]")};
  cl::opt<Engine> engine{
      "engine", ours, cl::desc("What runs the program"), cl::init(Engine::Jit),
      cl::values(clEnumValN(Engine::Jit, "jit", "Compiled code (the default)"),
                 clEnumValN(Engine::Interpreter, "interp",
                            "The reference interpreter"))};
  cl::opt<Via> via{"via", ours, cl::desc("The route for control flow"),
                   cl::init(Via::CF),
                   cl::values(clEnumValN(Via::CF, "cf",
                                         "Straight to branches (the default)"),
                              clEnumValN(Via::SCF, "scf", "Through scf"))};
  cl::opt<unsigned> optLevel{
      "O",         ours,
      cl::Prefix,  cl::value_desc("level"),
      cl::init(2), cl::desc("Optimisation level, from 0 to 3 (default 2)")};
  cl::opt<std::string> cpu{
      "cpu", ours, cl::value_desc("name"),
      cl::desc("'native' (the JIT's default), 'generic' for any CPU (the "
               "default with -o), or a CPU's name")};
  cl::opt<bool> check{
      "check", ours,
      cl::desc("Run every route, and fail unless all agree with the "
               "interpreter")};
  cl::opt<ExplainFormat> explain{
      "explain", ours, cl::ValueOptional,
      cl::desc("Explain each loop instead of running"),
      cl::values(clEnumValN(ExplainFormat::Text, "", ""),
                 clEnumValN(ExplainFormat::Text, "text", "For people"),
                 clEnumValN(ExplainFormat::JSON, "json", "For programs"))};
  cl::opt<std::string> output{
      "o", ours, cl::value_desc("program"),
      cl::desc("Write a native executable instead of running")};
  cl::opt<std::string> entry{
      "entry", ours, cl::value_desc("name"),
      cl::desc("For .mlir: the function to run (default: 'main', or the only "
               "public one)")};
  cl::opt<std::string> input{
      "input", ours, cl::value_desc("file"),
      cl::desc("For .mlir: the file that the entry gets as memref<?xi8>")};
  cl::opt<bool> inferTypes{
      "infer-types", ours, cl::init(true),
      cl::desc("For .hako: unbox values of known type (the default)")};
  cl::list<std::string> sharedLibraries{
      "shared-libs", ours, cl::CommaSeparated, cl::value_desc("files"),
      cl::desc("Libraries that define what the program declares")};
};
} // namespace

static LogicalResult refuse(const Twine &message) {
  llvm::WithColor::error() << message << "\n";
  return failure();
}

static LogicalResult checkOptions(const Options &options) {
  if (options.optLevel > 3)
    return refuse("-O takes a level from 0 to 3");
  if (options.explain.getNumOccurrences() &&
      (options.check || options.output.getNumOccurrences()))
    return refuse("--explain only prints, so it cannot go with --check or -o");
  if (options.output.getNumOccurrences() == 0)
    return success();
  if (options.output.empty())
    return refuse("-o needs a file's name");
  if (options.check || options.engine == Engine::Interpreter)
    return refuse("-o does not run the program, so it cannot go with --check "
                  "or --engine=interp");
  for (const std::string &file : llvm::concat<const std::string>(
           options.files, ArrayRef(options.input.getValue())))
    if (llvm::sys::fs::equivalent(file, options.output))
      return refuse("-o would overwrite '" + file + "'");
  return success();
}

static std::string makeAbsolute(StringRef path) {
  SmallString<128> absolute(path);
  if (!path.empty() && path != "-")
    (void)llvm::sys::fs::make_absolute(absolute);
  return std::string(absolute);
}

/// The language of the files, or null after an error. MLIR is the default.
static std::unique_ptr<Language> chooseLanguage(const Options &options) {
  SmallVector<std::unique_ptr<Language>> others;
  hako::ImportOptions import;
  import.inferTypes = options.inferTypes;
  import.keepUncalled = options.explain.getNumOccurrences() != 0;
  others.push_back(hako::createHakoLanguage(import));

  for (std::unique_ptr<Language> &language : others) {
    auto recognizes = [&](StringRef path) {
      return language->recognizes(path);
    };
    if (llvm::none_of(options.files, recognizes))
      continue;
    if (!llvm::all_of(options.files, recognizes))
      (void)refuse("the files are not all in one language");
    else if (!options.entry.empty() || !options.input.empty())
      (void)refuse("--entry and --input are for .mlir files; other programs "
                   "take their arguments after --");
    else
      return std::move(language);
    return nullptr;
  }
  bool isLinking = !options.output.empty();
  return hako::addHakoRuntime(createMlirLanguage(
      {options.entry, isLinking ? makeAbsolute(options.input) : "",
       isLinking || !options.input.empty(),
       options.explain.getNumOccurrences() == 0}));
}

static CompileOptions getCompileOptions(const Options &options) {
  std::string cpu = options.cpu;
  if (cpu.empty() && options.output.empty())
    cpu = "native";
  return {options.optLevel, options.via, cpu == "generic" ? "" : cpu};
}

static LogicalResult link(const Program &program, const Options &options,
                          const char *argv0) {
  static int anchor;
  SmallString<128> libraryDir(llvm::sys::path::parent_path(
      llvm::sys::fs::getMainExecutable(argv0, &anchor)));
  llvm::sys::path::append(libraryDir, "..", "lib");
  std::vector<std::string> libraries;
  for (const std::string &library : options.sharedLibraries) {
    std::string path = makeAbsolute(library);
    llvm::append_values(libraries, path, "-Xlinker", "-rpath", "-Xlinker",
                        llvm::sys::path::parent_path(path).str());
  }
  return program.link(getCompileOptions(options), libraryDir, libraries,
                      options.output);
}

static LogicalResult explain(const Program &program, const Options &options) {
  PassManager pm(program.module->getContext());
  program.language.addPasses(pm, /*optimize=*/true);
  return success(
      succeeded(pm.run(program.module)) &&
      succeeded(explainLoops(program.module, options.explain, llvm::outs(),
                             getCompileOptions(options).cpu)) &&
      succeeded(flushStandardOutput()));
}

static FailureOr<int> run(const Program &program, const Options &options) {
  if (!options.input.empty() && !loadInput(options.input.c_str()))
    return failure();
  for (const std::string &library : options.sharedLibraries) {
    std::string message;
    if (llvm::sys::DynamicLibrary::LoadLibraryPermanently(
            makeAbsolute(library).c_str(), &message))
      return refuse(message);
  }
  if (options.check)
    return program.check(getCompileOptions(options));
  if (options.engine == Engine::Interpreter)
    return program.interpret();
  return program.runCompiled(getCompileOptions(options), exitOnFaults);
}

int main(int argc, char **argv) {
  enlargeStacks();
  reportExhaustedResources();
  ArrayRef<char *> ours =
      ArrayRef(argv, argc).take_until([](StringRef argument) {
        return argument == "--";
      });
  Options options;
  cl::HideUnrelatedOptions(options.category);
  cl::ParseCommandLineOptions(static_cast<int>(ours.size()), argv,
                              "Runs .mlir and .hako programs\n");
  if (failed(checkOptions(options)))
    return 1;
  std::unique_ptr<Language> language = chooseLanguage(options);
  if (!language)
    return 1;

  DialectRegistry registry;
  registerForExecution(registry);
  MLIRContext context(registry, options.check
                                    ? MLIRContext::Threading::DISABLED
                                    : MLIRContext::Threading::ENABLED);
  context.printOpOnDiagnostic(false);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler printDiagnostics(sources, &context);
  ScopedDiagnosticHandler printFirst(&context, printWithoutLocation);

  OwningOpRef<ModuleOp> module =
      language->load(options.files, sources, context);
  if (!module)
    return 1;
  Program program{*language, *module, {options.files.front()}};
  for (int index = static_cast<int>(ours.size()) + 1; index < argc; ++index)
    program.arguments.emplace_back(argv[index]);

  if (options.explain.getNumOccurrences())
    return failed(explain(program, options));
  if (!options.output.empty())
    return failed(link(program, options, argv[0]));
  return finishOutput(run(program, options).value_or(1));
}
