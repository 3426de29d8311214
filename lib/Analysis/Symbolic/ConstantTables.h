//===- ConstantTables.h - Evaluating reads and foreign ops ------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_CONSTANTTABLES_H
#define JOINIR_ANALYSIS_CONSTANTTABLES_H

#include "joinir/Analysis/Symbolic/Terms.h"

namespace mlir::joinir {

/// The one byte that decides all of `terms`: null if they are all constants,
/// and nothing if there is no such byte.
std::optional<TermRef> getCommonByte(ArrayRef<TermRef> terms);

/// The value of `read` if it reads a constant global at a position that one
/// byte decides; otherwise null.
TermRef readConstantTable(Terms &terms, TermRef read);

/// The value of the `Pure` term `pure` if one byte decides its operands and its
/// op's folder knows each result; otherwise null.
TermRef evaluateByFolding(Terms &terms, TermRef pure);

/// If `op` is a call of `memchr` or `strchr` that seeks a function of a byte in
/// a constant string: when it finds it. Otherwise null.
TermRef searchConstantString(Terms &terms, Operation *op,
                             ArrayRef<TermRef> arguments);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_CONSTANTTABLES_H
