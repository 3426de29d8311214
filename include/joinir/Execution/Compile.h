//===- Compile.h - From a module to machine code ----------------*- C++ -*-===//
#ifndef JOINIR_EXECUTION_COMPILE_H
#define JOINIR_EXECUTION_COMPILE_H

#include "joinir/Pipelines/Pipelines.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

#include <memory>
#include <string>
#include <vector>

namespace mlir::joinir {

struct CompileOptions {
  /// From 0 to 3. At 0 neither JoinIR nor LLVM optimises.
  unsigned optLevel = 2;
  Via via = Via::CF;
  /// `native`, a CPU's name, or empty for any CPU of the host's architecture.
  std::string cpu = "native";
};

/// Addresses of the functions and data that a module only declares.
using SymbolMap = llvm::StringMap<void *>;

/// Adds JoinIR's and upstream's dialects, with all that compiling them needs.
void registerForExecution(DialectRegistry &registry);

/// Adds `--joinir-to-llvm`, as `options` ask for it.
void addLoweringPasses(OpPassManager &pm, const CompileOptions &options);

/// A module compiled into this process's memory.
///
///     FailureOr<JitModule> jit = JitModule::compile(module);
///     auto *square = jit->lookup<int64_t(int64_t)>("square");
///
/// A `memref<?xT>` argument is five in C: `T *allocated, T *aligned, int64_t
/// offset, int64_t size, int64_t stride`. Errors go to the module's context.
class JitModule {
public:
  /// Lowers `module` in place, and compiles it. A declaration is looked up in
  /// `symbols`, then in this process and in MLIR's runner library.
  static FailureOr<JitModule> compile(ModuleOp module,
                                      const CompileOptions &options = {},
                                      const SymbolMap &symbols = {});

  /// The same for a module that is in the `llvm` dialect already.
  static FailureOr<JitModule> compileLowered(ModuleOp module,
                                             const CompileOptions &options,
                                             const SymbolMap &symbols = {});

  JitModule(JitModule &&);
  JitModule &operator=(JitModule &&);
  ~JitModule();

  /// The address of a public function or global, or null if there is none.
  template <typename T = void>
  T *lookup(StringRef name) const {
    return reinterpret_cast<T *>(getAddress(name));
  }

private:
  struct Code;
  explicit JitModule(std::unique_ptr<Code> code);
  void *getAddress(StringRef name) const;

  std::unique_ptr<Code> code;
};

/// Compiles `module`, which is in the `llvm` dialect, and links it with
/// `linkArguments` by the C++ compiler that `CXX` names, or else by `c++`.
/// `path` is replaced only when the executable is complete.
LogicalResult writeExecutable(ModuleOp module, const CompileOptions &options,
                              ArrayRef<std::string> linkArguments,
                              StringRef path);

} // namespace mlir::joinir

#endif // JOINIR_EXECUTION_COMPILE_H
