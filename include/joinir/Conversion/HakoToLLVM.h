//===- HakoToLLVM.h - Lower the hako dialect --------------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_HAKOTOLLVM_H
#define JOINIR_CONVERSION_HAKOTOLLVM_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::hako {

/// Lets `--convert-to-llvm`, and so `--joinir-to-llvm`, lower the hako dialect.
void registerConvertHakoToLLVMInterface(DialectRegistry &registry);

} // namespace mlir::hako

#endif // JOINIR_CONVERSION_HAKOTOLLVM_H
