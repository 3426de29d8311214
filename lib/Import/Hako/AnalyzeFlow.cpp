//===- AnalyzeFlow.cpp - Kinds through control flow and operators ---------===//

#include "BodyAnalysis.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::hako;

void hako::analyzeBody(Inference &inference, Version &version, Facts *facts) {
  BodyAnalysis(inference, version, facts).run();
}

void BodyAnalysis::run() {
  state = State(version.function.variables.size());
  for (auto [variable, kinds] : llvm::enumerate(version.parameters))
    state.set(variable, fresh(kinds));
  evaluate(*version.function.body);
  if (state.isReachable())
    inference.write(version.result, Kinds::Null);
}

void BodyAnalysis::record(const Node &node, Kinds kinds) {
  if (facts)
    facts->kinds[&node] = kinds;
}

uint32_t BodyAnalysis::intern(StringRef operation, Known a, Known b) {
  uint32_t &symbol =
      symbols[{operation, a.symbol, a.offset, b.symbol, b.offset}];
  return symbol ? symbol : symbol = ++lastSymbol;
}

void BodyAnalysis::narrow(State &state, const Node &node, Known value,
                          function_ref<bool(Kinds)> isPossible) {
  if (!state.isReachable() ||
      (node.kind != Node::Variable && node.kind != Node::Assign))
    return;
  Known known = state.get(node.number);
  if (!known.isSameValue(value))
    return;
  for (Kinds::Bits family : families)
    if (known.kinds.mayBe(family) && !isPossible(known.kinds.only(family)))
      known.kinds = known.kinds.without(family);
  if (known.kinds.isEmpty())
    state = {};
  else if (known.kinds != state.get(node.number).kinds)
    state.set(node.number, known);
}

BodyAnalysis::Branches BodyAnalysis::testLogic(const Node &node) {
  if (node.kind == Node::Not) {
    Branches inner = test(*node.operands[0]);
    return {inner.whenFalse, inner.whenTrue};
  }
  bool isAnd = node.kind == Node::And;
  State decided;
  for (const Node *operand : node.operands) {
    Branches branches = test(*operand);
    merge(decided, isAnd ? branches.whenFalse : branches.whenTrue);
    state = std::move(isAnd ? branches.whenTrue : branches.whenFalse);
  }
  return isAnd ? Branches{state, decided} : Branches{decided, state};
}

BodyAnalysis::Branches BodyAnalysis::testEquality(const Node &node) {
  Known values[] = {evaluate(*node.operands[0]), evaluate(*node.operands[1])};
  auto assume = [&](Kinds::Bits outcome) {
    if (!getResult(Operator::Equal, values[0].kinds, values[1].kinds)
             .mayBe(outcome))
      return State();
    State branch = state;
    for (unsigned side : {0, 1})
      narrow(branch, *node.operands[side], values[side], [&](Kinds kinds) {
        return getResult(Operator::Equal, kinds, values[1 - side].kinds)
            .mayBe(outcome);
      });
    return branch;
  };
  return {assume(Kinds::True), assume(Kinds::False)};
}

BodyAnalysis::Branches BodyAnalysis::testOrder(const Node &node) {
  Known values[] = {evaluate(*node.operands[0]), evaluate(*node.operands[1])};
  Kinds result =
      state.isReachable() ? evaluateOperator(node, values).kinds : Kinds();
  record(node, result);
  if (result.isEmpty())
    return {};
  // The lesser side reaches no further than the other.
  auto assumeLesser = [&](unsigned side) {
    State branch = state;
    const Node &operand = *node.operands[side];
    Known lesser = values[side];
    Kinds greater = values[1 - side].kinds;
    if (operand.kind == Node::Variable && state.isReachable() &&
        state.get(operand.number).isSameValue(lesser) &&
        lesser.kinds.only(Kinds::Int).isNatural() && greater.isNatural()) {
      lesser.kinds = Kinds::integerOf(
          std::min(lesser.kinds.getReach(), greater.getReach()));
      branch.set(operand.number, lesser);
    }
    return branch;
  };
  bool isLess = node.op == Operator::Less || node.op == Operator::LessEqual;
  return {assumeLesser(!isLess), assumeLesser(isLess)};
}

static bool isLogic(const Node &node) {
  return node.kind == Node::Not || node.kind == Node::And ||
         node.kind == Node::Or;
}

static bool isEquality(const Node &node) {
  return node.kind == Node::Binary && node.op == Operator::Equal;
}

