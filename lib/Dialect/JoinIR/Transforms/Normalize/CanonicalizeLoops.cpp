//===- CanonicalizeLoops.cpp - One normal form for loops ------------------===//
// In the normal form a loop's body is straight code, with each way out as a
// guard and the `continue` last:
//
//   loop(i) { if i >= n { break }  c = s[i]  if c not in set { break }
//             continue(i + 1) }
//
// A round walks each loop once, turns flags into exits, and drops the values
// that nothing needs. Rounds repeat until one changes nothing. No code is
// copied, and nothing that has an effect or may trap is run earlier.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/Transforms/CanonicalizeLoops.h"

#include "Guards.h"
#include "Lookups.h"
#include "NormalValues.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "joinir/Dialect/JoinIR/IR/SimplifyValues.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Dialect/JoinIR/Utils/AffineSymbols.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "joinir-canonicalize-loops"

namespace mlir::joinir {
#define GEN_PASS_DEF_CANONICALIZELOOPSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

/// A round undoes one layer of flags. This many keep the time linear.
static constexpr unsigned maxRounds = 16;

/// Erases the constants just before `op` that nothing uses.
static void eraseDeadConstants(Operation *op) {
  while (Operation *before = op->getPrevNode()) {
    if (!before->hasTrait<OpTrait::ConstantLike>())
      return;
    if (before->use_empty())
      before->erase();
    else
      op = before;
  }
}

namespace {
/// One walk over an outermost loop. Each `visit` returns the op to visit next.
class Normalizer {
public:
  Normalizer(LoopOp loop, Effects &effects)
      : values(loop, effects), rewriter(loop.getContext()) {
    visitLoop(loop);
    eraseDeadConstants(loop);
  }

  bool changed = false;
  /// Each after the loops inside it.
  SmallVector<LoopOp> loops;

private:
  void visitBlock(Block &block);
  void visitLoop(LoopOp loop);
  Operation *visitJoin(JoinOp join);
  Operation *visitChoice(Operation *op);
  Operation *tidyChoice(Operation *op);
  Operation *inlineBlock(Operation *op, Block &block, bool completes);
  Operation *flatten(Operation *op);
  void eraseDeadOps(Block &block);

  NormalValues values;
  IRRewriter rewriter;
};
} // namespace

void Normalizer::eraseDeadOps(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    if (op.getNumResults() != 0 && op.use_empty() && mayBeDropped(&op)) {
      op.erase();
      changed = true;
    }
  }
}

/// Puts the integer arithmetic that only `end` needs just before it, in the
/// order of its operands. To run such an op later, or not at all, is harmless.
/// Only a cast, or an op on values from outside the block, is moved past an
/// `if`, so that no other value of the trip has to live longer.
static void sinkUpdates(Operation *end) {
  SmallPtrSet<Operation *, 8> afterTests;
  for (Operation *op = end; op && !isControlFlow(op); op = op->getPrevNode())
    afterTests.insert(op);
  auto canSink = [&](Operation *op) {
    return decodeIntegerOp(op) && op->getBlock() == end->getBlock() &&
           op->hasOneUse() && getIntegerWidth(op->getResultTypes()[0]) &&
           (afterTests.contains(op) || op->getNumOperands() == 1 ||
            llvm::none_of(op->getOperands(), [&](Value operand) {
              return isa<OpResult>(operand) &&
                     operand.getParentBlock() == end->getBlock();
            }));
  };
  // What is moved lands before `first`, and is visited in its turn.
  Operation *first = end;
  for (Operation *op = end;; op = op->getPrevNode()) {
    for (Value operand : op->getOperands()) {
      Operation *source = operand.getDefiningOp();
      if (!canSink(source))
        continue;
      if (source->getNextNode() != op)
        source->moveBefore(op);
      if (first == op)
        first = source;
    }
    if (op == first)
      return;
  }
}

void Normalizer::visitBlock(Block &block) {
  {
    NormalValues::Scope scope(values);
    for (Operation *op = &block.front(), *next; op; op = next) {
      next = op->getNextNode();
      if (auto loop = dyn_cast<LoopOp>(op))
        visitLoop(loop);
      else if (auto join = dyn_cast<JoinOp>(op))
        next = visitJoin(join);
      else if (isControlFlow(op))
        next = visitChoice(op);
      else
        changed |= values.simplify(op);
    }
  }
  changed |= putUsualEndLast(block);
  changed |= mergeGuards(block);
  eraseDeadOps(block);
}

