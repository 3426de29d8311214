//===- Placement.h - Where each block's code goes ---------------*- C++ -*-===//

#ifndef JOINIR_LIB_CONVERSION_CFGTOJOINIR_PLACEMENT_H
#define JOINIR_LIB_CONVERSION_CFGTOJOINIR_PLACEMENT_H

#include "Branches.h"

#include <vector>

namespace mlir::joinir::raising {

/// A block, and the blocks that are placed by it.
struct Node {
  Block *block = nullptr;
  Branch branch;
  /// The target of each arm.
  SmallVector<Node *, 2> targets;
  /// The arm whose code follows the `if` or `switch` instead of nesting in it.
  unsigned flatArm = 0;

  /// Whether the code goes into the one arm that leads here. If not, it follows
  /// a join or loop, and is reached by that op's exits.
  bool isInline = false;
  /// Each follows a join around this block's branch and the earlier ones.
  SmallVector<Node *, 1> merges;

  bool isHeader = false;
  /// Of a header: the first follows the loop, and each other one a join around
  /// the loop and the earlier ones.
  SmallVector<Node *, 1> followers;
  /// Of a header: where `break` leads. It is the first follower if there is
  /// one.
  Node *breakTarget = nullptr;

  /// How many regions will lie around the arms of the branch.
  unsigned depth = 0;
};

/// Decides the shape of the structured code for `region`, whose graph is
/// reducible. The nodes are in reverse postorder, so an arm goes backward
/// exactly if its target's address is not above its source's.
std::vector<Node> placeBlocks(Region &region);

} // namespace mlir::joinir::raising

#endif // JOINIR_LIB_CONVERSION_CFGTOJOINIR_PLACEMENT_H
