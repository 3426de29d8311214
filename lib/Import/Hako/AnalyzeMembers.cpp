//===- AnalyzeMembers.cpp - Kinds through calls and fields ----------------===//

#include "BodyAnalysis.h"

using namespace mlir;
using namespace mlir::hako;

Kinds BodyAnalysis::addTarget(const Node &node, Target target) {
  if (!facts)
    return target.result;
  facts->targets[&node].push_back(target);
  if (target.callee)
    facts->callees.insert(target.callee);
  return target.result;
}

Version &BodyAnalysis::call(const Function &function, Kinds receiver,
                            ArrayRef<Known> arguments) {
  SmallVector<Kinds> kinds;
  if (function.hasReceiver())
    kinds.push_back(receiver);
  for (Known argument : arguments)
    kinds.push_back(argument.kinds);
  clobberHeap();
  return inference.getVersion(function, kinds);
}

SmallVector<const Box *> BodyAnalysis::getBoxes(Kinds receiver,
                                                StringRef member) {
  const Program &program = inference.program;
  if (std::optional<unsigned> number = receiver.getBox())
    return {&program.boxes[*number]};
  auto owners = program.boxesWithMember.find(member);
  if (!receiver.mayBe(Kinds::Instance) ||
      owners == program.boxesWithMember.end())
    return {};
  return llvm::filter_to_vector(owners->second, [&](const Box *box) {
    return !inference.read(inference.getInstances(*box), version).isEmpty();
  });
}

Known BodyAnalysis::evaluateNew(const Node &node, ArrayRef<Known> arguments) {
  const Box &box = *node.box;
  Kinds kinds = Kinds::instanceOf(box);
  inference.write(inference.getInstances(box), kinds);
  for (auto [name, field] : box.fields)
    if (!node.function || !node.function->initializedFields.contains(name))
      inference.write(inference.getField(box, field), Kinds::Null);
  if (!node.function)
    return fresh(kinds);
  Version &birth = call(*node.function, kinds, arguments);
  Kinds result = addTarget(
      node, {kinds, inference.read(birth.result, version), nullptr, &birth});
  return fresh(result.isEmpty() ? Kinds() : kinds);
}

Kinds BodyAnalysis::callBuiltin(const Builtin &builtin,
                                ArrayRef<Known> arguments) {
  if (builtin.action == Builtin::Substring && arguments.size() == 2 &&
      arguments[0].symbol == arguments[1].symbol &&
      arguments[1].offset == int64_t(arguments[0].offset) + 1)
    return Kinds::Short;
  if (builtin.receiver != Kinds::String && builtin.action != Builtin::Size &&
      builtin.action != Builtin::Get)
    clobberHeap();

  Kinds result =
      builtin.action == Builtin::Size ? Kinds::integerOf(1) : builtin.result;
  // An index that is not an integer gives the text of an error.
  if (builtin.action == Builtin::Get && !arguments[0].kinds.is(Kinds::Int))
    result |= Kinds::String;
  switch (builtin.traffic) {
  case Builtin::None:
    break;
  case Builtin::ReadsElement:
    return result | inference.read(inference.elements, version);
  case Builtin::ReadsMapValue:
    return result | inference.read(inference.mapValues, version);
  case Builtin::AddsElement:
    inference.write(inference.elements, arguments.back().kinds);
    break;
  case Builtin::AddsMapValue:
    inference.write(inference.mapValues, arguments.back().kinds);
    break;
  case Builtin::ListsStrings:
    inference.write(inference.elements, Kinds::String);
    break;
  case Builtin::ListsMapValues:
    inference.write(inference.elements,
                    inference.read(inference.mapValues, version));
    break;
  }
  return result;
}

Known BodyAnalysis::evaluateCall(const Node &node, ArrayRef<Known> operands) {
  Known receiver = operands.front();
  ArrayRef<Known> arguments = operands.drop_front();
  Kinds result;
  unsigned accepted = 0;
  bool onlyMeasures = true;
  for (Kinds::Bits family : families) {
    const Builtin *builtin =
        receiver.kinds.mayBe(family)
            ? Builtin::find(family, node.text, arguments.size())
            : nullptr;
    if (!builtin)
      continue;
    result |= addTarget(node, {receiver.kinds.only(family),
                               callBuiltin(*builtin, arguments), builtin});
    accepted |= family;
    onlyMeasures &= builtin->action == Builtin::Size;
  }
  bool isOverridden = false;
  for (const Box *box : getBoxes(receiver.kinds, node.text)) {
    const Function *method = box->methods.lookup(node.text);
    if (!method || method->getNumArguments() != arguments.size())
      continue;
    Version &callee = call(*method, Kinds::instanceOf(*box), arguments);
    result |= addTarget(node, {Kinds::instanceOf(*box),
                               inference.read(callee.result, version), nullptr,
                               &callee});
    accepted |= Kinds::Instance;
    onlyMeasures = false;
    isOverridden = receiver.kinds.getBox().has_value();
  }
  if (isToString(node)) {
    accepted = ~unsigned(Kinds::Null);
    onlyMeasures = false;
    if (receiver.kinds.without(isOverridden ? Kinds::Instance : 0)
            .mayBe(accepted))
      result |= Kinds::String;
  }
  narrow(state, *node.operands[0], receiver,
         [&](Kinds kinds) { return kinds.mayBe(accepted); });
  return onlyMeasures ? readFrom(receiver, "length()", result) : fresh(result);
}

Known BodyAnalysis::evaluateField(const Node &node, ArrayRef<Known> operands) {
  Known receiver = operands.front();
  bool writes = node.kind == Node::SetField, isDeclared = false;
  Kinds result;
  for (const Box *box : getBoxes(receiver.kinds, node.text)) {
    const auto *found = box->fields.find(node.text);
    if (found == box->fields.end())
      continue;

    Cell &field = inference.getField(*box, found->second);
    if (writes)
      inference.write(field, operands.back().kinds);
    Kinds held = writes ? field.kinds : inference.read(field, version);
    addTarget(node,
              {Kinds::instanceOf(*box), held, nullptr, nullptr, found->second});
    result |= writes ? Kinds::Null : held;
    isDeclared = receiver.kinds.getBox().has_value();
  }
  narrow(state, *node.operands[0], receiver,
         [](Kinds kinds) { return kinds.is(Kinds::Instance); });
  if (writes) {
    clobberHeap();
    return fresh(result);
  }
  if (receiver.kinds.mayBe(Kinds::Instance) && !isDeclared)
    result |= Kinds::Null;
  return readFrom(receiver, node.text, result);
}
