//===- PlainOps.h - Ops for plain instructions and constants ----*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_PLAINOPS_H
#define JOINIR_LIB_LLVMPLUGIN_PLAINOPS_H

#include "mlir/IR/Builders.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instruction.h"

namespace mlir::joinir::plugin {

/// Creates the op for an instruction whose role is `Plain`, other than a phi or
/// a terminator. `type` is that of its result. An address becomes a pointer
/// plus a number of bytes, for which more ops may come first.
Operation *createPlainOp(ImplicitLocOpBuilder &builder,
                         llvm::Instruction &instruction, Type type,
                         function_ref<Value(llvm::Value *)> get);

/// The op for a number, a null pointer or an undefined value; otherwise null.
Value createLiteral(ImplicitLocOpBuilder &builder, llvm::Constant &constant,
                    Type type);

/// The contents of `global` as an array of integers, if they are known, can
/// never change and are small; otherwise null.
DenseIntElementsAttr readTable(llvm::GlobalVariable &global,
                               MLIRContext *context);

} // namespace mlir::joinir::plugin

#endif // JOINIR_LIB_LLVMPLUGIN_PLAINOPS_H
