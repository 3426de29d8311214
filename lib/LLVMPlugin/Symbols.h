//===- Symbols.h - The module around a nest ---------------------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_SYMBOLS_H
#define JOINIR_LIB_LLVMPLUGIN_SYMBOLS_H

#include "Origins.h"

#include "mlir/Target/LLVMIR/TypeFromLLVM.h"

namespace mlir::joinir::plugin {

/// Makes the module of a nest, and declares what the nest refers to.
class Symbols {
public:
  /// Gives `sent` a module for the target of `source`, and an empty function
  /// with the attributes of `source` that bear on vector code.
  Symbols(SentNest &sent, llvm::Function &source, MLIRContext *context);

  Type convert(llvm::Type *type) { return types.translateType(type); }

  /// The table that `global` is, or null if its contents are not known.
  LLVM::GlobalOp getTable(llvm::GlobalVariable &global);

  /// Declares a function of the C library under its own name.
  LLVM::LLVMFuncOp getFunction(llvm::Function &function);

  /// A new name that stands for `meaning`, as `SentNest::symbols` describes.
  std::string addName(const Twine &prefix, llvm::Value *meaning);

  /// Declares a function with a new name. `result` may be the void type.
  LLVM::LLVMFuncOp addFunction(const Twine &prefix, llvm::Value *meaning,
                               Type result, TypeRange arguments);

  /// Inserts at the end of the module.
  ImplicitLocOpBuilder builder;

private:
  SentNest &sent;
  LLVM::TypeFromLLVMIRTranslator types;
  DenseMap<llvm::GlobalValue *, Operation *> declared;
};

} // namespace mlir::joinir::plugin

#endif // JOINIR_LIB_LLVMPLUGIN_SYMBOLS_H
