//===- joinir-hako-fuzzer.cpp - libFuzzer on the importer -----------------===//
// Any text must give either one located error or a module that verifies.
//===----------------------------------------------------------------------===//

#include "joinir/Import/Hako.h"
#include "joinir/Support/Limits.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;

// MLIR's library is not instrumented, so it never unpoisons an arena that the
// inline half of its allocator has poisoned.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer's name.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0";
}

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  joinir::enlargeStacks();
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef text(reinterpret_cast<const char *>(data), size);
  // A `using` must not lead out of the working folder.
  if (text.substr(text.find("using")).contains('/'))
    return -1;

  // Loading dialects takes longer than most inputs, but a context only grows.
  static std::optional<MLIRContext> shared;
  static unsigned numRuns = 0;
  if (numRuns++ % 1000 == 0)
    shared.emplace(MLIRContext::Threading::DISABLED);
  MLIRContext &context = *shared;
  unsigned numErrors = 0;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    std::string message = diagnostic.str();
    bool isFromVerifier = StringRef(message).contains("' op ") ||
                          StringRef(message).starts_with("operand #");
    if (++numErrors > 1 || isFromVerifier ||
        !isa<FileLineColLoc>(diagnostic.getLocation()))
      llvm::reportFatalInternalError(message.c_str());
  });
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(text, "input.hako"), SMLoc());
  bool succeeded = static_cast<bool>(hako::importHako(
      sources, context,
      {"main", /*inferTypes=*/size % 4 != 0, /*keepUncalled=*/true}));
  if (succeeded == (numErrors == 1))
    llvm::reportFatalInternalError("the result and the errors disagree");
  return 0;
}
