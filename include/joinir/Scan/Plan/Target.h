//===- Target.h - What vector code a function may use -----------*- C++ -*-===//

#ifndef JOINIR_SCAN_PLAN_TARGET_H
#define JOINIR_SCAN_PLAN_TARGET_H

#include "joinir/Analysis/Missing.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/TargetParser/Triple.h"

namespace mlir::joinir {

/// The vector instructions that code may use.
enum class VectorISA {
  Scalar,
  /// Only what LLVM can lower for any target.
  Portable,
  NEON,
  SSE2,
  SSSE3,
  AVX2,
  AVX512,
};

struct VectorTarget {
  /// Whether a load or store can leave out any lanes, at no extra cost.
  bool hasLaneMasks() const { return isa == VectorISA::AVX512; }
  bool hasShuffle() const {
    return isa == VectorISA::NEON || isa >= VectorISA::SSSE3;
  }

  /// The size of the aligned units of memory that are readable as a whole, or 0
  /// if that is not known. Any AArch64 process may tag each 16 bytes.
  unsigned getProtectionBytes() const {
    return isa >= VectorISA::SSE2 ? 4096 : isa == VectorISA::NEON ? 16 : 0;
  }

  /// The fewest and the most elements that a block of `scan` may hold.
  static unsigned getMinLanes(ScanOp scan);
  unsigned getMaxLanes(ScanOp scan) const;

  /// Whether `scan` can be vector code at all; gives the reason if not.
  std::optional<Missing> checkWidening(ScanOp scan) const;

  /// Whether the blocks that `plan` names for such a scan are safe to load.
  bool canFollow(ScanOp scan, PlanAttr plan) const;

  VectorISA isa = VectorISA::Scalar;
  unsigned registerBytes = 16;
  /// Whether the function asks for narrower vectors than its CPU has. LLVM
  /// would then use the wider registers for any value that fills more than one.
  bool isCapped = false;
};

/// Marks `module` and its functions, for each argument that is not empty.
/// Reports an error at `module` if LLVM knows no such target or CPU.
LogicalResult setTarget(ModuleOp module, StringRef cpu, StringRef triple);

/// Reads the marks of a module's functions.
class Targets {
public:
  explicit Targets(ModuleOp module);
  VectorTarget get(FunctionOpInterface function);

private:
  llvm::Triple triple;
  /// By CPU and features.
  DenseMap<std::pair<Attribute, Attribute>, VectorISA> known;
};

} // namespace mlir::joinir

#endif // JOINIR_SCAN_PLAN_TARGET_H
