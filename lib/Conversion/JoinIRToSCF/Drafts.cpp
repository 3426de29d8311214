//===- Drafts.cpp - scf ops that can still gain results -------------------===//

#include "Drafts.h"

#include "Conditions.h"
#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/LoopAnalysis.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace mlir::joinir;

Value Constants::get(Attribute attribute, Type type) {
  Value &value = values[{attribute, type}];
  if (value)
    return value;
  OpBuilder builder = OpBuilder::atBlockBegin(&block);
  Location loc = block.getParentOp()->getLoc();
  if (attribute)
    return value = arith::ConstantOp::create(builder, loc,
                                             cast<TypedAttr>(attribute));
  return value = ub::PoisonOp::create(builder, loc, type);
}

Value Constants::getBool(bool value) {
  auto attribute = BoolAttr::get(block.getParent()->getContext(), value);
  return get(attribute, cast<TypedAttr>(attribute).getType());
}

Value Constants::getCode(unsigned code) {
  auto type = IntegerType::get(block.getParent()->getContext(), 32);
  return get(IntegerAttr::get(type, code), type);
}

Value Constants::getFiller(Type type) { return get(nullptr, type); }

void Constants::eraseUnused() {
  for (auto &entry : values)
    if (entry.second.use_empty())
      entry.second.getDefiningOp()->erase();
  values.clear();
}

/// The operands of `end` that become results.
static OperandRange getPassed(Operation *end) {
  return end->getOperands().drop_front(isa<scf::ConditionOp>(end) ? 1 : 0);
}

Draft *Drafts::add(Operation *op) {
  Draft *draft = &drafts.emplace_back();
  draft->op = op;
  return draft;
}

Draft *Drafts::addFork(Operation *op) {
  Draft *draft = draftOf[op] = add(op);
  OpBuilder builder(op->getContext());
  for (Region &region : op->getRegions()) {
    arms[builder.createBlock(&region)] = {draft, region.getRegionNumber()};
    draft->ends.push_back(scf::YieldOp::create(builder, op->getLoc()));
  }
  return draft;
}

Draft *Drafts::addWhile(scf::WhileOp op) {
  Draft *draft = draftOf[op] = add(op);
  draft->ends.push_back(op.getConditionOp());
  arms[op.getBeforeBody()] = {draft, 0};
  return draft;
}

Draft *Drafts::addFor(scf::ForOp op, std::unique_ptr<Block> carriers) {
  Draft *draft = add(op);
  arms[carriers.get()] = {draft, 0};
  draft->carriers = std::move(carriers);
  return draft;
}

unsigned Drafts::getResultIndex(Draft &draft, ArrayRef<Value> values) {
  Value sample;
  ArrayRef<unsigned> candidates;
  for (auto [end, value] : llvm::zip(draft.ends, values)) {
    if (!value)
      continue;
    auto found = positions.find({end, value});
    ArrayRef<unsigned> here =
        found == positions.end() ? ArrayRef<unsigned>() : found->second;
    if (!sample || here.size() < candidates.size())
      candidates = here;
    sample = value;
  }
  for (unsigned index : candidates)
    if (llvm::all_of(llvm::zip(draft.ends, values), [&](auto pair) {
          Value value = std::get<1>(pair);
          return !value || getPassed(std::get<0>(pair))[index] == value;
        }))
      return index;

  unsigned index = draft.results.size();
  Type type = sample.getType();
  for (auto [end, value] : llvm::zip(draft.ends, values)) {
    Value passed = value ? value : constants.getFiller(type);
    end->insertOperands(end->getNumOperands(), passed);
    positions[{end, passed}].push_back(index);
  }
  if (auto loop = dyn_cast<scf::WhileOp>(draft.op))
    loop.getAfterBody()->addArgument(type, sample.getLoc());
  OpBuilder builder(type.getContext());
  builder.setInsertionPointAfter(draft.op);
  draft.results.push_back(UnrealizedConversionCastOp::create(
                              builder, draft.op->getLoc(), type, ValueRange())
                              .getResult(0));
  return index;
}

Value Drafts::getResult(Draft &draft, ArrayRef<Value> values) {
  unsigned index = getResultIndex(draft, values);
  return draft.results[index];
}

Value Drafts::getFinalValue(Draft &loop, Value value) {
  if (arms.lookup(value.getParentBlock()).draft != &loop)
    return value;
  if (loop.carriers)
    return loop.results[cast<BlockArgument>(value).getArgNumber()];
  return getResult(loop, value);
}

