//===- CodeGenerator.cpp - LLVM, set up for one CPU and level -------------===//
#include "CodeGenerator.h"
#include "joinir/Execution/Language.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/ExecutionEngine/OptUtils.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace mlir::joinir;

void joinir::registerForExecution(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerDialects(registry);
}

void joinir::addLoweringPasses(OpPassManager &pm,
                               const CompileOptions &options) {
  ToLLVMOptions pipeline;
  pipeline.cpu = options.cpu;
  pipeline.via = options.via;
  pipeline.optimize = options.optLevel > 0;
  buildToLLVMPipeline(pm, pipeline);
}

std::unique_ptr<llvm::TargetMachine>
joinir::createTargetMachine(const CompileOptions &options,
                            MLIRContext *context) {
  [[maybe_unused]] static const bool initialized =
      !llvm::InitializeNativeTarget() &&
      !llvm::InitializeNativeTargetAsmPrinter() &&
      !llvm::InitializeNativeTargetAsmParser();

  Location nowhere = UnknownLoc::get(context);
  llvm::Triple triple(llvm::sys::getProcessTriple());
  std::string message;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, message);
  if (!target) {
    emitError(nowhere, message);
    return nullptr;
  }

  StringRef cpu = options.cpu;
  llvm::SubtargetFeatures features;
  if (cpu == "native") {
    cpu = llvm::sys::getHostCPUName();
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      features.AddFeature(feature.first(), feature.second);
  } else if (!cpu.empty()) {
    std::unique_ptr<llvm::MCSubtargetInfo> generic(
        target->createMCSubtargetInfo(triple, "", ""));
    if (!generic->isCPUStringValid(cpu)) {
      emitError(nowhere) << "'" << cpu << "' is not a CPU of " << triple.str();
      return nullptr;
    }
  }

  // The JIT's default, the large code model, would make loops slower.
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, cpu, features.getString(), llvm::TargetOptions(),
      llvm::Reloc::PIC_, llvm::CodeModel::Small,
      llvm::CodeGenOpt::getLevel(static_cast<int>(options.optLevel))
          .value_or(llvm::CodeGenOptLevel::Aggressive)));
}

/// In a whole program nothing else calls the functions, so LLVM may inline and
/// drop them, and the program's own `main` cannot clash with the launcher's.
static void internalizeProgram(llvm::Module &module) {
  llvm::Function *entry = module.getFunction(programEntryName);
  if (!entry)
    return;
  for (llvm::Function &function : module)
    if (&function != entry && !function.isDeclaration())
      function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

std::unique_ptr<llvm::Module>
joinir::buildLLVMModule(ModuleOp module, llvm::TargetMachine &machine,
                        llvm::LLVMContext &context) {
  if (auto kernels = module.getOps<gpu::GPUModuleOp>(); !kernels.empty()) {
    emitError(
        (*kernels.begin()).getLoc(),
        "code for a GPU must first go through one of upstream's GPU pipelines");
    return nullptr;
  }
  std::unique_ptr<llvm::Module> result =
      translateModuleToLLVMIR(module, context);
  if (!result)
    return nullptr;
  result->setTargetTriple(machine.getTargetTriple());
  result->setDataLayout(machine.createDataLayout());
  internalizeProgram(*result);

  auto level = static_cast<unsigned>(machine.getOptLevel());
  if (level > 0)
    llvm::cantFail(makeOptimizingTransformer(level, /*sizeLevel=*/0,
                                             &machine)(result.get()));
  return result;
}
