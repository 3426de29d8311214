//===- Instructions.h - How each instruction reaches MLIR -------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_INSTRUCTIONS_H
#define JOINIR_LIB_LLVMPLUGIN_INSTRUCTIONS_H

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm {
class MemTransferInst;
} // namespace llvm

namespace llvm::nests {

enum class Role : uint8_t {
  /// Becomes ops of the llvm dialect that mean the same.
  Plain,
  /// Only tells LLVM something, as a lifetime marker does. MLIR never sees it.
  Hint,
  /// A call of `memchr` or `strchr`, which keeps its name.
  Search,
  /// A call of a small function, whose body MLIR sees beside the nest.
  Helper,
  /// Stays in LLVM. MLIR sees a call of unknown meaning in its place.
  Step,
  /// Cannot be copied, or has a type that MLIR would change. Its block is never
  /// part of a nest.
  Fixed,
};

/// Whether `type` goes to MLIR and comes back as the same type.
bool isPortable(Type *type);

/// How many words of 8 bytes `copy` moves, if it is of a small struct, such as
/// a lexer's position; else 0.
unsigned countWords(const MemTransferInst &copy);

/// Gives the instructions of one function their roles.
class Roles {
public:
  explicit Roles(const TargetLibraryInfo &library) : library(library) {}

  Role get(const Instruction &instruction);

  /// The role of an instruction of a helper, whose own calls are not followed.
  Role getInHelper(const Instruction &instruction) const;

  /// The first instruction of `block` that a scan could not skip, or null.
  const Instruction *findObstacle(const BasicBlock &block);

private:
  bool isHelper(const Function &callee, const Function &caller);

  const TargetLibraryInfo &library;
  DenseMap<const Function *, bool> helpers;
};

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_INSTRUCTIONS_H
