//===- Symbols.h - Find what a module only declares -------------*- C++ -*-===//
#ifndef JOINIR_LIB_EXECUTION_SYMBOLS_H
#define JOINIR_LIB_EXECUTION_SYMBOLS_H

#include "joinir/Execution/Compile.h"

namespace mlir::joinir {

class Semantics;

/// The shared library behind upstream's lowerings, as of `vector.print`.
StringRef getRunnerLibrary();

/// The address of `name`: in `symbols`, in this process or in the runner
/// library. Null if there is none.
void *findSymbol(StringRef name, const SymbolMap &symbols);

/// Lets the interpreter call the native functions that `module` declares, where
/// they take and give only numbers and pointers.
void addNativeFunctions(ModuleOp module, const SymbolMap &symbols,
                        Semantics &semantics);

} // namespace mlir::joinir

#endif // JOINIR_LIB_EXECUTION_SYMBOLS_H
