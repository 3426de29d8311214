//===- VariableOps.cpp - Mutable variables --------------------------------===//

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

using namespace mlir;
using namespace mlir::joinir;

LogicalResult VarOp::verify() {
  // var_c1
  for (Operation *user : getVariable().getUsers()) {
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
