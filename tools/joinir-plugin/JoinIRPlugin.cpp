//===- JoinIRPlugin.cpp - JoinIR for stock mlir-opt -----------------------===//

#include "joinir/Pipelines/Pipelines.h"
#include "joinir/Support/Limits.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

extern "C" LLVM_ATTRIBUTE_WEAK DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "JoinIR", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) {
            // With the usual stacks, mlir-opt could not reach our limits.
            joinir::enlargeStacks();
            joinir::registerDialects(*registry);
            // So that this one flag is enough.
            joinir::registerPasses();
          }};
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "JoinIR", LLVM_VERSION_STRING,
          joinir::registerPasses};
}
