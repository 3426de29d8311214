//===- EmitFlow.cpp - Variables and control flow --------------------------===//

#include "FunctionEmitter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::hako;

/// Past this depth, `else if` chains are emitted side by side, not nested.
static constexpr unsigned maxElseDepth = 64;

void FunctionEmitter::declare(unsigned variable) {
  for (unsigned form = 0; form < numForms; ++form)
    if (facts.forms[variable] >> form & 1)
      slots[variable][form] =
          b.declare(b.loc, source.variables[variable], b.typeOf(Form(form)));
}

void FunctionEmitter::assign(unsigned variable, Typed value) {
  for (auto [index, slot] : llvm::enumerate(slots[variable])) {
    // No test tells a short string from a long one, so none narrows to that.
    Form form = Form(index);
    if (slot && value.kinds.mayBe(getBits(form)) &&
        (form != Form::Short || !value.kinds.mayBe(Kinds::Long)))
      b.set(b.loc, slot, b.convert(value, form));
  }
}

Value FunctionEmitter::emitCondition(const Node &node) {
  Typed value = emit(node);
  llvm::SaveAndRestore at(b.loc, node.loc);
  return b.truth(value);
}

Typed FunctionEmitter::emitLogic(const Node &node) {
  Value result = emitCondition(*node.operands[0]);
  if (node.kind == Node::Not)
    return {b.logicalNot(b.loc, result), Kinds::Bool};
  for (const Node *operand : llvm::drop_begin(node.operands)) {
    if (!facts.kinds.contains(operand))
      break;
    auto next = [&] { return emitCondition(*operand); };
    result = node.kind == Node::And ? b.logicalAnd(b.loc, result, next)
                                    : b.logicalOr(b.loc, result, next);
  }
  return {result, Kinds::Bool};
}

Typed FunctionEmitter::emitNestedArms(ArrayRef<Node *> parts, Kinds kinds) {
  if (parts.size() == 1)
    return emit(*parts[0]);
  Value condition = emitCondition(*parts[0]);
  auto then = [&] { return emit(*parts[1]); };
  auto otherwise = [&] {
    llvm::SaveAndRestore deeper(elseDepth, elseDepth + (parts.size() > 3));
    llvm::SaveAndRestore at(b.loc, parts[2]->loc);
    return emitNestedArms(parts.drop_front(2), kinds);
  };
  if (!facts.kinds.contains(parts[1]))
    return otherwise();
  if (!facts.kinds.contains(parts[2]))
    return then();
  if (needsValue(kinds))
    return b.choose(condition, kinds, then, otherwise);
  if (parts[2]->kind == Node::Block && parts[2]->operands.empty())
    b.ifThen(b.loc, condition, [&] { then(); });
  else
    b.ifThen(b.loc, condition, [&] { then(); }, [&] { otherwise(); });
  return b.null();
}

Typed FunctionEmitter::emitFlatArms(ArrayRef<Node *> parts, Kinds kinds) {
  constexpr StringLiteral label = "arms";
  Value result =
      needsValue(kinds) ? b.declare(b.loc, "", b.typeOf(kinds)) : nullptr;
  auto runArm = [&](const Node &arm) {
    Typed value = emit(arm);
    if (result)
      b.set(b.loc, result, b.as(value, kinds).value);
    (void)b.breakOut(b.loc, label);
  };
  b.labelledBlock(b.loc, label, [&] {
    for (; parts.size() > 1; parts = parts.drop_front(2))
      b.ifThen(parts[0]->loc, emitCondition(*parts[0]),
               [&] { runArm(*parts[1]); });
    runArm(*parts[0]);
  });
  return result ? Typed{b.get(b.loc, result), kinds} : b.null();
}

Typed FunctionEmitter::emitChoice(const Node &node, Kinds kinds) {
  if (node.kind == Node::If)
    kinds = Kinds::Null;
  size_t numElseIfs = node.operands.size() / 2 - (node.operands.size() > 1);
  return elseDepth + numElseIfs <= maxElseDepth
             ? emitNestedArms(node.operands, kinds)
             : emitFlatArms(node.operands, kinds);
}

