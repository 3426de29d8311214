//===- Origins.h - Which instruction an op stands for -----------*- C++ -*-===//
// Metadata, attributes and debug information never go to MLIR. An op's location
// points at its instruction instead, and they are taken from there when the op
// comes back. So -g cannot change what the passes do.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_LLVMPLUGIN_ORIGINS_H
#define JOINIR_LIB_LLVMPLUGIN_ORIGINS_H

#include "Instructions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Instructions.h"

namespace mlir::joinir::plugin {

using namespace llvm::nests;

/// Marks an op that does just what the instruction at its location does. A pass
/// may give that location to new ops, but only a clone takes this with it.
inline constexpr StringLiteral originalName = "joinir.original";

/// Starts the name of a helper, as opposed to that of a step.
inline constexpr StringLiteral helperPrefix = "helper";

/// A location that points at `instruction`, and prints as its source position.
Location getLocationOf(llvm::Instruction &instruction, MLIRContext *context);

/// The instruction at which `loc` points, or null.
llvm::Instruction *findOrigin(Location loc);

/// The header of the LLVM loop that has `annotation`, or null.
llvm::BasicBlock *findHeader(Attribute annotation);

/// A nest in MLIR, and what is needed to put it back.
struct SentNest {
  OwningOpRef<ModuleOp> module;
  LLVM::LLVMFuncOp function;
  /// What each argument of `function` stands for. A phi of the header stands
  /// for its value on entry.
  SmallVector<llvm::Value *> arguments;
  /// The op that each instruction became. A pass may have erased it since.
  DenseMap<llvm::Instruction *, Operation *> ops;

  /// What each symbol of the module stands for:
  /// - a table, or a function of the C library;
  /// - an instruction, for a call that takes that instruction's place;
  /// - a block, for a call that never returns because the nest leaves to there;
  /// - null, for a call that only informs the passes.
  llvm::StringMap<llvm::Value *> symbols;
};

/// Whether the call that stands for a step takes `operand`. Constants and
/// callees stay behind with the instruction.
inline bool isPassedToStep(const llvm::Use &operand, bool isHelper) {
  if (isHelper)
    return cast<llvm::CallBase>(operand.getUser())->isArgOperand(&operand);
  return isa<llvm::Instruction, llvm::Argument>(operand);
}

} // namespace mlir::joinir::plugin

#endif // JOINIR_LIB_LLVMPLUGIN_ORIGINS_H