BodyAnalysis::Branches BodyAnalysis::test(const Node &node) {
  if (!state.isReachable())
    return {};
  if (isLogic(node) || isEquality(node)) {
    Branches branches = isLogic(node) ? testLogic(node) : testEquality(node);
    record(node, branches.getOutcomes());
    return branches;
  }
  if (node.kind == Node::Binary && isOrder(node.op))
    return testOrder(node);
  Known value = evaluate(node);
  narrow(state, node, value,
         [](Kinds kinds) { return !getTruth(kinds).isEmpty(); });
  Kinds truth = getTruth(value.kinds);
  return {truth.mayBe(Kinds::True) ? state : State(),
          truth.mayBe(Kinds::False) ? state : State()};
}

Known BodyAnalysis::evaluateChoice(const Node &node) {
  State after;
  Kinds result;
  auto runArm = [&](const Node &arm) {
    result |= evaluate(arm).kinds;
    merge(after, state);
  };
  for (size_t index = 0; index + 1 < node.operands.size(); index += 2) {
    Branches branches = test(*node.operands[index]);
    state = std::move(branches.whenTrue);
    runArm(*node.operands[index + 1]);
    state = std::move(branches.whenFalse);
  }
  runArm(*node.operands.back());
  state = std::move(after);
  return fresh(node.kind == Node::If ? Kinds::Null : result);
}

llvm::SmallSetVector<unsigned, 8>
BodyAnalysis::getAssigned(const Node &node, const State &before) {
  llvm::SmallSetVector<unsigned, 8> assigned;
  for (unsigned index : llvm::seq(node.firstAssignment, node.endAssignment))
    if (unsigned variable = version.function.assignments[index];
        !before.get(variable).kinds.isEmpty())
      assigned.insert(variable);
  return assigned;
}

/// The handler is emitted once, so it is analysed once, for all ways out
/// together. Each way keeps what it knew of the variables that the handler does
/// not assign.
Known BodyAnalysis::evaluateCleanup(const Node &node) {
  LoopExits exits;
  State returning;
  Known result;
  {
    llvm::SaveAndRestore insideLoop(loopExits, &exits);
    llvm::SaveAndRestore insideFunction(returns, &returning);
    result = evaluate(*node.operands[0]);
  }
  State end = state;
  for (const State *way : {&exits.breaks, &exits.continues, &returning})
    merge(state, *way);
  const Node &handler = *node.operands[1];
  evaluate(handler);
  if (!state.isReachable())
    return {};

  State after = std::exchange(state, {});
  auto goOn = [&](State &way, State &destination) {
    for (unsigned variable : getAssigned(handler, way))
      way.set(variable, after.get(variable));
    merge(destination, way);
  };
  if (exits.breaks.isReachable())
    goOn(exits.breaks, loopExits->breaks);
  if (exits.continues.isReachable())
    goOn(exits.continues, loopExits->continues);
  if (returning.isReachable() && returns)
    goOn(returning, *returns);
  if (end.isReachable())
    goOn(end, state);
  return result;
}

/// The back edges' kinds are kept from one walk to the next. Otherwise the work
/// for a nest of loops would double with each level.
void BodyAnalysis::evaluateLoop(const Node &loop) {
  State entry = state;
  llvm::SmallSetVector<unsigned, 8> assigned = getAssigned(loop, entry);
  auto getHead = [&](unsigned variable) {
    return entry.get(variable).kinds |
           version.backEdges.lookup({&loop, variable});
  };

  for (bool grew = true; std::exchange(grew, false);) {
    state = entry;
    for (unsigned variable : assigned)
      state.set(variable, fresh(getHead(variable)));
    clobberHeap();
    Branches branches = test(*loop.operands[0]);
    LoopExits exits = {std::move(branches.whenFalse), {}};
    llvm::SaveAndRestore inside(loopExits, &exits);
    state = std::move(branches.whenTrue);
    evaluate(*loop.operands[1]);
    merge(state, exits.continues);

    for (unsigned variable :
         state.isReachable() ? assigned.getArrayRef() : ArrayRef<unsigned>()) {
      Kinds kinds = state.get(variable).kinds;
      if ((getHead(variable) | kinds) != getHead(variable)) {
        Kinds wider = getHead(variable).widen(kinds);
        version.backEdges[{&loop, variable}] = wider;
        grew = true;
      }
    }
    state = std::move(exits.breaks);
  }
}