void Normalizer::visitLoop(LoopOp loop) {
  values.forgetReads();
  // First so that the walk sees the updates in their place, and again since it
  // may reorder their operands.
  sinkUpdates(&loop.getBody()->back());
  visitBlock(*loop.getBody());
  sinkUpdates(&loop.getBody()->back());
  loops.push_back(loop);
}

Operation *Normalizer::inlineBlock(Operation *op, Block &block,
                                   bool completes) {
  bool isEmpty = completes && llvm::hasSingleElement(block);
  Operation *next = isEmpty ? op->getNextNode() : &block.front();
  changed |= succeeded(replaceWithBlock(rewriter, op, &block, completes));
  return next;
}

Operation *Normalizer::visitJoin(JoinOp join) {
  Block *body = join.getBody();
  SmallPtrSet<Operation *, 8> jumping;
  for (Operation *jump : join.getLabel().getUsers())
    jumping.insert(body->findAncestorOpInBlock(*jump));
  if (jumping.size() == size_t(jumping.contains(&body->back())))
    return inlineBlock(join, *body, !jumping.empty());

  // What comes before the first jump need not be inside.
  Operation *first = &body->front();
  if (!jumping.contains(first)) {
    while (!jumping.contains(&body->front()))
      body->front().moveBefore(join);
    changed = true;
    return first;
  }
  visitBlock(*body);
  return join->getNextNode();
}

/// Leaves no code in the arm of `op` that goes on, if only one does.
Operation *Normalizer::flatten(Operation *op) {
  if (Region *arm = getOnlyYieldingArm(op)) {
    changed |= op->getNumResults() != 0 || !isIdle(*arm);
    return hoistYieldingArm(op, *arm);
  }
  if (llvm::any_of(op->getRegions(), yields))
    return op;
  // Every arm ends in an exit, so the code after `op` cannot run. If one arm
  // yields instead, and its ops replace that code, each path runs what it did.
  Region *arm = llvm::find_if(op->getRegions(), [&](Region &region) {
    return isUsualEnd(&region.front().back(), op->getBlock());
  });
  if (arm == op->getRegions().end())
    arm = &op->getRegion(isa<IfOp>(op) ? 1 : 0);
  eraseAfter(rewriter, op);
  changed = true;
  moveOpsToEnd(arm->front(), op->getBlock());
  OpBuilder builder = OpBuilder::atBlockEnd(&arm->front());
  YieldOp::create(builder, op->getLoc());
  return dropResults(op);
}

/// An `if` for a `switch` on bytes of which one arm does all the work.
static IfOp convertToIf(SwitchOp op) {
  Region *busy = llvm::find_if_not(op->getRegions(), isIdle);
  if (op.getNumResults() != 0 || !op.getValue().getType().isSignlessInteger() ||
      op->getDiscardableAttrDictionary().size() != 0 ||
      llvm::count_if(op->getRegions(), isIdle) + 1 != op->getNumRegions())
    return nullptr;
  bool isDefault = busy == &op.getDefaultRegion();
  ByteSet bytes;
  for (auto [index, arm] : llvm::enumerate(op.getCaseRegions())) {
    if (!isDefault && &arm != busy)
      continue;
    for (const APInt &value : op.getCaseValues(index)) {
      if (value.uge(256))
        return nullptr;
      bytes.insert(value.getZExtValue());
    }
  }
  OpBuilder builder(op);
  Value test = InSetOp::create(builder, op.getLoc(), op.getValue(), bytes);
  auto ifOp = IfOp::create(builder, op.getLoc(), {},
                           isDefault ? createNegation(builder, test) : test,
                           /*withElse=*/false);
  ifOp.getThenRegion().takeBody(*busy);
  op.erase();
  return ifOp;
}

