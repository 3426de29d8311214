//===- Target.h - What vector code a function may use -----------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_TARGET_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_TARGET_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/TargetParser/Triple.h"

#include <map>

namespace mlir::joinir {

/// The vector instructions that code may use.
enum class VectorISA {
  /// None: the function has its vector registers turned off.
  Scalar,
  /// Only what LLVM can lower for any target.
  Portable,
  NEON,
  SSE2,
  SSSE3,
  AVX2,
  AVX512,
};

unsigned getRegisterBytes(VectorISA isa);

/// The CPU that a module is compiled for.
class Target {
public:
  /// Reports an error at `module` if LLVM knows no such target or CPU.
  static FailureOr<Target> get(ModuleOp module, StringRef cpu,
                               StringRef triple);

  /// Marks `function` with this CPU, and returns what its code may then use.
  VectorISA applyTo(FunctionOpInterface function) const;

private:
  using Features = std::map<std::string, bool>;
  void set(Features &to, StringRef feature, bool enabled) const;

  llvm::Triple triple;
  /// Empty for the baseline.
  std::string cpu;
  Features features;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_TARGET_H
