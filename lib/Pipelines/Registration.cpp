//===- Registration.cpp - The one list of dialects and passes -------------===//

#include "joinir/Conversion/HakoToLLVM.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "joinir/Dialect/JoinIR/IR/JoinIRDialect.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Pipelines/Explain.h"
#include "joinir/Pipelines/Pipelines.h"
#include "mlir/Target/LLVMIR/Dialect/All.h"

#include <mutex>

using namespace mlir;

void joinir::registerDialects(DialectRegistry &registry) {
  registry.insert<JoinIRDialect, hako::HakoDialect>();
  hako::registerConvertHakoToLLVMInterface(registry);
  registerAllToLLVMIRTranslations(registry);
}

void joinir::registerPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    registerJoinIRTransformsPasses();
    registerJoinIRConversionPasses();
    registerJoinIRPipelinesPasses();
    PassPipelineRegistration<ToSCFOptions>(
        "joinir-to-scf", "Lower joinir to target-neutral scalar scf",
        [](OpPassManager &pm, const ToSCFOptions &options) {
          buildToSCFPipeline(pm, options);
        });
    PassPipelineRegistration<ToLLVMOptions>(
        "joinir-to-llvm", "Optimise joinir and lower it to the llvm dialect",
        buildToLLVMPipeline);
  });
}
