//===- PlanPromotion.cpp - Whether and how to promote a loop --------------===//

#include "../Normalize/Guards.h"
#include "Promotion.h"
#include "joinir/Analysis/BodyLocals.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"

#include <map>

using namespace mlir;
using namespace mlir::joinir;
using Way = Promotion::Way;

/// Each way out passes every carried value, so their number is bounded.
static constexpr unsigned maxCarried = 16;
/// The most ops that are worth a copy, to spare `scf` a flag.
static constexpr unsigned maxCleanerOps = 8;
static constexpr unsigned maxRecomputedDepth = 4;

namespace {
class Planner {
public:
  Planner(LoopOp loop, const LoopAnalysis &analysis, const BodyLocals &locals)
      : loop(loop), analysis(analysis), locals(locals) {
    plan.loop = loop;
  }

  std::optional<Missing> findTests();
  void findOutcomes();
  void findSlices();
  std::optional<Missing> findCarried();
  std::optional<Missing> checkCleaner();

  Promotion plan;

private:
  std::optional<Missing> addTest(Operation *op, bool canMoveArms);
  bool canRecompute(Value value, unsigned depth = maxRecomputedDepth) const;
  Way *findWay(Operation *user);
  void addCarried(Value value);

  LoopOp loop;
  const LoopAnalysis &analysis;
  const BodyLocals &locals;
  SetVector<Operation *> tests;
  DenseMap<Block *, unsigned> wayOf;
  DenseSet<Operation *> slicedAppends;
  /// An exit after the tests.
  Operation *laterExit = nullptr;
};
} // namespace

/// Adds `op` to the tests, and the ways out of it, if it has no effect but on
/// those ways.
std::optional<Missing> Planner::addTest(Operation *op, bool canMoveArms) {
  if (!isControlFlow(op)) {
    if (analysis.getEffect(op) == Effect::Write)
      return Missing{"side-effect-before-exit",
                     "'" + op->getName().getStringRef().str() +
                         "' may have a side effect before an exit's test; move "
                         "it below the test",
                     op->getLoc()};
    if (Operation *found = analysis.findThreadDependent(op))
      return Missing{"depends-on-threads",
                     "'" + found->getName().getStringRef().str() +
                         "' may depend on which threads run it together, so "
                         "it cannot be copied; move it below the test",
                     found->getLoc()};
    if (analysis.getLoopHeight(op) == 0) {
      op->walk([&](Operation *inner) { tests.insert(inner); });
      return std::nullopt;
    }
  }
  // Copying any depth of loops would take exponential room.
  auto inner = dyn_cast<LoopOp>(op);
  if (!isControlFlow(op) || (inner && analysis.getLoopHeight(op) > 1))
    return Missing{"inner-loop",
                   "nested loops run before an exit's test; move them into a "
                   "function",
                   op->getLoc()};
  tests.insert(op);
  canMoveArms &= isa<IfOp, SwitchOp>(op);
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    Block &block = region.front();
    auto exit = dyn_cast<ExitOpInterface>(block.back());
    bool isWhole = canMoveArms && !fallsThrough(&block);
    bool isWay =
        isWhole || (exit && (exit.getTarget() == loop ||
                             !analysis.isDefinedIn(exit.getLabel(), loop)));
    for (Operation &nested : block) {
      if (isWhole || (isWay && &nested == &block.back()))
        break;
      if (std::optional<Missing> missing = addTest(&nested, canMoveArms))
        return missing;
    }
    if (isWay)
      plan.ways.push_back({&block, isWhole});
  }
  return std::nullopt;
}

/// The tests go up to the last exit before anything that cannot be one of them.
std::optional<Missing> Planner::findTests() {
  Block *body = loop.getBody();
  if (!isUsualEnd(&body->back(), body))
    return Missing{"no-main-path",
                   "the loop's body does not end by starting the next trip",
                   body->back().getLoc()};
  std::optional<Missing> obstacle;
  size_t numTests = 0, numWays = 0;
  for (Operation &op : body->without_terminator()) {
    if (!obstacle)
      obstacle = addTest(&op, /*canMoveArms=*/true);
    if (obstacle && locals.isTestedBy(&op))
      return obstacle;
    if (!analysis.mayExit(&op))
      continue;
    if (obstacle) {
      laterExit = &op;
      continue;
    }
    plan.lastTest = &op;
    numTests = tests.size();
    numWays = plan.ways.size();
  }
  while (tests.size() != numTests)
    tests.pop_back();
  plan.ways.truncate(numWays);
  for (auto [index, way] : llvm::enumerate(plan.ways))
    wayOf[way.block] = index;
  for (Operation *op : tests)
    if (auto inner = dyn_cast<LoopOp>(op))
      plan.loopsInTests.push_back(inner);
  return std::nullopt;
}

bool Planner::canRecompute(Value value, unsigned depth) const {
  Operation *op = value.getDefiningOp();
  if (locals.isLocal(value))
    return false;
  return !op || !tests.contains(op) ||
         (depth != 0 && mayRunEarly(op) &&
          llvm::all_of(op->getOperands(), [&](Value operand) {
            return canRecompute(operand, depth - 1);
          }));
}