Known BodyAnalysis::evaluateOperator(const Node &node,
                                     ArrayRef<Known> operands) {
  Known left = operands.front(), right = operands.back();
  Kinds kinds = getResult(node.op, left.kinds, right.kinds);
  narrow(state, *node.operands.front(), left, [&](Kinds other) {
    return !getResult(node.op, other, right.kinds).isEmpty();
  });
  if (node.kind == Node::Binary)
    narrow(state, *node.operands.back(), right, [&](Kinds other) {
      return !getResult(node.op, left.kinds, other).isEmpty();
    });
  if (std::optional<unsigned> side = findStringified(node);
      side && operands[*side].kinds.is(Kinds::String))
    return operands[*side];
  if (!kinds.is(Kinds::Int) || node.kind == Node::Unary)
    return fresh(kinds);

  bool adds = node.op == Operator::Add;
  int64_t offset =
      int64_t(left.offset) + (adds ? 1 : -1) * int64_t(right.offset);
  if ((!adds && node.op != Operator::Subtract) || !llvm::isInt<32>(offset))
    return {kinds, intern(node.text, left, right)};
  if (adds && left.symbol < right.symbol)
    std::swap(left, right);
  return {kinds,
          right.symbol
              ? intern(node.text, {{}, left.symbol}, {{}, right.symbol})
              : left.symbol,
          int32_t(offset)};
}

/// For a node that first evaluates all of its operands.
Known BodyAnalysis::evaluateStrict(const Node &node, ArrayRef<Known> operands) {
  switch (node.kind) {
  case Node::Bool:
    return fresh(node.number ? Kinds::True : Kinds::False);
  case Node::Int:
    return llvm::isInt<32>(node.number)
               ? Known{node.number < 0 ? Kinds::Int : Kinds::integerOf(1), 0,
                       int32_t(node.number)}
               : fresh(Kinds::Int);
  case Node::Float:
    return fresh(Kinds::Float);
  case Node::String:
    return fresh(node.text.size() <= 1 ? Kinds::Short : Kinds::String);
  case Node::Array:
    for (Known element : operands)
      inference.write(inference.elements, element.kinds);
    return fresh(Kinds::Array);
  case Node::Map:
    for (size_t index = 1; index < operands.size(); index += 2)
      inference.write(inference.mapValues, operands[index].kinds);
    return fresh(Kinds::Map);
  case Node::NewFile:
    return fresh(Kinds::File);
  case Node::NewConsole:
    return fresh(Kinds::Console);
  case Node::GetEnv:
    return fresh(Kinds::String | Kinds::Null);
  case Node::Variable:
    return state.get(node.number);
  case Node::Declare:
  case Node::Assign:
    state.set(node.number, operands[0]);
    return operands[0];
  case Node::Unary:
  case Node::Binary:
    return evaluateOperator(node, operands);
  case Node::Sequence:
    return operands.empty() ? fresh(Kinds::Null) : operands.back();
  case Node::Break:
  case Node::Continue:
    merge(node.kind == Node::Break ? loopExits->breaks : loopExits->continues,
          state);
    return {};
  case Node::Return:
    inference.write(version.result, operands[0].kinds);
    if (returns)
      merge(*returns, state);
    return {};
  case Node::StaticBox:
    return {Kinds::instanceOf(*node.box),
            intern("static box", {{}, node.box->number}, {})};
  case Node::New:
    return evaluateNew(node, operands);
  case Node::Call:
    return evaluateCall(node, operands);
  case Node::Field:
  case Node::SetField:
    return evaluateField(node, operands);
  default:
    return fresh(Kinds::Null);
  }
}

Known BodyAnalysis::evaluateReached(const Node &node) {
  if (node.kind == Node::If || node.kind == Node::Choice)
    return evaluateChoice(node);
  if (node.kind == Node::Cleanup)
    return evaluateCleanup(node);
  if (node.kind == Node::Loop) {
    evaluateLoop(node);
    return fresh(Kinds::Null);
  }
  if (isLogic(node) || isEquality(node)) {
    Branches branches = test(node);
    state = branches.whenTrue;
    merge(state, branches.whenFalse);
    return fresh(branches.getOutcomes());
  }
  SmallVector<Known, 3> operands;
  for (const Node *operand : node.operands)
    operands.push_back(evaluate(*operand));
  return state.isReachable() ? evaluateStrict(node, operands) : Known();
}

Known BodyAnalysis::evaluate(const Node &node) {
  if (!state.isReachable())
    return {};
  Known result = evaluateReached(node);
  if (!state.isReachable() || result.kinds.isEmpty()) {
    state = {};
    result = {};
  } else if (!inference.isPrecise) {
    result = fresh(Kinds::Any);
  }
  if (facts && node.kind == Node::Variable && !result.kinds.is(Kinds::Null))
    facts->forms[node.number] |= 1 << unsigned(getForm(result.kinds));
  record(node, result.kinds);
  return result;
}
