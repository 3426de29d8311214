//===- Paths.cpp - Where control goes, and with which values --------------===//
// An answer is a `Test`, which for a value is never negated. It is null if no
// open path cares what it is.
//===----------------------------------------------------------------------===//

#include "Paths.h"

using namespace mlir;
using namespace mlir::joinir;

/// Up to this many destinations each have a flag and values of their own. More
/// share a code and a pool of values, so that an op's results stay few.
static constexpr unsigned maxFlags = 3;

void Destination::assign(unsigned position, Slot slot) {
  slots[position] = slot;
  positions[slot.own] = position;
  positions[slot.pooled] = position;
}

void Path::refresh() {
  open.clear();
  for (Path *child : children)
    if (child)
      open |= child->open;
}

static bool isOpen(const Path *path, unsigned number) {
  return path && number < path->open.size() && path->open[number];
}

bool mlir::joinir::mayGoTo(const Path *path, const Destination &destination) {
  return isOpen(path, destination.number);
}

bool mlir::joinir::alwaysGoesTo(const Path *path,
                                const Destination &destination) {
  return mayGoTo(path, destination) && path->open.count() == 1;
}

std::optional<unsigned>
mlir::joinir::findOnlyArm(const Path *path, const Destination &destination) {
  if (!path || path->kind != Path::Kind::Fork)
    return std::nullopt;
  std::optional<unsigned> only;
  for (auto [arm, child] : llvm::enumerate(path->children))
    if (mayGoTo(child, destination) && std::exchange(only, arm))
      return std::nullopt;
  return only;
}

Path *Paths::exit(Destination &destination, ValueRange values,
                  Tensors tensors) {
  Path &path = paths.emplace_back();
  path.kind = Path::Kind::Exit;
  path.open.resize(destination.number + 1);
  path.open.set(destination.number);
  path.destination = &destination;
  path.values.assign(values.begin(), values.end());
  path.tensors = std::move(tensors);
  return &path;
}

Path *Paths::fork(Draft *draft) {
  Path &path = paths.emplace_back();
  path.kind = Path::Kind::Fork;
  path.draft = draft;
  path.children.resize(draft->ends.size());
  return &path;
}

Path *Paths::past(Path *inner, const Destination &reached, Draft *loop) {
  Path &path = paths.emplace_back();
  path.kind = Path::Kind::Past;
  path.draft = loop;
  path.children = {inner};
  path.refresh();
  if (mayGoTo(&path, reached))
    path.open.reset(reached.number);
  return &path;
}

Test Paths::getFlag(Path *path, const Destination &destination) {
  Test flag = ask(path, {Question::Kind::Flag, createName(), &destination});
  return flag.condition ? flag : Test{drafts.constants.getBool(false)};
}

Value Paths::getValue(Path *path, const Destination &destination,
                      unsigned position) {
  Slot slot = destination.slots[position];
  if (!slot.own)
    return nullptr;
  if (slot.own == slot.pooled)
    return getTensor(path, slot.own);
  return ask(path, {Question::Kind::Own, slot.own, &destination, slot.pooled})
      .condition;
}

Value Paths::getTensor(Path *path, unsigned name) {
  return ask(path, {Question::Kind::Tensor, name}).condition;
}

Value Paths::materialize(Test test, Operation *op) {
  return test.negated ? drafts.negate(test.condition, op) : test.condition;
}

/// Has its own stack, since a tree is as deep as a sequence of exits is long.
Test Paths::ask(Path *root, Question question) {
  struct Frame {
    Path *path;
    Question question;
    unsigned nextChild = 0;
  };
  SmallVector<Frame, 8> stack;
  SmallVector<Test, 8> finished;
  auto visit = [&](Path *path, Question asked) {
    if (std::optional<Test> answer = answerAtOnce(path, asked, root))
      finished.push_back(*answer);
    else
      stack.push_back({path, asked});
  };

  visit(root, question);
  while (!stack.empty()) {
    Frame frame = stack.back();
    Path *path = frame.path;
    if (frame.nextChild != path->children.size()) {
      ++stack.back().nextChild;
      visit(path->children[frame.nextChild], forChildren(path, frame.question));
      continue;
    }
    ArrayRef<Test> inner = ArrayRef(finished).take_back(frame.nextChild);
    Test answer = path->kind == Path::Kind::Fork
                      ? answerFork(path, frame.question, inner)
                      : answerPast(path, frame.question, inner.front());
    if (frame.question.kind != Question::Kind::Flag)
      answers[{path, frame.question.name}] = answer;
    finished.pop_back_n(frame.nextChild);
    finished.push_back(answer);
    stack.pop_back();
  }
  return finished.front();
}