/// The predicate that holds exactly where `predicate` does not, NaN included.
static arith::CmpFPredicate invert(arith::CmpFPredicate predicate) {
  using P = arith::CmpFPredicate;
  static constexpr std::pair<P, P> opposites[] = {
      {P::OEQ, P::UNE}, {P::OGT, P::ULE},
      {P::OGE, P::ULT}, {P::OLT, P::UGE},
      {P::OLE, P::UGT}, {P::ONE, P::UEQ},
      {P::ORD, P::UNO}, {P::AlwaysFalse, P::AlwaysTrue}};
  for (auto [one, other] : opposites)
    if (predicate == one || predicate == other)
      return predicate == one ? other : one;
  llvm_unreachable("unknown predicate");
}

Value Drafts::negate(Value condition, Operation *op) {
  Test test = getTest(condition);
  if (test.negated)
    return test.condition;
  if (std::optional<APInt> constant = getConstantInteger(test.condition))
    return constants.getBool(constant->isZero());
  OpBuilder builder(op);
  if (auto compare = test.condition.getDefiningOp<arith::CmpIOp>())
    return arith::CmpIOp::create(builder, compare.getLoc(),
                                 arith::invertPredicate(compare.getPredicate()),
                                 compare.getLhs(), compare.getRhs());
  if (auto compare = test.condition.getDefiningOp<arith::CmpFOp>()) {
    auto opposite = cast<arith::CmpFOp>(builder.clone(*compare));
    opposite.setPredicate(invert(compare.getPredicate()));
    return opposite;
  }
  return arith::XOrIOp::create(builder, condition.getLoc(), test.condition,
                               constants.getBool(true));
}

/// `value` as the op that `connect` is at can see it. Every path to a use has
/// run the definition, so the other arms may pass anything.
Value Drafts::reach(Value value) {
  while (!open.contains(value.getParentBlock())) {
    auto [draft, arm] = arms.lookup(value.getParentBlock());
    if (!draft)
      break;
    if (draft->carriers) {
      unsigned index = cast<BlockArgument>(value).getArgNumber();
      value = open.contains(&draft->op->getRegion(0).front())
                  ? draft->current[index]
                  : draft->results[index];
      continue;
    }
    SmallVector<Value, 2> values(draft->ends.size());
    values[arm] = value;
    unsigned index = getResultIndex(*draft, values);
    auto loop = dyn_cast<scf::WhileOp>(draft->op);
    value = loop && open.contains(loop.getAfterBody())
                ? loop.getAfterArguments()[index]
                : draft->results[index];
  }
  return value;
}

void Drafts::connect(Operation *op) {
  for (OpOperand &operand : op->getOpOperands())
    if (Value seen = reach(operand.get()); seen != operand.get())
      operand.set(seen);
  if (op->getNumRegions() == 0 || op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return;
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      open.insert(&block);
      for (Operation &inner : block)
        connect(&inner);
      open.erase(&block);
    }
  }
}

void Drafts::dropUnusedResults(Draft &draft) {
  auto loop = dyn_cast<scf::WhileOp>(draft.op);
  unsigned skipped = loop ? 1 : 0;
  BitVector operands(skipped + draft.results.size());
  BitVector arguments(draft.results.size());
  for (auto [index, result] : llvm::enumerate(draft.results)) {
    // Bufferization needs each tensor carrier to come out where it went in.
    if (!result.use_empty() ||
        (loop && (isa<TensorType>(result.getType()) ||
                  !loop.getAfterArguments()[index].use_empty())))
      continue;
    operands.set(skipped + index);
    arguments.set(index);
    result.getDefiningOp()->erase();
    result = nullptr;
  }
  if (arguments.none())
    return;
  llvm::erase(draft.results, Value());
  for (Operation *end : draft.ends)
    end->eraseOperands(operands);
  if (loop)
    loop.getAfterBody()->eraseArguments(arguments);
}

static void replacePlaceholder(Value placeholder, Value value) {
  placeholder.replaceAllUsesWith(value);
  placeholder.getDefiningOp()->erase();
}

static bool isEmpty(Region &arm) { return llvm::hasSingleElement(arm.front()); }

