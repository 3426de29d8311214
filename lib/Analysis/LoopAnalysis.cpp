//===- LoopAnalysis.cpp - Exits, effects and header tests -----------------===//
// One walk summarises every block, so that no question about a loop has to look
// into the loops inside it.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/LoopAnalysis.h"

#include "joinir/Analysis/Accesses.h"
#include "joinir/Support/Operations.h"

using namespace mlir;
using namespace mlir::joinir;

/// The `i1` that `compare` tests again after it was widened.
static std::optional<Test> getRetested(Operation *compare, IntegerOp decoded) {
  for (unsigned side : {0, 1}) {
    std::optional<APInt> constant =
        getConstantInteger(compare->getOperand(1 - side));
    if (!constant)
      continue;
    Value flag = compare->getOperand(side);
    unsigned width = constant->getBitWidth();
    APInt whenSet(width, 1);
    if (width != 1) {
      std::optional<IntegerOp> cast = decodeIntegerOp(flag.getDefiningOp());
      if (!cast ||
          (cast->opcode != Opcode::CastS && cast->opcode != Opcode::CastU))
        continue;
      flag = flag.getDefiningOp()->getOperand(0);
      if (cast->opcode == Opcode::CastS)
        whenSet.setAllBits();
    }
    if (!flag.getType().isInteger(1))
      continue;
    auto holds = [&](const APInt &value) {
      return arith::applyCmpPredicate(side ? swapOperands(decoded.predicate)
                                           : decoded.predicate,
                                      value, *constant);
    };
    bool negated = holds(APInt::getZero(width));
    if (holds(whenSet) != negated)
      return Test{flag, negated};
  }
  return std::nullopt;
}

static std::optional<Test> getWrapped(Operation *op) {
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  if (decoded && decoded->opcode == Opcode::Compare)
    return getRetested(op, *decoded);
  if (decoded && decoded->opcode == Opcode::Xor)
    for (unsigned side : {0, 1})
      if (auto constant = getConstantInteger(op->getOperand(1 - side)))
        return Test{op->getOperand(side), constant->isOne()};
  return std::nullopt;
}

Test mlir::joinir::getTest(Value condition) {
  Test test{condition};
  while (std::optional<Test> inner = getWrapped(test.condition.getDefiningOp()))
    test = {inner->condition, test.negated != inner->negated};
  return test;
}

bool mlir::joinir::isMerge(Value value) {
  if (Operation *op = value.getDefiningOp())
    return isControlFlow(op);
  return isa_and_present<LoopOp>(value.getParentBlock()->getParentOp());
}

SmallVector<Value> mlir::joinir::getIncoming(Value merge) {
  SmallVector<Value> incoming;
  if (auto carrier = dyn_cast<BlockArgument>(merge)) {
    incoming = {carrier.getOwner()->getParentOp()->getOperand(
        carrier.getArgNumber() - 1)};
    incoming.append(getNextValues(carrier));
    return incoming;
  }
  Operation *op = merge.getDefiningOp();
  unsigned index = cast<OpResult>(merge).getResultNumber();
  if (isa<LoopOp, JoinOp>(op)) {
    for (Operation *exit : op->getRegion(0).getArgument(0).getUsers())
      if (!isa<ContinueOp>(exit))
        incoming.push_back(exit->getOperand(index + 1));
    return incoming;
  }
  for (Region &arm : op->getRegions())
    if (yields(arm))
      incoming.push_back(arm.front().back().getOperand(index));
  return incoming;
}

SmallVector<Value> mlir::joinir::getNextValues(BlockArgument carrier) {
  return llvm::map_to_vector(
      getContinues(cast<LoopOp>(carrier.getOwner()->getParentOp())),
      [&](ContinueOp op) { return op->getOperand(carrier.getArgNumber()); });
}

SmallVector<Value, 4> mlir::joinir::getSources(OpResult result) {
  SmallVector<Value, 4> sources(result.getOwner()->getOperands());
  if (isMerge(result))
    sources.append(getIncoming(result));
  return sources;
}

std::optional<APInt> mlir::joinir::evaluateResult(OpResult result,
                                                  ArrayRef<APInt> sources) {
  Operation *op = result.getOwner();
  if (auto member = dyn_cast<InSetOp>(op))
    return APInt(1, member.getSet().contains(sources[0].getLimitedValue()));
  if (isMerge(result))
    return sources[1 + getArmFor(op, sources[0]).getRegionNumber()];
  return evaluate(op, sources);
}

SmallVector<ContinueOp> mlir::joinir::getContinues(LoopOp loop) {
  SmallVector<ContinueOp> continues;
  for (Operation *exit : loop.getLabel().getUsers())
    if (auto op = dyn_cast<ContinueOp>(exit))
      continues.push_back(op);
  return continues;
}

bool mlir::joinir::fallsThrough(Block *arm) {
  return !arm || isa<YieldOp>(arm->back());
}

void LoopAnalysis::Summary::include(const Summary &inner) {
  farthestExit = std::min(farthestExit, inner.farthestExit);
  loopHeight = std::max(loopHeight, inner.loopHeight);
  effect = std::max(effect, inner.effect);
}

