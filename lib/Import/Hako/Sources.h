//===- Sources.h - Read a program's files -----------------------*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_SOURCES_H
#define JOINIR_LIB_IMPORT_HAKO_SOURCES_H

#include "Ast.h"

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mlir::hako {

/// Parses each buffer, and each file that a `using` names, once.
LogicalResult parseSources(llvm::SourceMgr &sources, Program &program,
                           MLIRContext *context);

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_SOURCES_H
