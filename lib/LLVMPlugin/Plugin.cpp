//===- Plugin.cpp - JoinIR for clang, opt and lld -------------------------===//
// The pass runs after inlining, and before LLVM vectorizes or unrolls any loop
// at run time.
//===----------------------------------------------------------------------===//

#include "ScanPass.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using nests::ScanPass;

static void registerCallbacks(PassBuilder &builder) {
  builder.registerPipelineParsingCallback(
      [](StringRef name, FunctionPassManager &passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        bool takesEveryLoop = name.consume_back("<every-loop>");
        if (name == ScanPass::name())
          passes.addPass(ScanPass(takesEveryLoop));
        return name == ScanPass::name();
      });

  // This also runs before an LTO link, since clang does not hand the plugin on
  // to the linker. A loop that has a scan is marked, and gets no second one.
  builder.registerOptimizerEarlyEPCallback([](ModulePassManager &passes,
                                              OptimizationLevel level,
                                              ThinOrFullLTOPhase) {
    if (level != OptimizationLevel::O0)
      passes.addPass(createModuleToFunctionPassAdaptor(ScanPass()));
  });

  // The pipeline of a full LTO link lacks that point, and has this one instead.
  auto isFullLink = std::make_shared<bool>(false);
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [=](ModulePassManager &, OptimizationLevel) { *isFullLink = true; });
  builder.registerVectorizerStartEPCallback(
      [=](FunctionPassManager &passes, OptimizationLevel) {
        if (*isFullLink)
          passes.addPass(ScanPass());
      });
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "JoinIR", LLVM_VERSION_STRING,
          registerCallbacks};
}
