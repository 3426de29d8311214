//===- JoinIRInterfaces.h - Exits, and other dialects' bytes ----*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_IR_JOINIRINTERFACES_H
#define JOINIR_DIALECT_JOINIR_IR_JOINIRINTERFACES_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"

#include "joinir/Dialect/JoinIR/IR/JoinIRInterfaces.h.inc"

#endif // JOINIR_DIALECT_JOINIR_IR_JOINIRINTERFACES_H
