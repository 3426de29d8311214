//===- Builder.cpp - Structured statements for front ends -----------------===//

#include "joinir/Dialect/JoinIR/IR/Builder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::joinir {

void Builder::fill(Statements body) {
  if (body)
    body();
  end();
}

void Builder::fillElse(Location loc, Statements otherwise) {
  if (otherwise && succeeded(beginElse(loc)))
    fill(otherwise);
}

func::FuncOp Builder::function(Location loc, StringRef name, FunctionType type,
                               function_ref<void(ValueRange)> body) {
  func::FuncOp function = beginFunction(loc, name, type);
  fill([&] { body(function.getArguments()); });
  return function;
}

ValueRange Builder::returnScope(Location loc, TypeRange resultTypes,
                                Statements body) {
  JoinOp join = beginReturnScope(loc, resultTypes);
  fill(body);
  return join.getResults();
}

void Builder::ifThen(Location loc, Value condition, Statements then,
                     Statements otherwise) {
  beginIf(loc, condition);
  fill(then);
  fillElse(loc, otherwise);
}

void Builder::switchOn(Location loc, Value value,
                       ArrayRef<SmallVector<int64_t>> cases,
                       function_ref<void(unsigned)> arm, Statements otherwise) {
  beginSwitch(loc, value, cases);
  for (unsigned index = 0; index < cases.size(); ++index) {
    arm(index);
    (void)nextArm();
  }
  fill(otherwise);
}

/// An arm that exits need give no value.
static SmallVector<Value, 1> evaluate(Builder::Expression arm) {
  Value value = arm();
  return SmallVector<Value, 1>(value ? 1 : 0, value);
}

Value Builder::conditional(Location loc, Type type, Value condition,
                           Expression then, Expression otherwise) {
  IfOp branch = beginConditional(loc, type, condition);
  (void)nextArm(evaluate(then));
  end(evaluate(otherwise));
  return branch.getResult(0);
}

static Value createBool(OpBuilder &builder, Location loc, bool value) {
  return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(value));
}

static Value evaluateCondition(Builder &builder, Location loc,
                               Builder::Expression condition) {
  Value value = condition();
  if (value)
    (void)builder.checkCondition(loc, value);
  return value;
}

Value Builder::logicalAnd(Location loc, Value left, Expression right) {
  return conditional(
      loc, getI1Type(), left,
      [&] { return evaluateCondition(*this, loc, right); },
      [&] { return createBool(*this, loc, false); });
}

Value Builder::logicalOr(Location loc, Value left, Expression right) {
  return conditional(
      loc, getI1Type(), left, [&] { return createBool(*this, loc, true); },
      [&] { return evaluateCondition(*this, loc, right); });
}

LoopOp Builder::loop(Location loc, const LoopParts &parts) {
  LoopOp op = beginLoop(loc);
  if (parts.condition)
    (void)leaveUnless(parts.condition());
  if (parts.step || parts.conditionAfter)
    (void)startStep();
  if (parts.step)
    parts.step();
  (void)beginBody(parts.label);
  fill(parts.body);
  if (parts.conditionAfter)
    (void)leaveUnless(parts.conditionAfter());
  end();
  fillElse(loc, parts.otherwise);
  return op;
}

void Builder::whileLoop(Location loc, Expression condition, Statements body,
                        StringRef label) {
  forLoop(loc, condition, nullptr, body, label);
}

void Builder::forLoop(Location loc, Expression condition, Statements step,
                      Statements body, StringRef label) {
  loop(loc, {condition, step, body, nullptr, nullptr, label});
}

void Builder::doWhileLoop(Location loc, Statements body, Expression condition,
                          StringRef label) {
  loop(loc, {nullptr, nullptr, body, condition, nullptr, label});
}

LoopOp Builder::rangeLoop(Location loc, const CountedRange &range,
                          function_ref<void(Value)> body, Statements otherwise,
                          StringRef label) {
  auto [op, value] = beginRange(loc, range, label);
  body(value);
  end();
  fillElse(loc, otherwise);
  return op;
}

void Builder::labelledBlock(Location loc, StringRef label, Statements body) {
  beginBlock(loc, label);
  fill(body);
}

ScopeOp Builder::scope(Location loc, Statements body, Statements cleanup) {
  ScopeOp op = beginScope(loc);
  fill(body);
  (void)beginCleanup(loc);
  fill(cleanup);
  return op;
}

LogicalResult Builder::defer(Location loc, Statements cleanup) {
  if (failed(beginDefer(loc)))
    return failure();
  fill(cleanup);
  return success();
}

} // namespace mlir::joinir
