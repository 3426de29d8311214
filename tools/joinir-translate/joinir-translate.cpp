//===- joinir-translate.cpp - Translate .hako to MLIR ---------------------===//
// Upstream's driver takes one file, and truncates the output before it has read
// the input, so this tool has its own.
//===----------------------------------------------------------------------===//

#include "joinir/Import/Hako.h"
#include "joinir/Support/Diagnostics.h"
#include "joinir/Support/Limits.h"
#include "joinir/Support/ReplaceFile.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
namespace cl = llvm::cl;

namespace {
struct Options {
  cl::OptionCategory category{"joinir-translate options"};
  cl::cat ours{category};

  cl::list<std::string> files{cl::Positional, ours, cl::desc("[FILE...]")};
  cl::opt<bool> importHako{"import-hako", ours, cl::Required,
                           cl::desc("Translate a Hakorune program")};
  cl::opt<bool> inferTypes{
      "infer-types", ours, cl::init(true),
      cl::desc("Unbox values of known type (the default)")};
  cl::opt<std::string> output{"o", ours, cl::value_desc("file"), cl::init("-"),
                              cl::desc("Where to write the module")};
};
} // namespace

static LogicalResult translate(const Options &options) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler printDiagnostics(sources, &context);
  ScopedDiagnosticHandler printFirst(&context, joinir::printWithoutLocation);
  Location nowhere = UnknownLoc::get(&context);
  std::string standardInput = "-";
  for (const std::string &path : options.files.empty()
                                     ? ArrayRef(standardInput)
                                     : ArrayRef<std::string>(options.files))
    if (failed(hako::addSourceFile(sources, path, nowhere)))
      return failure();

  OwningOpRef<ModuleOp> module = hako::importHako(
      sources, context, {"main", options.inferTypes, /*keepUncalled=*/true});
  if (!module)
    return failure();
  for (unsigned id = 1; id <= sources.getNumBuffers(); ++id)
    if (llvm::sys::fs::equivalent(
            sources.getMemoryBuffer(id)->getBufferIdentifier(), options.output))
      return emitError(nowhere)
             << "-o would overwrite '" << options.output << "'";

  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, OpPrintingFlags().assumeVerified());
  if (llvm::Error error = joinir::replaceFile(options.output, text))
    return emitError(nowhere) << "cannot write '" << options.output
                              << "': " << llvm::toString(std::move(error));
  return success();
}

int main(int argc, char **argv) {
  joinir::enlargeStacks();
  llvm::InitLLVM initLLVM(argc, argv);
  joinir::reportExhaustedResources();
  Options options;
  registerAsmPrinterCLOptions();
  cl::HideUnrelatedOptions(options.category);
  cl::ParseCommandLineOptions(argc, argv,
                              "Translates .hako programs to MLIR\n");
  return failed(translate(options));
}
