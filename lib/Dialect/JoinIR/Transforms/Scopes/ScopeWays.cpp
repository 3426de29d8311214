//===- ScopeWays.cpp - Lead the ways out of a scope to one join -----------===//
// The join's first result is the selector, if control can go on to several
// places. A way passes poison for the results that only other destinations
// read. The dispatch never sends it to one of those.
//===----------------------------------------------------------------------===//

#include "ScopeWays.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::scopes;

JoinOp scopes::createJoinAround(OpBuilder &builder, Location loc, Block *block,
                                TypeRange resultTypes) {
  auto join = JoinOp::create(builder, loc, resultTypes);
  join.getRegion().takeBody(*block->getParent());
  block->addArgument(builder.getType<LabelType>(),
                     withSourceName(loc, "cleanup"));
  return join;
}

/// The one destination of the ways that go beyond the next scope, or null.
static const Destination *findOnlyOnward(const OpenScope &open) {
  SmallPtrSet<const Destination *, 2> onward;
  for (const Way &way : open.ways)
    if (way.depth < open.depth)
      onward.insert(way.destination);
  return onward.size() == 1 ? *onward.begin() : nullptr;
}

Way scopes::joinWays(OpenScope &open, const Branches &branches) {
  OpBuilder builder(open.op);
  Location loc = open.op.getLoc();
  Way joined{nullptr, loc, findOnlyOnward(open), open.depth};
  DenseSet<ResultKey> differing;
  for (Way &way : open.ways) {
    joined.depth = std::min(joined.depth, way.depth);
    for (auto [key, passed] : way.values) {
      Passed &merged = joined.values.insert({key, passed}).first->second;
      merged.depth = std::min(merged.depth, passed.depth);
      if (merged.value != passed.value)
        differing.insert(key);
    }
  }

  // A flag is enough to tell two destinations apart. It is set for the first.
  bool hasUnknown =
      llvm::any_of(open.ways, [](const Way &way) { return !way.destination; });
  bool passesSelector = joined.depth < open.depth && !joined.destination;
  bool usesFlag = branches.size() == 2 && !hasUnknown && !passesSelector;
  const Destination *flagged = branches[0] ? branches[0] : joined.destination;
  bool hasSelector = branches.size() > 1 || passesSelector;

  SmallVector<Type> types;
  if (hasSelector)
    types.push_back(builder.getIntegerType(usesFlag ? 1 : 32));
  SmallVector<ResultKey> keys;
  for (auto [key, merged] : joined.values) {
    if (differing.contains(key) ||
        open.op.getBodyRegion().isAncestor(merged.value.getParentRegion())) {
      keys.push_back(key);
      types.push_back(key.first);
    }
  }
  JoinOp join = createJoinAround(builder, loc, open.op.getBody(), types);

  for (Way &way : open.ways) {
    builder.setInsertionPointToEnd(way.block);
    SmallVector<Value> values;
    if (hasSelector && !way.destination)
      values.push_back(way.selector);
    else if (hasSelector)
      values.push_back(arith::ConstantIntOp::create(
          builder, way.loc, types[0],
          usesFlag ? way.destination == flagged : way.destination->number));
    for (ResultKey key : keys) {
      Value value = way.values.lookup(key).value;
      values.push_back(
          value ? value : ub::PoisonOp::create(builder, way.loc, key.first));
    }
    JumpOp::create(builder, way.loc, join.getLabel(), values);
  }

  if (hasSelector)
    joined.selector = join.getResult(0);
  for (auto [key, result] :
       llvm::zip(keys, join.getResults().take_back(keys.size())))
    joined.values[key].value = result;
  return joined;
}
