//===- joinir-lsp-server.cpp - mlir-lsp-server with JoinIR ----------------===//

#include "NestingGuard.h"
#include "joinir/Pipelines/Pipelines.h"
#include "joinir/Support/Limits.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

using namespace mlir;

int main(int argc, char **argv) {
  joinir::enlargeStacks();
  // Upstream's test modes frame their messages in another way.
  bool isTestMode =
      llvm::any_of(ArrayRef(argv, argc).drop_front(), [](StringRef argument) {
        return argument.ends_with("-lit-test") ||
               argument.ends_with("delimited");
      });
  if (!isTestMode && failed(joinir::guardNestingOfDocuments()))
    return 1;

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  joinir::registerDialects(registry);
  int status = failed(MlirLspServerMain(argc, argv, registry));
  // `exit` could wait for the stream that the guard is reading.
  llvm::outs().flush();
  std::_Exit(status);
}
