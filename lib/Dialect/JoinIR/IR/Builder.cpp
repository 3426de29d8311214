//===- Builder.cpp - Structured statements for front ends -----------------===//

#include "joinir/Dialect/JoinIR/IR/Builder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::joinir {

Builder::Builder(MLIRContext *context) : OpBuilder(context) {
  context->loadDialect<JoinIRDialect, func::FuncDialect>();
}

void Builder::fill(Block *block, Statements body, Statements close) {
  InsertionGuard guard(*this);
  llvm::SaveAndRestore outer(openBlock, {block, nullptr, !isReachable()});
  setInsertionPointToEnd(block);
  if (body)
    body();
  setInsertionPointToEnd(block);
  if (!openBlock.end)
    return close();
  while (&block->back() != openBlock.end)
    block->back().erase();
}

void Builder::fillArm(Location loc, Block *block, Statements body) {
  fill(block, body, [&] { YieldOp::create(*this, loc); });
}

void Builder::markEnd(Operation *terminator) {
  if (!openBlock.end && terminator->getBlock() == openBlock.block)
    openBlock.end = terminator;
}

void Builder::endUnlessCompletes(Operation *op) {
  // A block that is not the builder's gets its terminator from its owner.
  if (op->getBlock() == openBlock.block && !mayComplete(op))
    unreachable(op->getLoc());
}

void Builder::unreachable(Location loc) {
  markEnd(ub::UnreachableOp::create(*this, loc));
}

Value Builder::declare(Location loc, StringRef name, Type type) {
  return VarOp::create(*this, loc, name, type);
}

Value Builder::declare(Location loc, StringRef name, Value initialValue) {
  Value variable = declare(loc, name, initialValue.getType());
  set(loc, variable, initialValue);
  return variable;
}

Value Builder::get(Location loc, Value variable) {
  return GetOp::create(*this, loc, variable);
}

void Builder::set(Location loc, Value variable, Value value) {
  SetOp::create(*this, loc, variable, value);
}

func::FuncOp Builder::function(Location loc, StringRef name, FunctionType type,
                               function_ref<void(ValueRange)> body) {
  auto function = func::FuncOp::create(*this, loc, name, type);
  InsertionGuard guard(*this);
  llvm::SaveAndRestore outer(openBlock, {});
  setInsertionPointToEnd(function.addEntryBlock());
  ValueRange results = returnScope(loc, type.getResults(),
                                   [&] { body(function.getArguments()); });
  func::ReturnOp::create(*this, loc, results);
  return function;
}

ValueRange Builder::returnScope(Location loc, TypeRange resultTypes,
                                Statements body) {
  auto join = JoinOp::create(*this, loc, resultTypes);
  llvm::SaveAndRestore outerJoin(returnJoin, join);
  SmallVector<Target> outerTargets = std::exchange(targets, {});
  fill(join.getBody(), body, [&] {
    if (resultTypes.empty())
      JumpOp::create(*this, loc, join.getLabel());
    else
      unreachable(loc);
  });
  targets = std::move(outerTargets);
  return join.getResults();
}

void Builder::ifThen(Location loc, Value condition, Statements then,
                     Statements otherwise) {
  auto branch = IfOp::create(*this, loc, TypeRange(), condition,
                             /*withElse=*/static_cast<bool>(otherwise));
  fillArm(loc, branch.getThenBlock(), then);
  if (otherwise)
    fillArm(loc, branch.getElseBlock(), otherwise);
  endUnlessCompletes(branch);
}

void Builder::switchOn(Location loc, Value value,
                       ArrayRef<SmallVector<int64_t>> cases,
                       function_ref<void(unsigned)> arm, Statements otherwise) {
  auto branch = SwitchOp::create(*this, loc, TypeRange(), value, cases);
  for (unsigned index = 0; index < cases.size(); ++index)
    fillArm(loc, &branch.getCaseRegions()[index].front(), [&] { arm(index); });
  fillArm(loc, &branch.getDefaultRegion().front(), otherwise);
  endUnlessCompletes(branch);
}

Value Builder::conditional(Location loc, Type type, Value condition,
                           Expression then, Expression otherwise) {
  auto branch = IfOp::create(*this, loc, type, condition, /*withElse=*/true);
  auto fillWith = [&](Block *block, Expression arm) {
    Value value;
    fill(
        block, [&] { value = arm(); },
        [&] { YieldOp::create(*this, loc, value); });
  };
  fillWith(branch.getThenBlock(), then);
  fillWith(branch.getElseBlock(), otherwise);
  endUnlessCompletes(branch);
  return branch.getResult(0);
}

static Value createBool(OpBuilder &builder, Location loc, bool value) {
  return arith::ConstantOp::create(builder, loc, builder.getBoolAttr(value));
}

