//===- ScopeOps.cpp - Building and verifying scopes -----------------------===//

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::joinir;

void ScopeOp::build(OpBuilder &, OperationState &state, TypeRange resultTypes) {
  state.addTypes(resultTypes);
  state.addRegion()->emplaceBlock();
  state.addRegion()->emplaceBlock();
}

bool mlir::joinir::isCleanup(Region *region) {
  auto scope = dyn_cast_if_present<ScopeOp>(region->getParentOp());
  return scope && region->getRegionNumber() == 1;
}

static bool endsLikeAnArm(Block *block) {
  return !block->empty() &&
         isa<YieldOp, ExitOpInterface, ub::UnreachableOp>(block->back());
}

LogicalResult ScopeOp::verify() {
  // scope_c1
  if (!endsLikeAnArm(getBody()))
    return emitOpError("needs a body that ends in 'joinir.yield', an exit or "
                       "'ub.unreachable'");
  // scope_c2. An exit reports itself, under scope_c3.
  if (!endsLikeAnArm(getCleanup()) ||
      (yields(getCleanupRegion()) && getCleanup()->back().getNumOperands()))
    return emitOpError("needs a cleanup that ends in a 'joinir.yield' with no "
                       "values, or in 'ub.unreachable'");
  return success();
}