void Planner::findOutcomes() {
  std::map<SmallVector<const void *>, unsigned> bareExits;
  for (Way &way : plan.ways) {
    Operation *exit = &way.block->back();
    way.outcome = plan.numOutcomes;
    if (!way.isWholeBlock || exit == &way.block->front()) {
      SmallVector<const void *> key = {exit->getName().getAsOpaquePointer()};
      for (Value operand : exit->getOperands())
        key.push_back(operand.getAsOpaquePointer());
      way.outcome = bareExits.try_emplace(key, way.outcome).first->second;
    }
    plan.numOutcomes += way.outcome == plan.numOutcomes;
  }

  IfOp first = getGuard(plan.ways.front().block->getParentOp());
  if (plan.numOutcomes == 2 && first && first->getBlock() == loop.getBody() &&
      canRecompute(first.getCondition()) &&
      llvm::all_of(llvm::drop_begin(plan.ways),
                   [](const Way &way) { return way.outcome == 1; }))
    plan.firstOutcomeTest = first.getCondition();
}

/// The way that `user`, which is not a test, lies in; null for the body.
Way *Planner::findWay(Operation *user) {
  for (Block *block = user->getBlock(); block != loop.getBody();
       block = block->getParentOp()->getBlock())
    if (auto found = wayOf.find(block); found != wayOf.end())
      return &plan.ways[found->second];
  return nullptr;
}

void Planner::findSlices() {
  for (BlockArgument carrier : loop.getCarriers()) {
    std::optional<Slice> slice = Slice::find(carrier, analysis, locals);
    if (!slice)
      continue;
    bool isUsedInLoop = llvm::any_of(carrier.getUsers(), [&](Operation *user) {
      return user != slice->append && (tests.contains(user) || !findWay(user));
    });
    // The slice is made where the tests fail, from what can be computed there.
    if (isUsedInLoop || !llvm::all_of(slice->getInputs(), [&](Value input) {
          return canRecompute(input) && (!analysis.isDefinedIn(input, loop) ||
                                         isa<BlockArgument>(input) ||
                                         tests.contains(input.getDefiningOp()));
        }))
      continue;
    slicedAppends.insert_range(slice->getReplacedOps());
    plan.slices.push_back(*slice);
  }
}

void Planner::addCarried(Value value) {
  unsigned position = plan.carried.size();
  bool isRecomputed = canRecompute(value), isUsed = false;
  for (Operation *user : value.getUsers()) {
    if (tests.contains(user) || slicedAppends.contains(user) ||
        isDebugMarker(user))
      continue;
    isUsed = true;
    Way *way = findWay(user);
    SmallVectorImpl<unsigned> &needs = way ? way->needs : plan.bodyNeeds;
    if (!isRecomputed && (needs.empty() || needs.back() != position))
      needs.push_back(position);
  }
  if (isUsed)
    (isRecomputed ? plan.recomputed : plan.carried).push_back(value);
}

std::optional<Missing> Planner::findCarried() {
  for (Operation *op : tests) {
    if (slicedAppends.contains(op))
      continue;
    for (Value result : op->getResults())
      addCarried(result);
    if (auto inner = dyn_cast<LoopOp>(op))
      for (Value carrier : inner.getCarriers())
        addCarried(carrier);
  }
  if (plan.carried.size() > maxCarried)
    return Missing{"too-large",
                   "more than " + std::to_string(maxCarried) +
                       " values from before the loop's last test are used "
                       "after it; compute them below the test",
                   plan.carried[maxCarried].getLoc()};
  plan.names.push_back(locals.getFlagName());
  for (Value value : plan.carried)
    plan.names.push_back(locals.getValueName(value));
  return std::nullopt;
}

static Missing notCleaner(const char *reason, Location loc) {
  return {"not-cleaner", std::string("in scf, ") + reason, loc};
}

/// Promotion copies the tests, so it pays only if the `while` then tests a flag
/// where it would have branched, and nothing else is added: no second carrier,
/// and no test after the loop. A run of appends made one outweighs the copy.
std::optional<Missing> Planner::checkCleaner() {
  Location loc = plan.lastTest->getLoc();
  if (plan.ways.size() == 1)
    return notCleaner("a loop's only test is its condition already", loc);
  if (laterExit)
    return notCleaner("this exit would still need a flag", laterExit->getLoc());
  for (const Way &way : plan.ways) {
    Operation *end = &way.block->back();
    if (way.outcome != 0 || isUsualEnd(end, loop.getBody()) ||
        way.block->getParentOp()->getBlock() != loop.getBody())
      return notCleaner("the loop would still have to tell its exits apart",
                        end->getLoc());
  }
  if (!plan.slices.empty())
    return std::nullopt;
  if (llvm::all_of(tests, [](Operation *op) {
        return isControlFlow(op) || mayRunEarly(op);
      }))
    return notCleaner("plain arithmetic reads best where it stands", loc);
  if (tests.size() > maxCleanerOps)
    return notCleaner("a copy of so large a test would be worse than a flag",
                      loc);
  if (!plan.carried.empty())
    return notCleaner("this would be one more value to carry",
                      plan.carried.front().getLoc());
  return std::nullopt;
}

std::variant<Promotion, Missing>
joinir::planPromotion(LoopOp loop, const LoopAnalysis &analysis,
                      const BodyLocals &locals, bool onlyIfCleaner) {
  if (onlyIfCleaner && analysis.getLoopHeight(loop) > 1)
    return notCleaner("the test of a loop around loops reads best at its top",
                      loop.getLoc());
  Planner planner(loop, analysis, locals);
  if (std::optional<Missing> missing = planner.findTests())
    return *missing;
  planner.findOutcomes();
  planner.findSlices();
  std::optional<Missing> missing = planner.findCarried();
  if (!missing && onlyIfCleaner) {
    recordDetails(loop, "promotable",
                  llvm::to_vector_of<StringRef>(planner.plan.names));
    missing = planner.checkCleaner();
  }
  if (missing)
    return *missing;
  return std::move(planner.plan);
}