LoopAnalysis::LoopAnalysis(Operation *root) : effects(root) {
  for (Region &region : root->getRegions())
    for (Block &block : region)
      summarize(block, /*depth=*/0, /*inLoop=*/false);
}

LoopAnalysis::Summary LoopAnalysis::summarize(Block &block, unsigned depth,
                                              bool inLoop) {
  Summary summary;
  summary.first = summaries.size();
  summary.depth = depth;
  // The exits inside need the depth.
  summaries[&block] = summary;
  for (Operation &op : block) {
    auto loop = dyn_cast<LoopOp>(op);
    if (loop)
      loops.push_back(loop);
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        summarize(inner, depth + 1, inLoop || loop);
    Summary own = getSummary(&op);
    summary.include(own);
    if (inLoop && own.effect == Effect::Write && op.getNumResults() != 0)
      noteAllocation(&op);
  }
  summary.last = summaries.size() - 1;
  return summaries[&block] = summary;
}

LoopAnalysis::Summary LoopAnalysis::getSummary(Operation *op) const {
  Summary summary;
  if (isa<BreakOp, ContinueOp, JumpOp>(op)) {
    summary.farthestExit = getRank(op);
    return summary;
  }
  if (!isControlFlow(op))
    summary.effect = effects.getOwn(op);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      summary.include(summaries.at(&block));
  summary.loopHeight += isa<LoopOp>(op);
  return summary;
}

/// Orders exits by how much they leave: the least goes farthest.
unsigned LoopAnalysis::getRank(Operation *exit) const {
  return 2 * summaries.at(exit->getOperand(0).getParentBlock()).depth +
         isa<ContinueOp>(exit);
}

bool LoopAnalysis::contains(Block *outer, Block *block) const {
  auto inner = summaries.find(block);
  if (!outer || inner == summaries.end())
    return false;
  const Summary &range = summaries.at(outer);
  return range.first <= inner->second.first &&
         inner->second.first <= range.last;
}

bool LoopAnalysis::mayExit(Operation *op) const {
  return (op->getNumRegions() != 0 || !op->getNextNode()) &&
         getSummary(op).farthestExit / 2 <= summaries.at(op->getBlock()).depth;
}

bool LoopAnalysis::mayLeave(Operation *op, LoopOp loop) const {
  return mayExit(op) &&
         getSummary(op).farthestExit <= 2 * summaries.at(loop.getBody()).depth;
}

bool LoopAnalysis::mayLeave(Block *block, LoopOp loop) const {
  return block && summaries.at(block).farthestExit <=
                      2 * summaries.at(loop.getBody()).depth;
}

unsigned LoopAnalysis::getLoopHeight(Operation *op) const {
  return op->getNumRegions() ? getSummary(op).loopHeight : 0;
}

Effect LoopAnalysis::getEffect(Operation *op) const {
  return getSummary(op).effect;
}

bool LoopAnalysis::isOnExitPath(Operation *op, HeaderTest header) const {
  if (!fallsThrough(header.getExitArm()))
    return contains(header.getExitArm(), op->getBlock());
  if (contains(header.getStayArm(), op->getBlock()))
    return false;
  Operation *statement = header.op->getBlock()->findAncestorOpInBlock(*op);
  return statement == header.op ? op != statement
                                : header.op->isBeforeInBlock(statement);
}

std::optional<HeaderTest> LoopAnalysis::getHeaderTest(LoopOp loop) const {
  Operation *first = &loop.getBody()->front();
  for (; !mayExit(first); first = first->getNextNode()) {
    // An op that runs for its effect alone is a statement of the body.
    if (first->hasTrait<OpTrait::IsTerminator>() ||
        (first->use_empty() && getEffect(first) == Effect::Write))
      return std::nullopt;
  }
  auto op = dyn_cast<IfOp>(first);
  SmallVector<ContinueOp> continues = getContinues(loop);
  if (!op || continues.empty())
    return std::nullopt;
  for (bool staysIf : {false, true}) {
    HeaderTest header{op, staysIf};
    if (fallsThrough(header.getExitArm()) && fallsThrough(header.getStayArm()))
      continue;
    if (llvm::none_of(continues, [&](ContinueOp next) {
          return isOnExitPath(next, header);
        }))
      return header;
  }
  return std::nullopt;
}

Operation *LoopAnalysis::findThreadDependent(Operation *op) const {
  return findOp(
      *op, [&](Operation *inner) { return effects.dependsOnThreads(inner); });
}

void LoopAnalysis::noteAllocation(Operation *op) {
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return;
  SmallVector<MemoryEffects::EffectInstance, 2> onStack;
  interface.getEffectsOnResource(
      SideEffects::AutomaticAllocationScopeResource::get(), onStack);
  if (onStack.empty() || llvm::none_of(op->getResults(), mayEscape))
    return;
  for (Operation *outer = op->getParentOp();
       outer && !outer->hasTrait<OpTrait::AutomaticAllocationScope>();
       outer = outer->getParentOp())
    if (isa<LoopOp>(outer) && !lastingAllocations.try_emplace(outer, op).second)
      return;
}
