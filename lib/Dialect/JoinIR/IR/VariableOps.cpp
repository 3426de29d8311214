//===- VariableOps.cpp - Mutable variables --------------------------------===//
// These rules admit exactly the variables that can become SSA values, so no
// lowering has to refuse one or put it in memory.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace mlir::joinir;

// var_c3
static LogicalResult verifyBranches(VarOp var, Region &region) {
  Operation *branch = findBranchThatCannotCarry(region, var.getValueType());
  if (!branch)
    return success();
  InFlightDiagnostic diag = var.emitOpError("cannot be passed through '")
                            << branch->getName() << "'";
  diag.attachNote(branch->getLoc())
      << "this branch cannot forward a value of type " << var.getValueType();
  return diag;
}

/// Whether an earlier variable has the same branches checked for the same kind
/// of type. Checking them for each one would be quadratic.
static bool followsSimilarVariable(VarOp var) {
  auto isSimilar = [&](Operation &op) {
    auto type = isa<VarOp>(op) && op.getNumResults() == 1
                    ? dyn_cast<VarType>(op.getResult(0).getType())
                    : VarType();
    return type && LLVM::isCompatibleOuterType(type.getValueType()) ==
                       LLVM::isCompatibleOuterType(var.getValueType());
  };
  for (Operation *op = var->getPrevNode(); op; op = op->getPrevNode())
    if (isSimilar(*op))
      return true;
  for (Block *block = var->getBlock()->getPrevNode(); block;
       block = block->getPrevNode())
    if (llvm::any_of(llvm::reverse(*block), isSimilar))
      return true;
  return false;
}

// set_c1
static LogicalResult verifyReachesOut(Operation *set, VarOp var) {
  // A use outside the variable's region is for MLIR's dominance check.
  Region *home = var->getParentRegion();
  if (!home->isAncestor(set->getParentRegion()))
    return success();
  for (Region *region = set->getParentRegion(); region != home;
       region = region->getParentRegion()) {
    Operation *parent = region->getParentOp();
    // Scopes are removed before variables become values.
    if (getRegionFlow(parent) == RegionFlow::Opaque && !isa<ScopeOp>(parent)) {
      InFlightDiagnostic diag =
          set->emitOpError("cannot assign a variable declared outside '")
          << parent->getName() << "'";
      diag.attachNote(parent->getLoc())
          << "the new value could not be passed out of this op";
      return diag;
    }
    if (failed(verifyBranches(var, *region)))
      return failure();
  }
  return success();
}

LogicalResult VarOp::verify() {
  Region *home = (*this)->getParentRegion();
  if (!home)
    return success();
  // var_c2
  if (!mayHaveSSADominance(*home))
    return emitOpError("cannot be in a graph region, whose ops have no order");
  if (!home->hasOneBlock() && !followsSimilarVariable(*this) &&
      failed(verifyBranches(*this, *home)))
    return failure();

  for (Operation *user : getVariable().getUsers()) {
    if (isa<SetOp>(user) && failed(verifyReachesOut(user, *this)))
      return failure();
    // var_c1
    if (isa<GetOp, SetOp>(user))
      continue;
    InFlightDiagnostic diag =
        emitOpError("may be used only by 'joinir.get' and 'joinir.set'");
    diag.attachNote(user->getLoc()) << "used by '" << user->getName() << "'";
    return diag;
  }
  return success();
}

// access_c1
static LogicalResult verifyAccess(Operation *op, Value variable) {
  if (!variable.getDefiningOp<VarOp>())
    return op->emitOpError("needs a variable that a 'joinir.var' declares");
  return success();
}

LogicalResult GetOp::verify() { return verifyAccess(*this, getVariable()); }

LogicalResult SetOp::verify() { return verifyAccess(*this, getVariable()); }
