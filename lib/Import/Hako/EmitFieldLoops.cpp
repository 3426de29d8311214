//===- EmitFieldLoops.cpp - Keep fields in variables through a loop -------===//
// A scanner whose cursor is `me.pos` stores to memory in each trip, and a scan
// cannot do that. So a loop keeps a field of `me` in a variable if nothing else
// in it can reach a field of that name, and stores it back as it ends. Small
// methods of `me`, such as `peek` and `advance`, are emitted in place so that
// they use the variable too. An error needs no store: it ends the program.
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::hako;

/// The most nodes in one method that is emitted in place, and in all of a
/// loop's.
static constexpr unsigned maxAccessorSize = 80, maxAccessorsSize = 1000;

const Target *hako::getOwnTarget(const PlannedFunction &function,
                                 const Node &node) {
  const Function &source = function.version.function;
  auto targets = function.facts.targets.find(&node);
  if (targets == function.facts.targets.end() || node.kind == Node::New)
    return nullptr;
  const Node &receiver = *node.operands[0];
  bool isMe =
      source.hasReceiver()
          ? receiver.kind == Node::Variable && receiver.number == 0
          : receiver.kind == Node::StaticBox && receiver.box == source.box;
  return isMe && function.facts.kinds.lookup(&receiver).getBox()
             ? &targets->second.front()
             : nullptr;
}

bool hako::isAccessor(const PlannedFunction &function) {
  return function.fields.any() && !function.takesDepth &&
         !function.facts.hasLoop &&
         function.facts.kinds.size() <= maxAccessorSize;
}

namespace {
/// How the parts of a loop use fields.
struct FieldUses {
  explicit FieldUses(const Plan &plan)
      : plan(plan), reachedOtherwise(plan.fieldNumbers.size()) {}

  void visit(const PlannedFunction &function, const Node &node);

  const Plan &plan;
  llvm::MapVector<StringRef, KeptField> own;
  BitVector reachedOtherwise;
  unsigned accessorsSize = 0;
  bool inHandler = false;
};
} // namespace

void FieldUses::visit(const PlannedFunction &function, const Node &node) {
  if (!function.facts.kinds.contains(&node) || accessorsSize > maxAccessorsSize)
    return;
  for (const Node *operand : node.operands) {
    bool isHandler = node.kind == Node::Cleanup && operand == node.operands[1];
    llvm::SaveAndRestore inside(inHandler, inHandler || isHandler);
    visit(function, *operand);
  }
  auto targets = function.facts.targets.find(&node);
  if (targets == function.facts.targets.end())
    return;

  // A handler may run after a `return` has stored the kept fields.
  bool isOwn = !inHandler && getOwnTarget(function, node);
  for (const Target &target : targets->second) {
    if (target.callee) {
      const PlannedFunction &callee = plan.get(target.callee);
      if (isOwn && isAccessor(callee)) {
        accessorsSize += callee.facts.kinds.size();
        visit(callee, *callee.version.function.body);
      } else {
        reachedOtherwise |= callee.fields;
      }
    } else if (!target.builtin && isOwn) {
      own.insert({node.text, {target.field, target.result}})
          .first->second.isAssigned |= node.kind == Node::SetField;
    } else if (!target.builtin) {
      reachedOtherwise.set(plan.fieldNumbers.at(node.text));
    }
  }
}

/// Whether `node` holds a `break` or `continue`, as an arm of a `match` can.
static bool mayLeave(const Node &node) {
  return node.kind == Node::Break || node.kind == Node::Continue ||
         llvm::any_of(node.operands,
                      [](const Node *operand) { return mayLeave(*operand); });
}

void FunctionEmitter::keepFields(const Node &loop) {
  if (!source.box || function.fields.none() || mayLeave(*loop.operands[0]))
    return;
  FieldUses uses(plan);
  uses.visit(function, loop);
  if (uses.accessorsSize > maxAccessorsSize)
    return;
  for (auto [name, field] : uses.own) {
    if (uses.reachedOtherwise.test(plan.fieldNumbers.at(name)) ||
        !needsValue(field.kinds) || findKeptField(field.position))
      continue;
    field.box = source.hasReceiver() ? me : emitBox(*source.box).value;
    Typed stored = {GetFieldOp::create(b, b.loc, field.box, field.position),
                    Kinds::Any};
    field.variable = b.declare(b.loc, name, b.as(stored, field.kinds).value);
    keptFields.push_back(field);
  }
}

const KeptField *FunctionEmitter::findKeptField(unsigned position) const {
  const auto *found = llvm::find_if(keptFields, [&](const KeptField &field) {
    return field.position == position;
  });
  return found == keptFields.end() ? nullptr : found;
}

void FunctionEmitter::storeFields(ArrayRef<KeptField> fields) {
  for (const KeptField &field : fields)
    if (field.isAssigned)
      SetFieldOp::create(
          b, b.loc, field.box, field.position,
          b.convert({b.get(b.loc, field.variable), field.kinds}, Form::Tagged));
}

std::optional<Typed>
FunctionEmitter::emitOnKeptFields(const Node &node, ArrayRef<Typed> operands) {
  const Target *target =
      keptFields.empty() ? nullptr : getOwnTarget(function, node);
  if (!target)
    return std::nullopt;
  if (target->callee) {
    const PlannedFunction &callee = plan.get(target->callee);
    if (!isAccessor(callee))
      return std::nullopt;
    FunctionEmitter inPlace(b, program, plan, callee);
    inPlace.keptFields = keptFields;
    inPlace.isInPlace = true;
    ValueRange results =
        b.returnScope(b.loc, getResultTypes(callee.version), [&] {
          inPlace.emitBody(operands.drop_front(!source.hasReceiver()));
        });
    return results.empty() ? b.null() : Typed{results[0], target->result};
  }
  const KeptField *field = findKeptField(target->field);
  if (!field)
    return std::nullopt;
  if (node.kind == Node::Field)
    return Typed{b.get(b.loc, field->variable), field->kinds};
  b.set(b.loc, field->variable, b.as(operands[1], field->kinds).value);
  return b.null();
}
