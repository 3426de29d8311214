//===- JoinIRSemantics.cpp - Loops, joins, branches and variables ---------===//
// An exit has no handler: it leaves region after region, until the op that
// owns its label sees it go by.
//===----------------------------------------------------------------------===//

#include "BuiltinSemantics.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

using namespace mlir;
using namespace mlir::joinir;

/// The exit that ended a region, if it names `label`.
static ExitOpInterface getExitTo(Value label, Outcome outcome) {
  auto exit = dyn_cast_if_present<ExitOpInterface>(outcome.getTerminator());
  return exit && exit.getLabel() == label ? exit : nullptr;
}

static Outcome runLoop(LoopOp loop, Frame &frame) {
  frame.forward(loop.getInitialValues(), loop.getCarriers());
  while (true) {
    Outcome outcome = frame.run(loop.getRegion());
    ExitOpInterface exit = getExitTo(loop.getLabel(), outcome);
    if (!exit)
      return outcome;
    if (isa<BreakOp>(exit)) {
      frame.forward(exit.getValues(), loop.getResults());
      return Outcome::next();
    }
    frame.forward(exit.getValues(), loop.getCarriers());
  }
}

static Outcome runJoin(JoinOp join, Frame &frame) {
  Outcome outcome = frame.run(join.getRegion());
  ExitOpInterface jump = getExitTo(join.getLabel(), outcome);
  if (!jump)
    return outcome;
  frame.forward(jump.getValues(), join.getResults());
  return Outcome::next();
}

static Outcome runSwitch(SwitchOp op, const APInt &value, Frame &frame) {
  for (auto [index, arm] : llvm::enumerate(op.getCaseRegions()))
    if (llvm::is_contained(op.getCaseValues(index), value))
      return frame.runForResults<YieldOp>(arm);
  return frame.runForResults<YieldOp>(op.getDefaultRegion());
}

static Outcome runScope(ScopeOp scope, Frame &frame) {
  Outcome outcome = frame.runForResults<YieldOp>(scope.getBodyRegion());
  Operation *leaving = outcome.getTerminator();
  if (outcome.isError() || (leaving && !isa<ExitOpInterface>(leaving)))
    return outcome;
  // The values that an exit passes stay in the frame meanwhile. The cleanup
  // cannot change them, as it defines none of them.
  Outcome cleanup = frame.run(scope.getCleanupRegion());
  return isa_and_nonnull<YieldOp>(cleanup.getTerminator()) ? outcome : cleanup;
}

/// A variable is a cell that holds a value.
static RuntimeValue &getCell(Value variable, Frame &frame) {
  return frame.get(variable).getOpaque<RuntimeValue>();
}

void mlir::joinir::populateJoinIRSemantics(Semantics &semantics) {
  semantics.addPoisonAware(runLoop);
  semantics.addPoisonAware(runJoin);
  addBranch(semantics, runIf<IfOp, YieldOp>);
  addBranch(semantics, runSwitch);
  semantics.addPoisonAware(runScope);
  semantics.add([](VarOp op, Frame &frame) {
    return frame.give(op, RuntimeValue::opaque(RuntimeValue::poison()));
  });
  semantics.add([](GetOp op, Frame &frame) {
    return frame.give(op, getCell(op.getVariable(), frame));
  });
  semantics.addPoisonAware([](SetOp op, Frame &frame) {
    getCell(op.getVariable(), frame) = frame.get(op.getValue());
    return Outcome::next();
  });
}
