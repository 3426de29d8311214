//===- JoinIRDialect.h - The dialect, its types and attributes --*- C++ -*-===//

#ifndef JOINIR_DIALECT_JOINIR_IR_JOINIRDIALECT_H
#define JOINIR_DIALECT_JOINIR_IR_JOINIRDIALECT_H

#include "joinir/Support/ByteSet.h"
#include "mlir/IR/Attributes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/Types.h"

#include "joinir/Dialect/JoinIR/IR/JoinIRDialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "joinir/Dialect/JoinIR/IR/JoinIRTypes.h.inc"

#define GET_ATTRDEF_CLASSES
#include "joinir/Dialect/JoinIR/IR/JoinIRAttributes.h.inc"

#endif // JOINIR_DIALECT_JOINIR_IR_JOINIRDIALECT_H
