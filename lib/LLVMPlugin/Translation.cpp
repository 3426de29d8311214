//===- Translation.cpp - From the llvm dialect back to LLVM IR ------------===//
// Upstream's translation says which instructions an op became only to the
// dialect of an attribute on that op. So every op gets an attribute of ours.
//===----------------------------------------------------------------------===//

#include "Translation.h"

#include "joinir/Dialect/JoinIR/IR/JoinIRDialect.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Target/LLVMIR/LLVMTranslationInterface.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::plugin;

static constexpr StringLiteral trackedName = "joinir.tracked";

namespace {
struct Tracker final : LLVMTranslationDialectInterface {
  using LLVMTranslationDialectInterface::LLVMTranslationDialectInterface;

  LogicalResult amendOperation(Operation *op,
                               ArrayRef<llvm::Instruction *> instructions,
                               NamedAttribute attribute,
                               LLVM::ModuleTranslation &) const override {
    if (attribute.getName() == trackedName)
      for (llvm::Instruction *instruction : instructions)
        into->sources.emplace_back(instruction, op);
    return success();
  }

  Translation *into = nullptr;
};
} // namespace

void plugin::registerTranslation(DialectRegistry &registry) {
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registry.addExtension(+[](MLIRContext *, JoinIRDialect *dialect) {
    dialect->addInterfaces<Tracker>();
  });
}

std::optional<Translation> plugin::translate(SentNest &sent,
                                             llvm::LLVMContext &context) {
  MLIRContext *mlirContext = sent.function.getContext();
  // The real function keeps its own attributes.
  sent.function.removePassthroughAttr();
  sent.function.getBody().walk([&](Operation *op) {
    op->setDiscardableAttr(trackedName, UnitAttr::get(mlirContext));
  });
  Translation translation;
  static_cast<Tracker *>(
      mlirContext->getLoadedDialect<JoinIRDialect>()
          ->getRegisteredInterface<LLVMTranslationDialectInterface>())
      ->into = &translation;
  translation.module = translateModuleToLLVMIR(*sent.module, context);
  if (!translation.module)
    return std::nullopt;
  translation.function =
      translation.module->getFunction(sent.function.getName());
  return translation;
}