Value Builder::logicalAnd(Location loc, Value left, Expression right) {
  return conditional(loc, getI1Type(), left, right,
                     [&] { return createBool(*this, loc, false); });
}

Value Builder::logicalOr(Location loc, Value left, Expression right) {
  return conditional(
      loc, getI1Type(), left, [&] { return createBool(*this, loc, true); },
      right);
}

Value Builder::logicalNot(Location loc, Value operand) {
  return arith::XOrIOp::create(*this, loc, operand,
                               createBool(*this, loc, true));
}

void Builder::loop(Location loc, Expression test, Statements body,
                   Statements latch, Expression latchTest, StringRef label) {
  auto op = LoopOp::create(*this, loc, TypeRange());
  auto breakUnless = [&](Expression condition) {
    if (!condition)
      return;
    Value holds = condition();
    Location at = holds.getLoc();
    ifThen(at, logicalNot(at, holds),
           [&] { exitTo(at, op.getLabel(), /*isContinue=*/false); });
  };
  auto runBody = [&](Value next) {
    targets.push_back({label, op.getLabel(), next});
    if (body)
      body();
    targets.pop_back();
  };
  auto trip = [&] {
    breakUnless(test);
    if (!latch && !latchTest)
      return runBody(op.getLabel());
    auto join = JoinOp::create(*this, loc, TypeRange());
    // The step runs after the body, but the source has it first.
    OpenBlock atJoin = openBlock;
    if (latch)
      latch();
    OpenBlock afterStep = std::exchange(openBlock, atJoin);
    fill(
        join.getBody(), [&] { runBody(join.getLabel()); },
        [&] { JumpOp::create(*this, loc, join.getLabel()); });
    setInsertionPointAfter(join);
    endUnlessCompletes(join);
    setInsertionPointToEnd(op.getBody());
    if (!openBlock.end)
      openBlock = afterStep;
    breakUnless(latchTest);
  };
  fill(op.getBody(), trip,
       [&] { ContinueOp::create(*this, loc, op.getLabel()); });
  endUnlessCompletes(op);
}

void Builder::whileLoop(Location loc, Expression condition, Statements body,
                        StringRef label) {
  loop(loc, condition, body, nullptr, nullptr, label);
}

void Builder::forLoop(Location loc, Expression condition, Statements step,
                      Statements body, StringRef label) {
  loop(loc, condition, body, step, nullptr, label);
}

void Builder::doWhileLoop(Location loc, Statements body, Expression condition,
                          StringRef label) {
  loop(loc, nullptr, body, nullptr, condition, label);
}

void Builder::labelledBlock(Location loc, StringRef label, Statements body) {
  auto join = JoinOp::create(*this, loc, TypeRange());
  targets.push_back({label, join.getLabel(), nullptr});
  fill(join.getBody(), body,
       [&] { JumpOp::create(*this, loc, join.getLabel()); });
  targets.pop_back();
  endUnlessCompletes(join);
}

void Builder::exitTo(Location loc, Value label, bool isContinue) {
  if (isa<JoinOp>(label.getParentBlock()->getParentOp()))
    markEnd(JumpOp::create(*this, loc, label));
  else if (isContinue)
    markEnd(ContinueOp::create(*this, loc, label));
  else
    markEnd(BreakOp::create(*this, loc, label));
}

const Builder::Target *Builder::findTarget(Location loc, StringRef label,
                                           StringRef keyword) {
  for (const Target &target : llvm::reverse(targets))
    if (label.empty() ? static_cast<bool>(target.next) : target.name == label)
      return &target;
  if (label.empty())
    emitError(loc) << "'" << keyword << "' is not inside a loop";
  else
    emitError(loc) << "no enclosing statement is labelled '" << label << "'";
  return nullptr;
}

LogicalResult Builder::breakOut(Location loc, StringRef label) {
  const Target *target = findTarget(loc, label, "break");
  if (!target)
    return failure();
  exitTo(loc, target->out, /*isContinue=*/false);
  return success();
}

LogicalResult Builder::continueLoop(Location loc, StringRef label) {
  const Target *target = findTarget(loc, label, "continue");
  if (!target)
    return failure();
  if (!target->next)
    return emitError(loc) << "'" << label << "' does not label a loop";
  exitTo(loc, target->next, /*isContinue=*/true);
  return success();
}

LogicalResult Builder::returnValues(Location loc, ValueRange values) {
  if (!returnJoin)
    return emitError(loc, "'return' is not inside a function");
  if (!llvm::equal(values.getTypes(), returnJoin.getResultTypes()))
    return emitError(loc) << "returns (" << values.getTypes()
                          << ") from a function that returns ("
                          << returnJoin.getResultTypes() << ")";
  markEnd(JumpOp::create(*this, loc, returnJoin.getLabel(), values));
  return success();
}

} // namespace mlir::joinir
