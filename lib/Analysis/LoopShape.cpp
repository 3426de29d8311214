//===- LoopShape.cpp - A loop as its author sees it -----------------------===//
// Inner loops are described first. An outer loop then needs only the list of
// what they use from outside, which includes the labels that they exit to.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/LoopShape.h"

#include "CarrierShapes.h"
#include "joinir/Analysis/BodyLocals.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::joinir;
using Route = LoopShape::Route;
using Kind = LoopShape::Step::Kind;

/// Whether the function does nothing after `op` but return.
static bool isLastInFunction(Operation *op) {
  auto isIdle = [](Operation *next) {
    return isHint(next) || isa<LLVM::LifetimeEndOp>(next) ||
           (next->getNumOperands() <= 1 && mayBeMerged(next));
  };
  do
    op = op->getNextNode();
  while (op && isIdle(op));
  if (isa_and_present<YieldOp>(op))
    return isLastInFunction(op->getParentOp());
  if (isa_and_present<JumpOp>(op))
    return isReturn(cast<ExitOpInterface>(op));
  return op && op->hasTrait<OpTrait::IsTerminator>() &&
         op->getNumSuccessors() == 0 &&
         isa<FunctionOpInterface>(op->getParentOp());
}

bool joinir::isReturn(ExitOpInterface exit) {
  auto named = dyn_cast<NameLoc>(exit.getLoc());
  return isa<JumpOp>(exit) && ((named && named.getName() == "return") ||
                               getSourceName(exit.getLabel()) == "return" ||
                               isLastInFunction(exit.getTarget()));
}

/// Whether `join` is the body of a `for` loop: a step alone comes after it.
static bool isFollowedByStep(Operation *join) {
  Operation *op = join->getNextNode();
  while (op->getNextNode() && op->getNumRegions() == 0)
    op = op->getNextNode();
  return isa<ContinueOp>(op);
}

/// A loop's own condition never returns, so a leading return is no header.
static std::optional<HeaderTest> findHeader(const LoopAnalysis &analysis,
                                            LoopOp loop) {
  std::optional<HeaderTest> header = analysis.getHeaderTest(loop);
  if (!header)
    return std::nullopt;
  Block *arm = header->getExitArm();
  auto exit = dyn_cast<ExitOpInterface>(
      (fallsThrough(arm) ? loop.getBody() : arm)->back());
  return exit && isReturn(exit) ? std::nullopt : header;
}

namespace {
/// What each loop uses from outside itself.
using OuterUses = DenseMap<Operation *, SetVector<Value>>;

class Describer {
public:
  Describer(const LoopAnalysis &analysis, OuterUses &outerUses,
            LoopShape &shape)
      : analysis(analysis), outerUses(outerUses), shape(shape),
        loop(shape.loop), locals(analysis, loop),
        header(findHeader(analysis, loop)) {}

  void describe(Sums &sums);

private:
  void findCaptured();
  void describeBlock(Block &block, bool endsTrip, Value stepLabel);
  void describeExit(ExitOpInterface exit, bool isLast, Value stepLabel);
  void describeLeaving(Operation *op, Value label);
  void describeInnerLoop(LoopOp inner, Value stepLabel);
  void describeLocals();
  bool isLastStatement(Operation *op);
  void add(Kind kind, Operation *op, bool isOuter = false);

  const LoopAnalysis &analysis;
  OuterUses &outerUses;
  LoopShape &shape;
  LoopOp loop;
  BodyLocals locals;
  std::optional<HeaderTest> header;
};
} // namespace

void Describer::findCaptured() {
  SetVector<Value> outer;
  auto use = [&](Value value) {
    if (!analysis.isDefinedIn(value, loop))
      outer.insert(value);
  };
  forEachOwnOp(loop, [&](Operation *op) {
    llvm::for_each(op->getOperands(), use);
    if (isa<LoopOp>(op))
      llvm::for_each(outerUses[op], use);
    else if (!isControlFlow(op))
      visitUsedValuesDefinedAbove(
          op->getRegions(), [&](OpOperand *operand) { use(operand->get()); });
  });
  for (Value value : outer) {
    Operation *op = value.getDefiningOp();
    if (!isa<LabelType>(value.getType()) &&
        !(op && op->hasTrait<OpTrait::ConstantLike>()))
      shape.captured.push_back(value);
  }
  outerUses[loop] = std::move(outer);
}

void Describer::add(Kind kind, Operation *op, bool isOuter) {
  if (kind == Kind::Body && !shape.skeleton.empty() &&
      shape.skeleton.back().kind == kind)
    return;
  shape.skeleton.push_back({kind, op, isOuter});
  shape.breaks |= kind == Kind::Break || isOuter;
  shape.continues |= kind == Kind::Continue && !isOuter;
  shape.returns |= kind == Kind::Return;
}

/// `op` is an exit that leaves the loop for `label`, or holds one.
void Describer::describeLeaving(Operation *op, Value label) {
  Operation *target = label.getParentBlock()->getParentOp();
  if (auto other = dyn_cast<LoopOp>(target))
    return add(analysis.mayLeave(op, other) ? Kind::Break : Kind::Continue, op,
               other != loop);
  if (isReturn(
          cast<ExitOpInterface>(isa<JumpOp>(op) ? op : *label.user_begin())))
    return add(Kind::Return, op);
  bool continues = isFollowedByStep(target);
  add(continues ? Kind::Continue : Kind::Break, op, continues);
}