/// Simplifies an `if` or `switch` whose arms have been visited.
Operation *Normalizer::tidyChoice(Operation *op) {
  for (OpResult result : op->getResults()) {
    SmallVector<Value> incoming = getIncoming(result);
    if (incoming.size() < 2 || result.use_empty() ||
        !llvm::all_of(incoming, [&](Value value) {
          return areEquivalent(value, incoming[0]);
        })) {
      changed |= values.formSet(result);
      continue;
    }
    OpBuilder builder(op->getNextNode());
    IRMapping copies;
    result.replaceAllUsesWith(recompute(builder, incoming[0], op, copies));
    changed = true;
  }
  if (op->getNumResults() != 0 && op->use_empty()) {
    op = dropResults(op);
    changed = true;
    for (Region &arm : op->getRegions())
      eraseDeadOps(arm.front());
  }

  Operation *next = op->getNextNode();
  if (op->getNumResults() == 0 && llvm::all_of(op->getRegions(), isIdle)) {
    op->erase();
    changed = true;
    return next;
  }
  auto ifOp = dyn_cast<IfOp>(op);
  if (!ifOp && (ifOp = convertToIf(cast<SwitchOp>(op))))
    changed = true;
  if (!ifOp)
    return next;
  changed |= dropIdleArm(ifOp);
  changed |= orderArms(ifOp);
  changed |= mergeNestedGuard(ifOp);
  changed |= values.reuseCheckedRead(ifOp);
  if (getGuard(ifOp))
    values.assume(ifOp.getCondition(), false);
  return next;
}

Operation *Normalizer::visitChoice(Operation *op) {
  if (std::optional<APInt> known = values.getKnown(op->getOperand(0))) {
    Region &arm = getArmFor(op, *known);
    if (!arm.empty())
      return inlineBlock(op, arm.front(), yields(arm));
    Operation *next = op->getNextNode();
    op->erase();
    changed = true;
    return next;
  }

  op = flatten(op);
  for (Region &arm : op->getRegions()) {
    if (arm.empty())
      continue;
    NormalValues::Scope scope(values);
    if (isa<IfOp>(op))
      values.assume(op->getOperand(0), arm.getRegionNumber() == 0);
    visitBlock(arm.front());
  }
  return tidyChoice(op);
}

static void findOutermostLoops(Operation *op, SmallVectorImpl<LoopOp> &loops) {
  if (auto loop = dyn_cast<LoopOp>(op))
    return loops.push_back(loop);
  if (isControlFlow(op))
    for (Region &region : op->getRegions())
      for (Operation &inner : region.getOps())
        findOutermostLoops(&inner, loops);
}

namespace {
class Canonicalizer {
public:
  explicit Canonicalizer(Operation *root) : root(root), effects(root) {}

  /// Returns whether anything changed in `nest`, which no exit leaves.
  bool run(Operation *nest);

private:
  bool runRound(Operation *nest);

  Operation *root;
  Effects effects;
  SymbolTableCollection symbols;
};
} // namespace

bool Canonicalizer::runRound(Operation *nest) {
  SmallVector<LoopOp> outermost;
  findOutermostLoops(nest, outermost);
  if (outermost.empty())
    return false;
  bool changed = false;
  for (LoopOp loop : outermost) {
    Normalizer normalizer(loop, effects);
    changed |= normalizer.changed;
    // Before a search's "not found" is threaded to the exit that tests for it.
    for (LoopOp inner : normalizer.loops)
      changed |= replaceLookups(inner, symbols, root);
    changed |= threadFlags(loop) || testFlagsEarly(loop);
  }
  IRRewriter rewriter(nest->getContext());
  return succeeded(simplifyValues(rewriter, nest, mayBeDropped)) || changed;
}

bool Canonicalizer::run(Operation *nest) {
  // A round may rebuild the nest in its place.
  Block *block = nest->getBlock();
  Block::iterator end = std::next(nest->getIterator());
  unsigned round = 0;
  while (round != maxRounds &&
         runRound(end == block->end() ? &block->back() : end->getPrevNode()))
    ++round;
  LDBG() << "a nest took " << round << " rounds";
  return round != 0;
}

unsigned joinir::canonicalizeLoops(Operation *root) {
  Canonicalizer canonicalizer(root);
  unsigned numChanged = 0;
  root->walk([&](Operation *op) {
    if (op != root && isNestRoot(op))
      numChanged += canonicalizer.run(op);
  });
  if (numChanged != 0)
    lowerStrandedAffineOps(root);
  return numChanged;
}

namespace {
struct CanonicalizeLoopsPass final
    : joinir::impl::CanonicalizeLoopsPassBase<CanonicalizeLoopsPass> {
  void runOnOperation() override {
    if (failed(inferCarriers(getOperation(), Promote::Variables)))
      return signalPassFailure();
    demoteCarriers(getOperation());
    numChanged += canonicalizeLoops(getOperation());
  }
};
} // namespace