void FunctionEmitter::emitLoop(const Node &node) {
  const Node &test = *node.operands[0];
  auto condition = [&] { return emitCondition(test); };
  bool isEndless = test.kind == Node::Bool && test.number;
  b.whileLoop(node.loc,
              isEndless ? nullptr : ValueBuilder::Expression(condition),
              [&] { emit(*node.operands[1]); });
}

Typed FunctionEmitter::emitCleanup(const Node &node, Kinds kinds) {
  Value result =
      needsValue(kinds) ? b.declare(b.loc, "", b.typeOf(kinds)) : nullptr;
  auto body = [&] {
    Typed value = emit(*node.operands[0]);
    if (result)
      b.set(b.loc, result, b.as(value, kinds).value);
  };
  b.scope(node.loc, body, [&] { emit(*node.operands[1]); });
  return result ? Typed{b.get(b.loc, result), kinds} : b.null();
}

/// For a node that first evaluates all of its operands.
Typed FunctionEmitter::emitStrict(const Node &node, ArrayRef<Typed> operands,
                                  Kinds kinds) {
  switch (node.kind) {
  case Node::Bool:
    return b.boolean(node.number);
  case Node::Int:
    return {b.integer(node.number), Kinds::Int};
  case Node::Float:
    return {b.fold<arith::ConstantOp>(
                b.getF64FloatAttr(llvm::bit_cast<double>(node.number))),
            Kinds::Float};
  case Node::String:
    return b.string(node.text);
  case Node::Array:
  case Node::Map:
    return emitCollection(node, operands);
  case Node::NewFile:
    return b.callRuntime("NewFile", {}, Kinds::File);
  case Node::NewConsole:
    return b.callRuntime("NewConsole", {}, Kinds::Console);
  case Node::Variable:
    if (!needsValue(kinds))
      return b.null();
    return {b.get(b.loc, slots[node.number][unsigned(getForm(kinds))]), kinds};
  case Node::Declare:
    declare(node.number);
    [[fallthrough]];
  case Node::Assign:
    assign(node.number, operands[0]);
    return operands[0];
  case Node::Unary:
    return b.unary(node, operands[0]);
  case Node::Binary:
    return b.binary(node, operands[0], operands[1]);
  case Node::Sequence:
    return operands.empty() ? b.null() : operands.back();
  case Node::Break:
    (void)b.breakOut(b.loc);
    return b.never();
  case Node::Continue:
    (void)b.continueLoop(b.loc);
    return b.never();
  case Node::Return:
    emitReturn(operands[0]);
    return b.never();
  case Node::Print:
    return b.callRuntime("Print", operands[0].value, Kinds::Null);
  case Node::GetEnv:
    return b.callRuntime("GetEnv", b.text(operands[1]).value, kinds);
  case Node::New:
  case Node::StaticBox:
    return emitInstance(node, operands);
  case Node::Call:
  case Node::Field:
  case Node::SetField:
    return emitMember(node, operands, kinds);
  default:
    return b.null();
  }
}

Typed FunctionEmitter::emitReached(const Node &node, Kinds kinds) {
  if (node.kind == Node::If || node.kind == Node::Choice)
    return emitChoice(node, kinds);
  if (node.kind == Node::Not || node.kind == Node::And || node.kind == Node::Or)
    return emitLogic(node);
  if (node.kind == Node::Cleanup)
    return emitCleanup(node, kinds);
  if (node.kind == Node::Loop) {
    emitLoop(node);
    return b.null();
  }
  SmallVector<Typed, 3> operands;
  for (const Node *operand : node.operands)
    operands.push_back(emit(*operand));
  return b.isReachable() ? emitStrict(node, operands, kinds) : b.never();
}

Typed FunctionEmitter::emit(const Node &node) {
  auto found = facts.kinds.find(&node);
  if (found == facts.kinds.end() || !b.isReachable())
    return b.never();
  llvm::SaveAndRestore at(b.loc, node.loc);
  Typed value = emitReached(node, found->second);
  return found->second.isEmpty() ? b.never() : b.as(value, found->second);
}