Paths::Question Paths::forChildren(Path *path, Question question) {
  if (path->kind != Path::Kind::Past || path->open.count() <= maxFlags)
    return question;
  if (question.kind == Question::Kind::Flag)
    return {Question::Kind::Code, codeName};
  if (question.kind == Question::Kind::Own)
    return {Question::Kind::Pooled, question.pooledName};
  return question;
}

std::optional<Test> Paths::answerAtOnce(Path *path, Question question,
                                        Path *root) {
  if (!path)
    return Test();
  if (path->kind == Path::Kind::Exit)
    return answerExit(path, question);
  if (question.kind == Question::Kind::Flag) {
    llvm::SmallBitVector open = path->open & root->open;
    if (open.none())
      return Test();
    bool may = mayGoTo(path, *question.destination);
    if (!may || open.count() == 1)
      return Test{drafts.constants.getBool(may)};
    return std::nullopt;
  }
  // A loop's results may share slots with its carriers.
  if (question.kind == Question::Kind::Own &&
      !isOpen(path, question.destination->number) &&
      !isOpen(path, question.destination->number ^ 1))
    return Test();
  auto known = answers.find({path, question.name});
  if (known != answers.end())
    return known->second;
  return std::nullopt;
}

Test Paths::answerExit(Path *path, Question question) {
  const Destination &destination = *path->destination;
  if (destination.isReached && question.kind != Question::Kind::Tensor)
    return {};
  if (question.kind == Question::Kind::Flag)
    return {drafts.constants.getBool(&destination == question.destination)};
  if (question.kind == Question::Kind::Code)
    return {drafts.constants.getCode(destination.number)};
  auto found = destination.positions.find(question.name);
  if (found != destination.positions.end() && !path->values.empty() &&
      !isPoison(path->values[found->second]))
    return {path->values[found->second]};
  for (auto [name, version] : path->tensors)
    if (name == question.name)
      return {version};
  return {};
}

Test Paths::answerFork(Path *path, Question question, ArrayRef<Test> arms) {
  Draft &draft = *path->draft;
  Test common;
  bool needsResult = false;
  for (auto [answer, end] : llvm::zip(arms, draft.ends)) {
    if (!answer.condition)
      continue;
    needsResult |=
        Value(answer.condition).getParentBlock() == end->getBlock() ||
        (common.condition && (common.condition != answer.condition ||
                              common.negated != answer.negated));
    common = answer;
  }
  if (!needsResult)
    return common;

  auto ifOp = dyn_cast<scf::IfOp>(draft.op);
  if (ifOp && question.kind == Question::Kind::Flag) {
    auto is = [&](Test answer, bool value) {
      return !answer.negated &&
             answer.condition == drafts.constants.getBool(value);
    };
    for (bool whenTrue : {true, false})
      if (is(arms[0], whenTrue) && is(arms[1], !whenTrue))
        return {ifOp.getCondition(), !whenTrue};
  }
  SmallVector<Value, 2> values;
  for (auto [answer, end] : llvm::zip(arms, draft.ends))
    values.push_back(materialize(answer, end));
  return {drafts.getResult(draft, values)};
}

Test Paths::answerPast(Path *path, Question question, Test inner) {
  if (inner.condition && path->draft)
    inner.condition = drafts.getFinalValue(*path->draft, inner.condition);
  if (question.kind != Question::Kind::Flag ||
      forChildren(path, question).kind == Question::Kind::Flag)
    return inner;
  // With several destinations open, the code is an op's result.
  OpBuilder builder(inner.condition.getContext());
  builder.setInsertionPointAfterValue(inner.condition);
  return {arith::CmpIOp::create(
      builder, inner.condition.getLoc(), arith::CmpIPredicate::eq,
      inner.condition, drafts.constants.getCode(question.destination->number))};
}
