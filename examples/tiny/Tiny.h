//===- Tiny.h - A small front end that uses JoinIR --------------*- C++ -*-===//

#ifndef TINY_TINY_H
#define TINY_TINY_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Pass/Pass.h"
#include "llvm/Support/SourceMgr.h"

#include "TinyDialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "TinyTypes.h.inc"
#define GET_OP_CLASSES
#include "TinyOps.h.inc"

namespace tiny {

/// Makes the program in the first buffer `@main(memref<?xi8>) -> i64`. An error
/// is reported, and ends the process.
mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::SourceMgr &sources,
                                        mlir::MLIRContext &context);

/// Turns each text into two values, a buffer and a start.
std::unique_ptr<mlir::Pass> createLowerTextsPass();

} // namespace tiny

#endif // TINY_TINY_H
