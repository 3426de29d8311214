//===- Program.h - Run a whole program on any engine ------------*- C++ -*-===//
#ifndef JOINIR_EXECUTION_PROGRAM_H
#define JOINIR_EXECUTION_PROGRAM_H

#include "joinir/Execution/Compile.h"
#include "joinir/Execution/Language.h"

namespace mlir::joinir {

class Buffer;

/// A module that `language` has loaded. All but `interpret` and `check` lower
/// the module in place, so a program can do only one of them.
struct Program {
  /// Shown each public mutable `memref.global` after a run.
  using GlobalVisitor = function_ref<void(StringRef name, const Buffer &)>;

  const Language &language;
  ModuleOp module;
  /// C's `argv`, with the program's name first.
  std::vector<std::string> arguments;

  /// These give the program's exit status. They fail, with a diagnostic, if the
  /// engine cannot run the program, or finds its behavior undefined.
  FailureOr<int> interpret(GlobalVisitor visit = nullptr) const;
  /// `beforeStart` is called between compiling and running.
  FailureOr<int> runCompiled(const CompileOptions &options,
                             function_ref<void()> beforeStart = nullptr,
                             GlobalVisitor visit = nullptr) const;

  /// Runs the interpreter and every compiled route, each in a child process,
  /// and fails at the first route that differs in output, status or memory.
  /// Otherwise acts as one run. The context must not have started threads.
  FailureOr<int> check(const CompileOptions &options) const;

  /// Runs the language's passes and `--joinir-to-llvm`.
  LogicalResult lower(const CompileOptions &options) const;

  /// Writes a native executable. `libraryDir` holds JoinIR's libraries.
  LogicalResult link(const CompileOptions &options, StringRef libraryDir,
                     ArrayRef<std::string> extraLibraries,
                     StringRef path) const;
};

} // namespace mlir::joinir

#endif // JOINIR_EXECUTION_PROGRAM_H
