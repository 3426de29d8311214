//===- Language.h - A source language that can be run -----------*- C++ -*-===//
#ifndef JOINIR_EXECUTION_LANGUAGE_H
#define JOINIR_EXECUTION_LANGUAGE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/StringMap.h"

#include <memory>
#include <string>
#include <vector>

namespace llvm {
class SourceMgr;
} // namespace llvm

namespace mlir {
class OpPassManager;
} // namespace mlir

namespace mlir::joinir {

class Semantics;

/// Where every program starts. It is C's `main`, and the one public function:
/// `func.func @joinir_main(%argc: i32, %argv: !llvm.ptr) -> i32`.
constexpr llvm::StringLiteral programEntryName = "joinir_main";

/// What a front end supplies to have its programs interpreted, compiled in
/// memory, checked and linked. Programs run on the main thread; they may use
/// C's standard streams and call `exit`.
class Language {
public:
  virtual ~Language() = default;

  /// Whether the file's name is that of a source in this language.
  virtual bool recognizes(StringRef path) const = 0;

  /// Reads the files, through `sources`, into one module that defines
  /// `programEntryName`. Returns null after reporting an error.
  virtual OwningOpRef<ModuleOp> load(ArrayRef<std::string> paths,
                                     llvm::SourceMgr &sources,
                                     MLIRContext &context) const = 0;

  /// Adds the passes that come before `--joinir-to-llvm`.
  virtual void addPasses(OpPassManager &pm, bool optimize) const {}

  /// Adds the run-time library's symbols, for the JIT and the interpreter.
  virtual void addSymbols(llvm::StringMap<void *> &symbols) const {}

  /// Adds interpreter functions for declarations that take or give more than
  /// numbers and pointers.
  virtual void addSemantics(Semantics &semantics) const {}

  /// Adds the run-time library to the linker's arguments. `libraryDir` holds
  /// JoinIR's libraries.
  virtual void addLinkArguments(StringRef libraryDir,
                                std::vector<std::string> &args) const {}
};

struct MlirEntryOptions {
  /// By default `main`, or else the only public function.
  std::string name;
  /// The file that an executable reads when it is given none.
  std::string defaultInput;
  /// Whether an entry that takes input may count on there being some.
  bool hasInput = false;
  /// False for a module that is only looked at, and so needs no entry.
  bool isRun = true;
};

/// MLIR text or bytecode. The entry takes nothing, or the input as a
/// `memref<?xi8>` and optionally its size. Its results are printed.
std::unique_ptr<Language> createMlirLanguage(MlirEntryOptions entry);

} // namespace mlir::joinir

#endif // JOINIR_EXECUTION_LANGUAGE_H
