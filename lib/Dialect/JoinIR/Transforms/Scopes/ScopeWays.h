//===- ScopeWays.h - The ways out of a scope --------------------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SCOPES_SCOPEWAYS_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SCOPES_SCOPEWAYS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::joinir::scopes {

/// A result of a join: the one with this number among those of this type.
using ResultKey = std::pair<Type, unsigned>;

/// Where control goes after the last cleanup on its way.
struct Destination {
  /// The kind of exit that goes there, and its label. The label is null for the
  /// op after a scope.
  OperationName kind;
  Value label;
  Location loc;
  SmallVector<ResultKey> keys;
  int64_t number;
  /// How many scopes lie around the last one that is left on the way.
  unsigned depth;
};

/// A value on its way out. Scopes at less than `depth` do not pass it on.
struct Passed {
  Value value;
  unsigned depth;
};

/// A way out of a scope: a block whose terminator is still to be made.
struct Way {
  Block *block;
  Location loc;
  /// Null if there are several. Then `selector` holds the number of one.
  const Destination *destination;
  /// The least depth among its destinations.
  unsigned depth;
  Value selector = {};
  llvm::MapVector<ResultKey, Passed> values = {};
};

/// What is known of a scope whose body is being read.
struct OpenScope {
  OpenScope(ScopeOp op, unsigned depth) : op(op), depth(depth) {}

  ScopeOp op;
  unsigned depth;
  /// Where the yield of its body goes.
  const Destination *end = nullptr;
  std::vector<Way> ways;
  /// The destinations for which this is the last scope on the way, and those
  /// among them that a way leads to.
  DenseMap<std::pair<Value, OperationName>, const Destination *> known;
  SetVector<const Destination *> reached;
};

/// What a dispatch chooses between: the destinations that a scope is the last
/// one for, and null for all that lie beyond the next scope.
using Branches = SmallVector<const Destination *>;

/// Replaces the body with a join that all its ways jump to. Returns the values
/// and the selector as they are after that join.
Way joinWays(OpenScope &open, const Branches &branches);

/// Builds a join whose body is `block`, the only block of its region.
JoinOp createJoinAround(OpBuilder &builder, Location loc, Block *block,
                        TypeRange resultTypes);

} // namespace mlir::joinir::scopes

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_SCOPES_SCOPEWAYS_H
