//===- Passes.h - The conversions into and out of joinir --------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_PASSES_H
#define JOINIR_CONVERSION_PASSES_H

#include "joinir/Conversion/EarlyExit.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::joinir {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "joinir/Conversion/Passes.h.inc"

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_PASSES_H
