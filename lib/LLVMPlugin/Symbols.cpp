//===- Symbols.cpp - The module around a nest -----------------------------===//

#include "Symbols.h"

#include "PlainOps.h"
#include "llvm/IR/Module.h"

using namespace mlir;
using namespace mlir::joinir::plugin;

/// Spells the attributes as upstream's importer does, so that a pass reads a
/// nest and an imported function alike.
static void copyAttributes(llvm::Function &from, LLVM::LLVMFuncOp to) {
  Builder builder(to.getContext());
  SmallVector<Attribute> passthrough;
  for (llvm::Attribute attribute : from.getAttributes().getFnAttrs()) {
    if (attribute.isEnumAttribute()) {
      passthrough.push_back(builder.getStringAttr(
          llvm::Attribute::getNameFromAttrKind(attribute.getKindAsEnum())));
      continue;
    }
    if (!attribute.isStringAttribute())
      continue;
    StringRef name = attribute.getKindAsString(),
              value = attribute.getValueAsString();
    if (name == "target-cpu")
      to.setTargetCpu(value);
    else if (name == "tune-cpu")
      to.setTuneCpu(value);
    else if (name == "target-features")
      to.setTargetFeaturesAttr(
          LLVM::TargetFeaturesAttr::get(to.getContext(), value));
    else if (name == "aarch64_pstate_sm_enabled")
      to.setArmStreaming(true);
    else if (name == "aarch64_pstate_sm_compatible")
      to.setArmStreamingCompatible(true);
    else if (name == "aarch64_pstate_sm_body")
      to.setArmLocallyStreaming(true);
    else if (value.empty())
      passthrough.push_back(builder.getStringAttr(name));
    else
      passthrough.push_back(builder.getStrArrayAttr({name, value}));
  }
  to.setPassthroughAttr(builder.getArrayAttr(passthrough));
}

Symbols::Symbols(SentNest &sent, llvm::Function &source, MLIRContext *context)
    : builder(UnknownLoc::get(context), context), sent(sent), types(*context) {
  sent.module = ModuleOp::create(builder.getLoc());
  ModuleOp module = *sent.module;
  module->setAttr(
      LLVM::LLVMDialect::getTargetTripleAttrName(),
      builder.getStringAttr(source.getParent()->getTargetTriple().str()));
  module->setAttr(
      LLVM::LLVMDialect::getDataLayoutAttrName(),
      builder.getStringAttr(source.getParent()->getDataLayoutStr()));
  builder.setInsertionPointToEnd(module.getBody());
  sent.function = LLVM::LLVMFuncOp::create(
      builder, "nest",
      LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(context), {}));
  copyAttributes(source, sent.function);
}

std::string Symbols::addName(const Twine &prefix, llvm::Value *meaning) {
  std::string name = (prefix + "." + Twine(sent.symbols.size())).str();
  sent.symbols[name] = meaning;
  return name;
}

LLVM::GlobalOp Symbols::getTable(llvm::GlobalVariable &global) {
  auto [known, isNew] = declared.try_emplace(&global);
  DenseIntElementsAttr contents =
      isNew ? readTable(global, builder.getContext()) : nullptr;
  if (contents)
    known->second = LLVM::GlobalOp::create(
        builder,
        LLVM::LLVMArrayType::get(contents.getElementType(), contents.size()),
        /*isConstant=*/true,
        global.hasLocalLinkage()      ? LLVM::Linkage::Internal
        : global.hasExternalLinkage() ? LLVM::Linkage::External
                                      : LLVM::Linkage::WeakODR,
        addName("table", &global), contents,
        global.getAlign().valueOrOne().value(), /*addrSpace=*/0,
        global.isDSOLocal());
  return cast_or_null<LLVM::GlobalOp>(known->second);
}

LLVM::LLVMFuncOp Symbols::getFunction(llvm::Function &function) {
  Operation *&known = declared[&function];
  if (!known) {
    sent.symbols[function.getName()] = &function;
    known = LLVM::LLVMFuncOp::create(builder, function.getName(),
                                     convert(function.getFunctionType()));
  }
  return cast<LLVM::LLVMFuncOp>(known);
}

LLVM::LLVMFuncOp Symbols::addFunction(const Twine &prefix, llvm::Value *meaning,
                                      Type result, TypeRange arguments) {
  return LLVM::LLVMFuncOp::create(
      builder, addName(prefix, meaning),
      LLVM::LLVMFunctionType::get(result, llvm::to_vector(arguments)));
}
