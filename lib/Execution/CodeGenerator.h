//===- CodeGenerator.h - LLVM, set up for one CPU and level -----*- C++ -*-===//
#ifndef JOINIR_LIB_EXECUTION_CODEGENERATOR_H
#define JOINIR_LIB_EXECUTION_CODEGENERATOR_H

#include "joinir/Execution/Compile.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::joinir {

/// The host's target, for the CPU and level of `options`. Null after an error.
std::unique_ptr<llvm::TargetMachine>
createTargetMachine(const CompileOptions &options, MLIRContext *context);

/// Translates `module` to LLVM IR for `machine`, and optimises it. Null after
/// an error.
std::unique_ptr<llvm::Module> buildLLVMModule(ModuleOp module,
                                              llvm::TargetMachine &machine,
                                              llvm::LLVMContext &context);

} // namespace mlir::joinir

#endif // JOINIR_LIB_EXECUTION_CODEGENERATOR_H
