//===- RegionFlow.h - How values pass through an op's regions ---*- C++ -*-===//
// The verifier of variables and their promotion to SSA values share these
// answers, so that every variable which verifies can be promoted.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_DIALECT_JOINIR_IR_REGIONFLOW_H
#define JOINIR_DIALECT_JOINIR_IR_REGIONFLOW_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::joinir {

enum class RegionFlow : uint8_t {
  /// Unknown: no value can be added to those that enter or leave the regions.
  Opaque,
  /// `joinir.loop`: carriers and results are independent.
  Loop,
  /// `joinir.join`.
  Join,
  /// One region runs once and yields the results. An empty region stands for
  /// one that yields at once.
  Choice,
  /// Like `scf.for`: the carriers of the last trip are the results.
  For,
  /// Like `scf.while`: the first region passes one list of values either to
  /// the second region or to the results.
  While,
};

RegionFlow getRegionFlow(Operation *op);

/// Whether `op` gives values to the carriers or results of joinir control flow.
bool isSender(Operation *op);

/// The carriers or results that the last operands of `sender` go to.
ValueRange getReceivers(Operation *sender);

/// Whether `terminator` hands its operands to its parent, whose flow is not
/// opaque.
bool yieldsToParent(Operation *terminator);

/// Returns a branch in `region` that cannot take one more operand of `type`,
/// or null.
Operation *findBranchThatCannotCarry(Region &region, Type type);

/// Appends `values` to the initial values of the carriers of `loop`.
void appendInits(Operation *loop, ValueRange values);

/// Builds an op like `op` but with `resultTypes`, just before it, and moves
/// the regions there. The caller replaces and erases `op`.
Operation *rebuildWithResults(RewriterBase &rewriter, Operation *op,
                              TypeRange resultTypes);

/// Erases the ops after `op` in its block.
void eraseAfter(RewriterBase &rewriter, Operation *op);

/// Replaces `op` with `block`, its body or the one arm that runs. The last op
/// of the block gives the results if `completes`. Else it ends the block around
/// `op`, which fails unless that belongs to joinir's control flow.
LogicalResult replaceWithBlock(RewriterBase &rewriter, Operation *op,
                               Block *block, bool completes);

} // namespace mlir::joinir

#endif // JOINIR_DIALECT_JOINIR_IR_REGIONFLOW_H
