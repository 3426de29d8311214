//===- ThreadFlags.cpp - Replace flags with the exits they stand for ------===//
// `scf.while` imitates a break by setting a flag that the next trip tests, and
// clang leaves such flags where a `break` closes a scope:
//
//   %go = if %hit { yield false } else { yield true }
//   if %go {} else { break }             =>      if %hit { break }
//
// From each yield or exit, the code that runs next is followed with what is
// known there. If it has no effect, and a test that is thereby decided leads
// to an exit, that exit is taken at once. Nothing is duplicated; the flags die.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// The code that runs after one terminator, the origin.
class Path {
public:
  explicit Path(Operation *origin) : origin(origin) {
    if (auto parent = dyn_cast<IfOp>(origin->getParentOp()))
      assume(parent.getCondition(),
             origin->getBlock() == parent.getThenBlock());
  }

  void assume(Value condition, bool holds) {
    known[condition] = {condition, APInt(1, holds)};
    Operation *op = condition.getDefiningOp();
    std::optional<IntegerOp> decoded = decodeIntegerOp(op);
    if (decoded && decoded->opcode == Opcode::Xor)
      if (std::optional<APInt> other = getConstantInteger(op->getOperand(1)))
        known[op->getOperand(0)] = {op->getOperand(0), *other ^ holds};
  }

  Known lookup(Value value) const {
    if (auto found = known.find(value); found != known.end())
      return found->second;
    Operation *op = value.getDefiningOp();
    if (auto decoded = decodeIntegerOp(op);
        decoded && decoded->opcode == Opcode::Select)
      if (auto test = known.find(op->getOperand(0));
          test != known.end() && test->second.constant)
        value = op->getOperand(test->second.constant->isZero() ? 2 : 1);
    return {value, getConstantInteger(value)};
  }

  /// The exit that a decided test leads to, if its values are all known.
  ExitOpInterface findExit() {
    constexpr unsigned maxSteps = 32;
    Operation *op = pass(origin), *chosen = nullptr;
    for (unsigned step = 0; op && step != maxSteps; ++step) {
      if (auto exit = dyn_cast<ExitOpInterface>(op)) {
        if (op->getParentOp() == chosen)
          return canTake(exit) ? exit : nullptr;
        op = repeated ? nullptr : pass(op);
      } else if (isa<YieldOp>(op)) {
        op = isControlFlow(op->getParentOp()) ? pass(op) : nullptr;
      } else if (isa<IfOp, SwitchOp>(op)) {
        chosen = op;
        op = enter(op);
        if (!op)
          op = passUndecided(chosen);
      } else if (onlyReads(op) || isDebugMarker(op)) {
        evaluateOp(op);
        op = op->getNextNode();
      } else {
        break;
      }
    }
    return nullptr;
  }

  /// Creates `exit`, as found, at the builder's position before the origin.
  void take(OpBuilder &builder, ExitOpInterface exit) const {
    SmallVector<Value> operands = {exit.getLabel()};
    for (Value value : exit.getValues()) {
      Known passed = lookup(value);
      operands.push_back(passed.value ? passed.value
                                      : createConstant(builder, exit.getLoc(),
                                                       value.getType(),
                                                       *passed.constant));
    }
    builder.clone(*exit)->setOperands(operands);
  }

private:
  bool canTake(ExitOpInterface exit) const {
    if (isa<ContinueOp>(exit) && exit.getTarget() == repeated)
      return false;
    SmallVector<Known> values = lookup(exit.getValues());
    return !llvm::is_contained(values, Known()) &&
           llvm::all_of(undecided, [&](const auto &other) {
             return other.first->getName() == exit->getName() &&
                    other.first->getOperand(0) == exit.getLabel() &&
                    other.second == values;
           });
  }

  SmallVector<Known> lookup(ValueRange values) const {
    return llvm::map_to_vector(values,
                               [&](Value value) { return lookup(value); });
  }

  /// A test need not be decided if it takes the same exit as a later one, as in
  /// `while (i < n && !done)`. Returns the op after it, or null.
  Operation *passUndecided(Operation *op) {
    auto guard = dyn_cast<IfOp>(op);
    if (!guard || guard.getElseBlock() || undecided.size() == maxUndecided)
      return nullptr;
    auto exit = dyn_cast<ExitOpInterface>(guard.getThenBlock()->front());
    if (!exit)
      return nullptr;
    undecided.emplace_back(exit, lookup(exit.getValues()));
    return op->getNextNode();
  }

