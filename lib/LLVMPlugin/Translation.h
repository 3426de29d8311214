//===- Translation.h - From the llvm dialect back to LLVM IR ----*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_TRANSLATION_H
#define JOINIR_LIB_LLVMPLUGIN_TRANSLATION_H

#include "Origins.h"

#include "llvm/IR/Module.h"

namespace mlir::joinir::plugin {

/// Adds what `translate` needs.
void registerTranslation(DialectRegistry &registry);

/// A lowered nest as LLVM IR, in a module of its own.
struct Translation {
  std::unique_ptr<llvm::Module> module;
  llvm::Function *function = nullptr;
  /// The op from which each instruction came, in the order of their making.
  SmallVector<std::pair<llvm::Instruction *, Operation *>, 0> sources;
};

/// Returns nothing if the result would not be valid.
std::optional<Translation> translate(SentNest &sent,
                                     llvm::LLVMContext &context);

} // namespace mlir::joinir::plugin

#endif // JOINIR_LIB_LLVMPLUGIN_TRANSLATION_H
