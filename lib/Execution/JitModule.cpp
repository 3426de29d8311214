//===- JitModule.cpp - Compile a module into this process -----------------===//
#include "CodeGenerator.h"
#include "NearbyMemory.h"
#include "Symbols.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"

using namespace mlir;
using namespace mlir::joinir;

struct JitModule::Code {
  NearbyMemory memory;
  std::unique_ptr<ExecutionEngine> engine;
};

JitModule::JitModule(std::unique_ptr<Code> code) : code(std::move(code)) {}
JitModule::JitModule(JitModule &&) = default;
JitModule &JitModule::operator=(JitModule &&) = default;
JitModule::~JitModule() = default;

void *JitModule::getAddress(StringRef name) const {
  return llvm::expectedToOptional(code->engine->lookup(name)).value_or(nullptr);
}

FailureOr<JitModule> JitModule::compile(ModuleOp module,
                                        const CompileOptions &options,
                                        const SymbolMap &symbols) {
  PassManager pm(module.getContext());
  addLoweringPasses(pm, options);
  if (failed(pm.run(module)))
    return failure();
  return compileLowered(module, options, symbols);
}

/// Finds what `code` uses and does not define. The JIT's own error for a
/// missing symbol would have no location.
static LogicalResult resolveDeclarations(llvm::Module &code, ModuleOp source,
                                         SymbolMap &symbols) {
  for (llvm::GlobalObject &global : code.global_objects()) {
    StringRef name = global.getName();
    if (!global.isDeclaration() || global.use_empty() ||
        global.hasExternalWeakLinkage() || name.starts_with("llvm."))
      continue;
    if (void *address = findSymbol(name, symbols)) {
      symbols[name] = address;
      continue;
    }
    Operation *declaration = source.lookupSymbol(name);
    return emitError(declaration ? declaration->getLoc() : source.getLoc())
           << "'" << name << "' is declared, but nothing defines it";
  }
  return success();
}

/// Far more bytes than the machine code and data of `code` take.
static size_t overestimateSize(llvm::Module &code) {
  size_t size = (size_t{64} << 20) + size_t{256} * code.getInstructionCount();
  for (llvm::GlobalVariable &global : code.globals())
    if (!global.isDeclaration())
      size += code.getDataLayout().getTypeAllocSize(global.getValueType()) +
              2 * global.getAlign().valueOrOne().value();
  return size;
}

FailureOr<JitModule> JitModule::compileLowered(ModuleOp module,
                                               const CompileOptions &options,
                                               const SymbolMap &symbols) {
  std::unique_ptr<llvm::TargetMachine> machine =
      createTargetMachine(options, module.getContext());
  if (!machine)
    return failure();

  auto result = std::make_unique<Code>();
  SymbolMap resolved = symbols;
  size_t functionCount = 0;
  bool isReported = false;
  auto build = [&, &machine = *machine](Operation *,
                                        llvm::LLVMContext &context) {
    std::unique_ptr<llvm::Module> code =
        buildLLVMModule(module, machine, context);
    isReported = !code || failed(resolveDeclarations(*code, module, resolved));
    if (isReported)
      return std::unique_ptr<llvm::Module>();
    if (std::error_code error =
            result->memory.reserve(overestimateSize(*code))) {
      emitError(module.getLoc())
          << "no room for the program: " << error.message();
      isReported = true;
      return std::unique_ptr<llvm::Module>();
    }
    functionCount = code->size();
    return code;
  };
  // The engine appends a wrapper for each function, which nothing here calls.
  auto dropWrappers = [&](llvm::Module *code) {
    for (size_t count = code->size(); count > functionCount; --count)
      code->getFunctionList().back().eraseFromParent();
    return llvm::Error::success();
  };

  ExecutionEngineOptions engineOptions;
  engineOptions.llvmModuleBuilder = build;
  engineOptions.sectionMemoryMapper = &result->memory;
  engineOptions.transformer = dropWrappers;
  engineOptions.enablePerfNotificationListener = false;
  auto engine =
      ExecutionEngine::create(module, engineOptions, std::move(machine));
  if (!engine) {
    std::string message = llvm::toString(engine.takeError());
    if (!isReported)
      emitError(module.getLoc(), message);
    return failure();
  }

  (*engine)->registerSymbols([&](llvm::orc::MangleAndInterner intern) {
    llvm::orc::SymbolMap definitions;
    for (const auto &symbol : resolved)
      definitions[intern(symbol.first())] = {
          llvm::orc::ExecutorAddr::fromPtr(symbol.second),
          llvm::JITSymbolFlags::Exported};
    return definitions;
  });
  (*engine)->initialize();
  result->engine = std::move(*engine);
  return JitModule(std::move(result));
}
