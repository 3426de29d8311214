//===- EmitMembers.cpp - Boxes, their fields and their methods ------------===//

#include "FunctionEmitter.h"

using namespace mlir;
using namespace mlir::hako;

Typed FunctionEmitter::emitCollection(const Node &node, ArrayRef<Typed> parts) {
  if (node.kind == Node::Array) {
    Typed array = b.callRuntime("NewArray", {}, Kinds::Array);
    for (Typed element : parts)
      b.callRuntime("ArrayPush", {array.value, element.value}, Kinds::Null);
    return array;
  }
  Typed map = b.callRuntime("NewMap", {}, Kinds::Map);
  for (; !parts.empty(); parts = parts.drop_front(2))
    b.callRuntime("MapSet", {map.value, parts[0].value, parts[1].value},
                  Kinds::String);
  return map;
}

Typed FunctionEmitter::emitBox(const Box &box) {
  return b.callRuntime(
      box.isStatic ? "StaticBox" : "NewBox",
      {b.integer(box.number), b.integer(plan.layouts[box.number].size)},
      Kinds::instanceOf(box));
}

Typed FunctionEmitter::emitInstance(const Node &node,
                                    ArrayRef<Typed> arguments) {
  Typed instance = emitBox(*node.box);
  if (node.function)
    emitCall(facts.targets.at(&node).front(), instance, arguments);
  return instance;
}

Typed FunctionEmitter::readField(Value box, const Target &target,
                                 StringRef name) {
  auto [held, flag] =
      plan.layouts[*target.receiver.getBox()].fields[target.field];
  // Explanations call the value by the field's name.
  Location named = joinir::withSourceName(b.loc, name);
  Typed value = {
      GetFieldOp::create(b, named, b.typeOf(held), box, target.field), held};
  if (!flag)
    return value;
  return b.orNull(GetFieldOp::create(b, b.loc, b.getI1Type(), box, *flag),
                  value);
}

void FunctionEmitter::writeField(Value box, const Target &target, Typed value) {
  auto [held, flag] =
      plan.layouts[*target.receiver.getBox()].fields[target.field];
  SetFieldOp::create(b, b.loc, box, target.field, b.as(value, held).value);
  if (flag)
    SetFieldOp::create(b, b.loc, box, *flag,
                       b.logicalNot(b.loc, b.isA(value, Kinds::Null)));
}

Typed FunctionEmitter::emitTarget(const Node &node, const Target &target,
                                  ArrayRef<Typed> operands) {
  Typed receiver = b.as(operands[0], target.receiver);
  if (target.builtin)
    return b.callBuiltin(*target.builtin, receiver, operands.drop_front(),
                         target.result);
  if (target.callee)
    return emitCall(target, receiver, operands.drop_front());
  if (node.kind == Node::Field)
    return readField(receiver.value, target, node.text);
  writeField(receiver.value, target, operands[1]);
  return b.null();
}

/// For a receiver that has no such member.
Typed FunctionEmitter::emitNoTarget(const Node &node, Typed receiver) {
  if (node.kind == Node::Call) {
    auto fail = [&] {
      return b.fail("{} has no method '" + node.text + "' that takes " +
                        Twine(node.operands.size() - 1) + " argument(s)",
                    receiver);
    };
    if (!isToString(node))
      return fail();
    if (receiver.kinds.mayBe(Kinds::Null))
      b.ifThen(b.loc, b.isA(receiver, Kinds::Null), [&] { fail(); });
    return b.text(receiver);
  }
  auto fail = [&] {
    return b.fail("{} has no field '" + node.text + "'", receiver);
  };
  if (node.kind == Node::SetField || !receiver.kinds.mayBe(Kinds::Instance))
    return fail();
  b.require(b.isA(receiver, Kinds::Instance), [&] { fail(); });
  return b.null();
}

Typed FunctionEmitter::emitMember(const Node &node, ArrayRef<Typed> operands,
                                  Kinds kinds) {
  SmallVector<Target, 1> targets = facts.targets.lookup(&node);
  Typed receiver = operands[0], rest = receiver;
  for (const Target &target : targets)
    if (!target.receiver.is(Kinds::Instance) || receiver.kinds.getBox())
      rest.kinds = rest.kinds.without(target.receiver.getBits());
  if (targets.empty())
    return emitNoTarget(node, receiver);
  if (targets.size() == 1 && rest.kinds.isEmpty())
    return emitTarget(node, targets[0], operands);

  // Of several kinds, the receiver is tagged.
  auto emitRest = [&] {
    return rest.kinds.isEmpty()
               ? b.never()
               : emitNoTarget(node, b.as(receiver, rest.kinds));
  };
  Value tag = b.tagOf(receiver);
  if (targets.size() == 1)
    return b.choose(
        b.compare(arith::CmpIPredicate::eq, tag, b.getTag(targets[0].receiver)),
        kinds, [&] { return emitTarget(node, targets[0], operands); },
        emitRest);

  Value result = b.declare(b.loc, "", b.typeOf(kinds));
  auto cases = llvm::map_to_vector(targets, [&](const Target &target) {
    return SmallVector<int64_t>{b.getTag(target.receiver)};
  });
  auto yield = [&](Typed value) {
    b.set(b.loc, result, b.as(value, kinds).value);
  };
  b.switchOn(
      b.loc, tag, cases,
      [&](unsigned index) {
        yield(emitTarget(node, targets[index], operands));
      },
      [&] { yield(emitRest()); });
  return {b.get(b.loc, result), kinds};
}
