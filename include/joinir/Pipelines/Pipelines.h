//===- Pipelines.h - Named pipelines, and registration ----------*- C++ -*-===//

#ifndef JOINIR_PIPELINES_PIPELINES_H
#define JOINIR_PIPELINES_PIPELINES_H

#include "joinir/Conversion/EarlyExit.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"

namespace mlir::joinir {

/// The dialect through which control flow goes on its way to LLVM.
enum class Via { CF, SCF };

struct ToLLVMOptions : PassPipelineOptions<ToLLVMOptions> {
  Option<std::string> cpu{
      *this, "cpu",
      llvm::cl::desc(
          "'native' or a CPU's name; by default, any CPU of the target")};
  Option<std::string> triple{
      *this, "triple",
      llvm::cl::desc(
          "The target; by default the module's, or else the host's")};
  Option<Via> via{
      *this, "via", llvm::cl::desc("The route for control flow"),
      llvm::cl::init(Via::CF),
      llvm::cl::values(clEnumValN(Via::CF, "cf", "Straight to branches"),
                       clEnumValN(Via::SCF, "scf", "Through scf"))};
  Option<bool> optimize{*this, "optimize",
                        llvm::cl::desc("Inline helpers and form scans"),
                        llvm::cl::init(true)};
};

struct ToSCFOptions : PassPipelineOptions<ToSCFOptions> {
  Option<EarlyExit> earlyExit{
      *this, "early-exit",
      llvm::cl::desc("What a counted loop that breaks or returns becomes"),
      llvm::cl::init(EarlyExit::While), getEarlyExitValues()};
};

/// Adds `--joinir-to-llvm` to a pass manager on modules.
void buildToLLVMPipeline(OpPassManager &pm, const ToLLVMOptions &options);

/// Adds `--joinir-to-scf` to a pass manager on modules.
void buildToSCFPipeline(OpPassManager &pm);
void buildToSCFPipeline(OpPassManager &pm, const ToSCFOptions &options);

/// Adds JoinIR's dialects to `registry`, and upstream's translations to LLVM
/// IR. The pipelines also need upstream's dialects and their extensions, as
/// `mlir::registerAllDialects` and `mlir::registerAllExtensions` add them.
void registerDialects(DialectRegistry &registry);

/// Registers JoinIR's passes and pipelines by name. It may be called again.
void registerPasses();

} // namespace mlir::joinir

#endif // JOINIR_PIPELINES_PIPELINES_H
