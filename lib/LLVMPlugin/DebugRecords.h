//===- DebugRecords.h - Keep variables in the debugger ----------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_DEBUGRECORDS_H
#define JOINIR_LIB_LLVMPLUGIN_DEBUGRECORDS_H

#include "Nest.h"

#include "llvm/IR/Instructions.h"

namespace llvm::nests {

/// What is known of a nest's copy, while it is still a function of its own.
struct Counterparts {
  /// The instructions of the nest that came through the passes.
  DenseMap<Instruction *, Instruction *> survivors;
  /// The calls that stand for exits, each with its target.
  SmallVector<std::pair<CallInst *, BasicBlock *>> exits;
};

/// Gives `copy` the debug records of `nest`. A variable whose value is not to
/// be found there is marked as optimised out.
void copyDebugRecords(const Nest &nest, Function &copy,
                      const Counterparts &counterparts);

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_DEBUGRECORDS_H
