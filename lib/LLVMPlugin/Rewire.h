//===- Rewire.h - Connect a nest's copy to the code around it ---*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_REWIRE_H
#define JOINIR_LIB_LLVMPLUGIN_REWIRE_H

#include "Nest.h"

#include "llvm/IR/ValueHandle.h"

namespace llvm::nests {

/// An edge on which the copy of a nest leaves.
struct NewExit {
  Instruction *terminator;
  BasicBlock *target;
  /// For the phis of `target`, and then for its values in `Nest::exits`.
  SmallVector<WeakTrackingVH> values;
};

/// Replaces each phi of the header in `values` with a new phi, which has only
/// the edges that will enter the copy. Returns those phis, which are in no
/// block.
SmallVector<PHINode *> copyEntryPhis(const Nest &nest,
                                     MutableArrayRef<Value *> values);

/// Makes `entry` take the place of the header, makes the code after the nest
/// use the copy's values, and erases the blocks that do not remain.
void rewire(const Nest &nest, BasicBlock *entry, ArrayRef<NewExit> exits);

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_REWIRE_H
