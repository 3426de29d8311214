//===- Nest.h - The part of a function that goes to MLIR --------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_NEST_H
#define JOINIR_LIB_LLVMPLUGIN_NEST_H

#include "Candidates.h"

#include "llvm/ADT/MapVector.h"

namespace llvm::nests {

/// A loop's header, and some or all of its other blocks.
///
/// What comes back from MLIR is a copy that is entered in place of the header,
/// and that leaves to the same blocks as the nest does. A block that was left
/// out, such as a landing pad, may lead back into the middle of the loop. The
/// old blocks then stay to finish that trip, and the next starts in the copy.
struct Nest {
  /// Returns nothing if even the trips that a scan could skip are too large.
  static std::optional<Nest> find(const Loop &loop, Roles &roles);

  BasicBlock *getHeader() const { return blocks.front(); }

  bool contains(const Instruction *instruction) const {
    return blocks.contains(instruction->getParent());
  }

  /// Whether the old `block` can still run once the copy is in place.
  bool remains(BasicBlock *block) const {
    return !blocks.contains(block) || rejoined.contains(block);
  }

  /// The one block from which the copy will be entered, or null.
  BasicBlock *getPredecessor() const;

  const Loop *loop;
  /// In reverse post-order.
  Blocks blocks;
  /// The blocks of the nest that a block outside it leads back to.
  SmallPtrSet<BasicBlock *, 4> rejoined;
  /// The blocks to which the nest leaves. Each has the nest's values that are
  /// used in or after it, apart from those that its phis take.
  MapVector<BasicBlock *, SmallVector<Instruction *, 2>> exits;
};

/// Those of `blocks` that the first can reach without leaving them, in reverse
/// post-order.
Blocks inReversePostOrder(const Blocks &blocks);

/// The block at which `use` needs its value.
BasicBlock *getUsingBlock(const Use &use);

/// How many instructions of `blocks` MLIR would see.
unsigned countInstructions(ArrayRef<BasicBlock *> blocks);

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_NEST_H