void Describer::describeExit(ExitOpInterface exit, bool isLast,
                             Value stepLabel) {
  if (header && analysis.isOnExitPath(exit, *header))
    return;
  if (analysis.mayLeave(exit, loop)) {
    describeLeaving(exit, exit.getLabel());
  } else if (isa<ContinueOp>(exit)) {
    add(isLast ? Kind::Update : Kind::Continue, exit);
  } else if (exit.getLabel() == stepLabel && !isLast) {
    add(Kind::Continue, exit);
  }
}

void Describer::describeInnerLoop(LoopOp inner, Value stepLabel) {
  add(Kind::Body, inner);
  for (Value label : outerUses[inner]) {
    if (label == stepLabel)
      add(Kind::Continue, inner);
    else if (isa<LabelType>(label.getType()) &&
             (label == loop.getLabel() || !analysis.isDefinedIn(label, loop)))
      describeLeaving(inner, label);
  }
}

/// Whether an exit at the end of an arm of `op` skips nothing after it.
bool Describer::isLastStatement(Operation *op) {
  return isa<ub::UnreachableOp, YieldOp>(op->getNextNode()) ||
         (header && op == header->op && fallsThrough(header->getExitArm()));
}

/// `endsTrip`: nothing but the loop's step comes after `block`. A jump to
/// `stepLabel` goes to that step.
void Describer::describeBlock(Block &block, bool endsTrip, Value stepLabel) {
  for (Operation &op : block) {
    if (auto exit = dyn_cast<ExitOpInterface>(op)) {
      describeExit(exit, endsTrip, stepLabel);
    } else if (isa<IfOp, SwitchOp>(op)) {
      if (header && &op == header->op)
        add(Kind::Header, &op);
      for (Region &arm : op.getRegions())
        if (!arm.empty())
          describeBlock(arm.front(), endsTrip && isLastStatement(&op),
                        stepLabel);
    } else if (auto join = dyn_cast<JoinOp>(op)) {
      bool isBody = endsTrip && !stepLabel && isFollowedByStep(join);
      describeBlock(*join.getBody(),
                    isBody || (endsTrip && isLastStatement(join)),
                    isBody ? join.getLabel() : stepLabel);
    } else if (header && (analysis.isOnExitPath(&op, *header) ||
                          shape.skeleton.empty())) {
      continue;
    } else if (auto inner = dyn_cast<LoopOp>(op)) {
      describeInnerLoop(inner, stepLabel);
    } else if (analysis.getEffect(&op) == Effect::Write ||
               llvm::any_of(op.getResults(), [&](Value result) {
                 return locals.isLocal(result);
               })) {
      add(Kind::Body, &op);
    }
  }
}

/// Whether anything but a test, or an append that a slice replaces, needs
/// `local`.
static bool isValueUsed(Value local, const DenseSet<Value> &inTests) {
  return llvm::any_of(local.getUsers(), [&](Operation *user) {
    if (isa<AppendOpInterface, IfOp, SwitchOp, LLVM::DbgValueOp>(user))
      return false;
    if (isa<YieldOp>(user))
      user = user->getParentOp();
    return user->getNumResults() == 0 ||
           llvm::any_of(user->getResults(), [&](Value result) {
             return !result.getType().isInteger(1) && !inTests.contains(result);
           });
  });
}

void Describer::describeLocals() {
  DenseSet<Value> inTests;
  for (Value local : locals.getTested()) {
    shape.testedLocals.push_back(
        {local, locals.getName(local), locals.getChain(local)});
    inTests.insert(local);
    inTests.insert_range(shape.testedLocals.back().chain);
  }
  if (inTests.empty())
    return;
  shape.promotedNames.push_back(locals.getFlagName());
  llvm::StringSet<> names;
  for (Value local : locals.getTested())
    if (std::string name = locals.getValueName(local);
        isValueUsed(local, inTests) && names.insert(name).second)
      shape.promotedNames.push_back(name);
}

void Describer::describe(Sums &sums) {
  findCaptured();
  describeBlock(*loop.getBody(), /*endsTrip=*/true, /*stepLabel=*/nullptr);
  describeLocals();
  bool isChosen = describeCarriers(analysis, sums, shape);
  shape.route = shape.returns     ? Route::EarlyReturn
                : shape.continues ? Route::Continue
                : shape.breaks    ? Route::Break
                : isChosen        ? Route::IfJoin
                                  : Route::Simple;
}

std::vector<LoopShape>
mlir::joinir::describeLoops(const LoopAnalysis &analysis) {
  std::vector<LoopShape> shapes(analysis.getLoops().size());
  OuterUses outerUses;
  Sums sums(Sums::Reading::AsMeant);
  for (auto [loop, shape] :
       llvm::reverse(llvm::zip_equal(analysis.getLoops(), shapes))) {
    shape.loop = loop;
    Describer(analysis, outerUses, shape).describe(sums);
  }
  return shapes;
}

StringRef mlir::joinir::stringify(CarrierShape::Role role) {
  static constexpr std::array names = {"counter", "accumulator", "condition",
                                       "derived"};
  return names[llvm::to_underlying(role)];
}

StringRef mlir::joinir::stringify(CarrierShape::Update update) {
  static constexpr std::array names = {"constant", "conditional", "number",
                                       "append", "arbitrary"};
  return names[llvm::to_underlying(update)];
}

StringRef mlir::joinir::stringify(Route route) {
  static constexpr std::array names = {"early-return", "continue", "break",
                                       "if-join",      "simple",   "unknown"};
  return names[llvm::to_underlying(route)];
}

StringRef mlir::joinir::stringify(Kind kind) {
  static constexpr std::array names = {"header",   "body",   "break",
                                       "continue", "return", "update"};
  return names[llvm::to_underlying(kind)];
}