  /// Hands over the values of a yield or exit. Returns the op that runs next.
  Operation *pass(Operation *terminator) {
    auto exit = dyn_cast<ExitOpInterface>(terminator);
    Operation *target = exit ? exit.getTarget() : terminator->getParentOp();
    ValueRange receivers = target->getResults();
    Operation *next = target->getNextNode();
    if (isa<ContinueOp>(terminator)) {
      repeated = target;
      receivers = cast<LoopOp>(target).getCarriers();
      next = &cast<LoopOp>(target).getBody()->front();
    }
    auto passed = lookup(terminator->getOperands().take_back(receivers.size()));
    for (auto [receiver, value] : llvm::zip(receivers, passed))
      known[receiver] = value;
    return next;
  }

  /// The op that runs next in an `if` or `switch`, or null if that is unknown.
  Operation *enter(Operation *op) const {
    std::optional<APInt> selector = lookup(op->getOperand(0)).constant;
    if (!selector)
      return nullptr;
    Region &arm = getArmFor(op, *selector);
    return arm.empty() ? op->getNextNode() : &arm.front().front();
  }

  void evaluateOp(Operation *op) {
    for (Value result : op->getResults()) {
      Known value =
          decodeIntegerOp(op)
              ? foldIntegerOp(op,
                              [&](Value operand) { return lookup(operand); })
              : Known{nullptr, getConstantInteger(result)};
      known[result] = value;
    }
  }

  static constexpr unsigned maxUndecided = 2;

  Operation *origin;
  /// The exits that the path may have taken already, with their values.
  SmallVector<std::pair<Operation *, SmallVector<Known>>, 0> undecided;
  /// The loop whose next trip the path has entered.
  Operation *repeated = nullptr;
  /// Each equal value is in scope at the origin.
  llvm::SmallDenseMap<Value, Known, 8> known;
};
} // namespace

/// Whether anything is known at `origin` that could decide a later test.
static bool mayDecide(Operation *origin) {
  auto parent = dyn_cast<IfOp>(origin->getParentOp());
  if (parent && !(parent.getCondition().hasOneUse() &&
                  getTest(parent.getCondition()).condition.hasOneUse()))
    return true;
  return llvm::any_of(origin->getOperands(), [](Value value) {
    return value.getType().isInteger(1) || getConstantInteger(value);
  });
}

bool joinir::threadFlags(Operation *root) {
  bool changed = false;
  root->walk([&](Operation *origin) {
    if (!isa<YieldOp, BreakOp, ContinueOp, JumpOp>(origin) ||
        !isControlFlow(origin->getParentOp()) ||
        origin->getNumOperands() == 0 || !mayDecide(origin))
      return;
    Path path(origin);
    ExitOpInterface exit = path.findExit();
    if (!exit || exit == origin)
      return;
    OpBuilder builder(origin);
    path.take(builder, exit);
    origin->erase();
    changed = true;
  });
  return changed;
}

/// If the loop ends at once when `flag`, which `repeat` passes, differs from
/// `start`, leaves before `repeat` in that case. The carrier is then invariant.
static bool testFlagEarly(ContinueOp repeat, Value flag, bool start) {
  Path stopping(repeat);
  stopping.assume(flag, !start);
  ExitOpInterface exit = stopping.findExit();
  if (!exit)
    return false;

  OpBuilder builder(repeat);
  Location loc = repeat.getLoc();
  Path going(repeat);
  going.assume(flag, start);
  Value constant =
      createConstant(builder, loc, flag.getType(), APInt(1, start));
  auto test = IfOp::create(builder, loc, {}, flag, true);
  builder.setInsertionPointToEnd(&test.getArmFor(APInt(1, !start)).front());
  stopping.take(builder, exit);
  builder.setInsertionPointToEnd(&test.getArmFor(APInt(1, start)).front());
  YieldOp::create(builder, loc);
  for (OpOperand &value : repeat.getValuesMutable())
    value.set(value.get() == flag ? constant : going.lookup(value.get()).value);
  return true;
}

bool joinir::testFlagsEarly(Operation *root) {
  // Each try looks at all the carriers.
  constexpr unsigned maxTries = 8;
  bool changed = false;
  root->walk([&](ContinueOp repeat) {
    unsigned tries = 0;
    for (auto [index, initial] :
         llvm::enumerate(repeat.getTarget()->getOperands())) {
      Value flag = repeat.getValues()[index];
      if (!flag.getType().isSignlessInteger(1) || getConstantInteger(flag))
        continue;
      if (std::optional<APInt> start = getConstantInteger(initial);
          start && tries++ < maxTries && !Path(repeat).findExit())
        changed |= testFlagEarly(repeat, flag, start->isOne());
    }
  });
  return changed;
}
