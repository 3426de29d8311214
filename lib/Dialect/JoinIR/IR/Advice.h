//===- Advice.h - What the parser and the verifier both say -----*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_IR_ADVICE_H
#define JOINIR_LIB_DIALECT_JOINIR_IR_ADVICE_H

#include "llvm/ADT/StringRef.h"

namespace mlir::joinir {

inline constexpr llvm::StringLiteral howToReturn =
    "to return early, put the function's body in a 'joinir.join', leave it "
    "with 'joinir.jump', and return the join's results";

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_IR_ADVICE_H
