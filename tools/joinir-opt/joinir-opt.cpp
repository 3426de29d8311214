//===- joinir-opt.cpp - mlir-opt with JoinIR ------------------------------===//
#include "joinir/Pipelines/Pipelines.h"
#include "joinir/Support/Diagnostics.h"
#include "joinir/Support/Limits.h"
#include "joinir/Support/MlirSource.h"
#include "joinir/Support/ReplaceFile.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;

#ifndef NDEBUG
// LLVM's own --debug-only exists only if LLVM itself has assertions.
static llvm::cl::opt<std::string>
    trace("trace", llvm::cl::desc("Print the LLVM_DEBUG output of this pass"),
          llvm::cl::value_desc("pass"),
          llvm::cl::callback([](const std::string &pass) {
            llvm::DebugFlag = true;
            llvm::setCurrentDebugType(pass.c_str());
          }));
#endif

/// Unlike upstream's driver, this checks the input's nesting, and keeps what
/// the output file held if anything fails.
static LogicalResult optimize(StringRef inputPath, StringRef outputPath,
                              DialectRegistry &registry) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  std::unique_ptr<llvm::MemoryBuffer> input =
      config.shouldShowDialects() || config.shouldListPasses()
          ? llvm::MemoryBuffer::getMemBuffer("")
          : joinir::openMlirSource(inputPath, registry);
  if (!input)
    return failure();
  if (outputPath == "-")
    return MlirOptMain(llvm::outs(), std::move(input), registry, config);

  std::string output;
  llvm::raw_string_ostream stream(output);
  if (failed(MlirOptMain(stream, std::move(input), registry, config)))
    return failure();
  if (llvm::Error error = joinir::replaceFile(outputPath, output)) {
    llvm::WithColor::error()
        << "cannot write '" << outputPath
        << "': " << llvm::toString(std::move(error)) << "\n";
    return failure();
  }
  return success();
}

int main(int argc, char **argv) {
  joinir::enlargeStacks();
  llvm::InitLLVM initLLVM(argc, argv);
  joinir::reportExhaustedResources();
  registerAllPasses();
  joinir::registerPasses();

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  joinir::registerDialects(registry);
  auto [inputPath, outputPath] =
      registerAndParseCLIOptions(argc, argv, "JoinIR optimizer\n", registry);
  LogicalResult result = optimize(inputPath, outputPath, registry);
  return failed(joinir::flushStandardOutput()) || failed(result);
}
