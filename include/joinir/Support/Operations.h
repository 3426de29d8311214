//===- Operations.h - Finding and moving ops of any dialect -----*- C++ -*-===//

#ifndef JOINIR_SUPPORT_OPERATIONS_H
#define JOINIR_SUPPORT_OPERATIONS_H

#include "mlir/IR/Operation.h"

namespace mlir::joinir {

/// The first op that `matches` in `root`, which is an op, a block or a region;
/// or null. An op comes before the ops inside it, and `root` itself counts.
template <typename Root>
Operation *findOp(Root &root, function_ref<bool(Operation *)> matches) {
  Operation *found = nullptr;
  root.template walk<WalkOrder::PreOrder>([&](Operation *op) {
    found = matches(op) ? op : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

/// Neighbours in one block. A block converts to the range of all its ops.
using OpRange = iterator_range<Block::iterator>;

inline OpRange opsBefore(Operation *op) {
  return {op->getBlock()->begin(), op->getIterator()};
}
inline OpRange opsAfter(Operation *op) {
  return {std::next(op->getIterator()), op->getBlock()->end()};
}

/// Moves `ops` to just before `position` in `block`. No listener is told.
inline void moveOps(OpRange ops, Block *block, Block::iterator position) {
  if (!ops.empty())
    block->getOperations().splice(position,
                                  ops.begin()->getBlock()->getOperations(),
                                  ops.begin(), ops.end());
}
inline void moveOpsBefore(OpRange ops, Operation *op) {
  moveOps(ops, op->getBlock(), op->getIterator());
}
inline void moveOpsToEnd(OpRange ops, Block *block) {
  moveOps(ops, block, block->end());
}

/// For code that was inlined, its place in the callee; else `loc`.
inline Location withoutCallers(Location loc) {
  while (auto call = dyn_cast<CallSiteLoc>(loc))
    loc = call.getCallee();
  return loc;
}

} // namespace mlir::joinir

#endif // JOINIR_SUPPORT_OPERATIONS_H