/// Returns whether the `scf.if` of `draft` is gone.
bool Drafts::simplifyIf(Draft &draft) {
  auto op = cast<scf::IfOp>(draft.op);
  Region &thenArm = op.getThenRegion(), &elseArm = op.getElseRegion();
  if (isEmpty(thenArm) && isEmpty(elseArm) &&
      llvm::all_of(ValueRange(draft.results).getTypes(),
                   [](Type type) { return type.isIntOrIndexOrFloat(); })) {
    OpBuilder builder(op);
    for (auto [index, result] : llvm::enumerate(draft.results))
      replacePlaceholder(result,
                         createChoice(builder, op.getLoc(), op.getCondition(),
                                      draft.ends[0]->getOperand(index),
                                      draft.ends[1]->getOperand(index)));
    op.erase();
    return true;
  }
  Value condition = op.getCondition();
  bool negatesFreely =
      condition.hasOneUse() &&
      (condition.getDefiningOp<arith::CmpIOp>() || getTest(condition).negated);
  // The sweep erases the old condition only if it is still to come to it.
  if (isEmpty(thenArm) &&
      (draft.results.empty() ||
       (negatesFreely && condition.getParentBlock() == op->getBlock()))) {
    op.getConditionMutable().set(negate(condition, op));
    thenArm.getBlocks().splice(thenArm.end(), elseArm.getBlocks());
    elseArm.getBlocks().splice(elseArm.end(), thenArm.getBlocks(),
                               thenArm.begin());
  }
  if (draft.results.empty() && isEmpty(elseArm))
    elseArm.getBlocks().clear();
  return false;
}

/// See `protectCondition`. Carriers and tensors keep their places.
void Drafts::passUsedValuesFirst(Draft &draft) {
  Block *after = cast<scf::WhileOp>(draft.op).getAfterBody();
  Operation *end = draft.ends.front();
  auto staysAhead = [&](unsigned index) {
    Value value = getPassed(end)[index];
    return !after->getArgument(index).use_empty() ||
           isa<BlockArgument>(value) || isa<TensorType>(value.getType());
  };
  unsigned count = draft.results.size();
  SmallVector<unsigned> order;
  for (bool isAhead : {true, false})
    for (unsigned index = 0; index != count; ++index)
      if (staysAhead(index) == isAhead)
        order.push_back(index);
  if (llvm::is_sorted(order))
    return;
  SmallVector<Value> passed = {end->getOperand(0)};
  SmallVector<Value, 2> results;
  for (unsigned index : order) {
    passed.push_back(getPassed(end)[index]);
    results.push_back(draft.results[index]);
    Value old = after->getArgument(index);
    old.replaceAllUsesWith(after->addArgument(old.getType(), old.getLoc()));
  }
  after->eraseArguments(0, count);
  end->setOperands(passed);
  draft.results = std::move(results);
}

/// Returns the finished op, or null if there is none.
Operation *Drafts::build(Draft &draft) {
  Operation *op = draft.op;
  draftOf.erase(op);
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    sweep(loop.getAfter());
    dropUnusedResults(draft);
    sweep(loop.getBefore());
    flattenTest(loop);
    passUsedValuesFirst(draft);
    protectCondition(loop);
  } else {
    dropUnusedResults(draft);
    for (Region &arm : op->getRegions())
      sweep(arm);
  }
  if (isa<scf::IfOp>(op) && simplifyIf(draft))
    return nullptr;
  if (draft.results.empty())
    return op;
  IRRewriter rewriter(op->getContext());
  Operation *built =
      rebuildWithResults(rewriter, op, ValueRange(draft.results).getTypes());
  for (auto [placeholder, result] :
       llvm::zip(draft.results, built->getResults()))
    replacePlaceholder(placeholder, result);
  op->erase();
  return built;
}

void Drafts::sweep(Region &region) {
  for (Block &block : region)
    if (!block.empty())
      sweep(&block.back(), nullptr);
}

/// Goes backward, so that all uses of a value are final when it is reached.
void Drafts::sweep(Operation *last, Operation *stop) {
  for (Operation *op = last, *previous; op != stop; op = previous) {
    previous = op->getPrevNode();
    if (op->getNumRegions() == 0) {
      if (op->getNumResults() != 0 && op->use_empty() &&
          !isa<UnrealizedConversionCastOp>(op) &&
          getOwnEffect(op) == Effect::None && mayBeDropped(op))
        op->erase();
      continue;
    }
    bool isIdle = idleLoops.erase(op);
    if (Draft *draft = draftOf.lookup(op))
      op = build(*draft);
    else if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      for (Region &region : op->getRegions())
        sweep(region);
    if (isIdle)
      joinir::keepAlive(op);
  }
}

void Drafts::finish(Operation *begin, Operation *end) {
  for (Operation *op = begin->getNextNode(); op != end; op = op->getNextNode())
    connect(op);
  connect(end);
  sweep(end->getPrevNode(), begin);
}
