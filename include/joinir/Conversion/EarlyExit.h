//===- EarlyExit.h - An option of the scf lowering --------------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_EARLYEXIT_H
#define JOINIR_CONVERSION_EARLYEXIT_H

#include "llvm/Support/CommandLine.h"

namespace mlir::joinir {

/// What a counted loop that breaks or returns becomes.
enum class EarlyExit : uint8_t { While, For };

inline llvm::cl::ValuesClass getEarlyExitValues() {
  return llvm::cl::values(
      clEnumValN(EarlyExit::While, "while", "An scf.while, which stops there"),
      clEnumValN(EarlyExit::For, "for",
                 "An scf.for with a flag, whose remaining trips do nothing"));
}

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_EARLYEXIT_H
