//===- ControlFlowSemantics.cpp - Calls, cf and scf -----------------------===//
#include "BuiltinSemantics.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::joinir;

static FunctionOpInterface lookupFunction(Operation *user, SymbolRefAttr name,
                                          Frame &frame) {
  return frame.getInterpreter()
      .getSymbolTables()
      .lookupNearestSymbolFrom<FunctionOpInterface>(user, name);
}

static Outcome call(CallOpInterface op, FunctionOpInterface callee,
                    Frame &frame) {
  FailureOr<RuntimeValues> results = frame.getInterpreter().call(
      callee, frame.getAll(op.getArgOperands()), op);
  if (failed(results))
    return failure();
  frame.setAll(op->getResults(), *results);
  return Outcome::next();
}

static void populateFuncSemantics(Semantics &semantics) {
  semantics.addPoisonAware([](func::CallOp op, Frame &frame) {
    return call(op, lookupFunction(op, op.getCalleeAttr(), frame), frame);
  });
  semantics.add([](func::ConstantOp op, Frame &frame) {
    return frame.give(
        op, RuntimeValue::opaque(lookupFunction(op, op.getValueAttr(), frame)));
  });
  semantics.addPoisonAware(
      [](func::CallIndirectOp op, Frame &frame) -> Outcome {
        FailureOr<RuntimeValue> callee =
            frame.getDefined(op.getCallee(), op, "calls");
        if (failed(callee))
          return failure();
        return call(op, callee->getOpaque<FunctionOpInterface>(), frame);
      });
}

static Outcome branch(Block *successor, ValueRange operands, Frame &frame) {
  frame.forward(operands, successor->getArguments());
  return Outcome::branch(successor);
}

static Outcome runCondBranch(cf::CondBranchOp op, const APInt &condition,
                             Frame &frame) {
  if (!condition.isZero())
    return branch(op.getTrueDest(), op.getTrueOperands(), frame);
  return branch(op.getFalseDest(), op.getFalseOperands(), frame);
}

static Outcome runSwitch(cf::SwitchOp op, const APInt &flag, Frame &frame) {
  if (DenseIntElementsAttr cases = op.getCaseValuesAttr())
    for (auto [index, value] : llvm::enumerate(cases.getValues<APInt>()))
      if (value == flag)
        return branch(op.getCaseDestinations()[index],
                      op.getCaseOperands(index), frame);
  return branch(op.getDefaultDestination(), op.getDefaultOperands(), frame);
}

static void populateCFSemantics(Semantics &semantics) {
  semantics.addPoisonAware([](cf::BranchOp op, Frame &frame) {
    return branch(op.getDest(), op.getDestOperands(), frame);
  });
  addBranch(semantics, runCondBranch);
  addBranch(semantics, runSwitch);
  semantics.add([](cf::AssertOp op, Frame &frame) -> Outcome {
    if (!frame.get(op.getArg()).getBoolean())
      return emitError(op.getLoc(), "assertion failed: ") << op.getMsg();
    return Outcome::next();
  });
  semantics.add([](ub::UnreachableOp op, Frame &) -> Outcome {
    return op.emitOpError("was reached");
  });
}

static Outcome runIndexSwitch(scf::IndexSwitchOp op, const APInt &value,
                              Frame &frame) {
  for (auto [match, region] : llvm::zip(op.getCases(), op.getCaseRegions()))
    if (match == value.getSExtValue())
      return frame.runForResults<scf::YieldOp>(region);
  return frame.runForResults<scf::YieldOp>(op.getDefaultRegion());
}

static Outcome runFor(scf::ForOp op, Frame &frame) {
  for (Value bound : {Value(op.getLowerBound()), Value(op.getUpperBound()),
                      Value(op.getStep())})
    if (failed(frame.getDefined(bound, op, "counts with")))
      return failure();
  APInt counter = frame.get(op.getLowerBound()).getInteger();
  APInt end = frame.get(op.getUpperBound()).getInteger();
  APInt step = frame.get(op.getStep()).getInteger();
  bool isUnsigned = op.getUnsignedCmp();
  if (isUnsigned ? step.isZero() : step.isNonPositive())
    return op.emitOpError("has a step that is not positive");

  frame.forward(op.getInitArgs(), op.getResults());
  while (isUnsigned ? counter.ult(end) : counter.slt(end)) {
    frame.set(op.getInductionVar(), counter);
    frame.forward(op.getResults(), op.getRegionIterArgs());
    size_t stackSize = frame.getStackSize();
    if (frame.runForResults<scf::YieldOp>(op.getRegion()).isError())
      return failure();
    // The body is an allocation scope.
    frame.releaseStack(stackSize);
    // Upstream's lowering adds and then compares, so it would not stop here.
    bool overflows = false;
    counter = isUnsigned ? counter.uadd_ov(step, overflows)
                         : counter.sadd_ov(step, overflows);
    if (overflows)
      return op.emitOpError("overflows its induction variable");
  }
  return Outcome::next();
}

static Outcome runWhile(scf::WhileOp op, Frame &frame) {
  scf::ConditionOp test = op.getConditionOp();
  frame.forward(op.getInits(), op.getBeforeArguments());
  while (true) {
    if (frame.run(op.getBefore()).isError())
      return failure();
    FailureOr<RuntimeValue> condition =
        frame.getDefined(test.getCondition(), test, "branches on");
    if (failed(condition))
      return failure();
    if (!condition->getBoolean()) {
      frame.forward(test.getArgs(), op.getResults());
      return Outcome::next();
    }
    frame.forward(test.getArgs(), op.getAfterArguments());
    if (frame.run(op.getAfter()).isError())
      return failure();
    frame.forward(op.getYieldOp().getOperands(), op.getBeforeArguments());
  }
}

static void populateSCFSemantics(Semantics &semantics) {
  addBranch(semantics, runIf<scf::IfOp, scf::YieldOp>);
  addBranch(semantics, runIndexSwitch);
  semantics.addPoisonAware(runFor);
  semantics.addPoisonAware(runWhile);
  semantics.add([](scf::ExecuteRegionOp op, Frame &frame) {
    return frame.runForResults<scf::YieldOp>(op.getRegion());
  });
}

void mlir::joinir::populateControlFlowSemantics(Semantics &semantics) {
  populateFuncSemantics(semantics);
  populateCFSemantics(semantics);
  populateSCFSemantics(semantics);
}
