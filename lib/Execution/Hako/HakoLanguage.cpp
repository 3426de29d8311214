//===- HakoLanguage.cpp - Run Hakorune programs ---------------------------===//

#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Execution/Hako.h"
#include "joinir/Runtime/Runtime.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::hako;
using joinir::Language;

namespace {
class HakoSources final : public Language {
public:
  explicit HakoSources(ImportOptions options) : options(std::move(options)) {
    this->options.entryName = joinir::programEntryName;
  }

  bool recognizes(StringRef path) const override {
    return path.ends_with_insensitive(".hako");
  }

  OwningOpRef<ModuleOp> load(ArrayRef<std::string> paths,
                             llvm::SourceMgr &sources,
                             MLIRContext &context) const override {
    for (const std::string &path : paths)
      if (failed(addSourceFile(sources, path, UnknownLoc::get(&context))))
        return nullptr;
    return importHako(sources, context, options);
  }

  void addPasses(OpPassManager &pm, bool optimize) const override {
    // Uncalled methods are kept only to explain a program as it was written.
    if (options.keepUncalled)
      return;
    pm.addPass(joinir::createInferCarriersPass());
    pm.addPass(joinir::createSplitFunctionsPass());
  }

private:
  ImportOptions options;
};

class WithRuntime final : public Language {
public:
  explicit WithRuntime(std::unique_ptr<Language> inner)
      : inner(std::move(inner)) {}

  bool recognizes(StringRef path) const override {
    return inner->recognizes(path);
  }

  OwningOpRef<ModuleOp> load(ArrayRef<std::string> paths,
                             llvm::SourceMgr &sources,
                             MLIRContext &context) const override {
    OwningOpRef<ModuleOp> module = inner->load(paths, sources, context);
    isNeeded = context.getLoadedDialect<HakoDialect>();
    return module;
  }

  void addPasses(OpPassManager &pm, bool optimize) const override {
    inner->addPasses(pm, optimize);
  }

  void addSymbols(llvm::StringMap<void *> &symbols) const override {
    inner->addSymbols(symbols);
#define HAKO_FUNCTION(Name, Parameters, Effect)                                \
  symbols["hako" #Name] = reinterpret_cast<void *>(runtime::hako##Name);
#include "joinir/Runtime/Functions.def"
  }

  void addSemantics(joinir::Semantics &semantics) const override {
    inner->addSemantics(semantics);
    populateHakoSemantics(semantics);
  }

  void addLinkArguments(StringRef libraryDir,
                        std::vector<std::string> &args) const override {
    inner->addLinkArguments(libraryDir, args);
    if (isNeeded)
      llvm::append_values(args, (libraryDir + "/libJoinIRHakoRuntime.a").str(),
                          "-lgc");
  }

private:
  std::unique_ptr<Language> inner;
  /// Whether what was loaded last uses the dialect.
  mutable bool isNeeded = false;
};
} // namespace

std::unique_ptr<Language>
hako::addHakoRuntime(std::unique_ptr<Language> language) {
  return std::make_unique<WithRuntime>(std::move(language));
}

std::unique_ptr<Language> hako::createHakoLanguage(ImportOptions options) {
  return addHakoRuntime(std::make_unique<HakoSources>(std::move(options)));
}
