//===- Loops.cpp - Loops in scf -------------------------------------------===//
// A body is lowered like any block, and becomes the first region of an
// `scf.while`, whose condition is the flag for the next trip. An arm that alone
// continues, and always does, moves to the second region. If that leaves only
// the header test, its exit arm moves below the loop, unless it matters there
// that threads leave in different trips.
//===----------------------------------------------------------------------===//

#include "Lowering.h"

#include "joinir/Conversion/Annotations.h"
#include "joinir/Support/Operations.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace mlir::joinir;

/// A loop's lowered body, in a block that no op owns yet.
struct Lowering::Body {
  LoopOp loop;
  Scope &scope;
  std::unique_ptr<Block> block;
  /// The positions of the carriers, in the order of the block's arguments.
  SmallVector<unsigned> order;
  Path *root = nullptr;
  /// The fork with the arm that alone continues, and always does.
  Path *fork = nullptr;
  unsigned stayArm = 0;

  /// Whether the loop has one exit test, and `fork` is it.
  bool hasOneTest() const {
    return fork && fork == root && isa<scf::IfOp>(fork->draft->op);
  }
};

/// The code in an arm of `fork`.
static OpRange getOps(Path *fork, unsigned arm) {
  return opsBefore(fork->draft->ends[arm]);
}

/// A result takes the slot of the carrier that it stands for, if any, so that
/// one value leaves the body whether or not the loop goes on.
void Lowering::assignCarrierSlots(LoopOp loop, Scope &scope) {
  scope.next.slots.resize(loop.getNumOperands());
  llvm::SmallDenseMap<Value, unsigned> carrierOf;
  for (auto [position, initial] : llvm::enumerate(loop.getOperands())) {
    Value carrier = loop.getCarriers()[position];
    scope.next.assign(
        position,
        createSlot(scope, scope.next, isPoison(initial) ? carrier : initial));
    carrierOf[carrier] = position;
  }
  for (ContinueOp next : getContinues(loop))
    for (auto [position, value] : llvm::enumerate(next.getValues()))
      if (!isPoison(value))
        carrierOf.try_emplace(value, position);

  for (OpResult result : loop.getResults()) {
    for (Value incoming : getIncoming(result)) {
      auto carrier = carrierOf.find(incoming);
      if (carrier == carrierOf.end())
        continue;
      Slot slot = scope.next.slots[carrier->second];
      if (scope.done.positions.contains(slot.own))
        continue;
      scope.done.assign(result.getResultNumber(), slot);
      break;
    }
  }
}

/// Whether a `continue` may give a carrier a tensor that is also something
/// else: a constant, an outer value, or another carrier's. Bufferization copies
/// such a tensor at an `scf.condition`, but not at the end of the second
/// region.
static bool mayShareTensor(LoopOp loop) {
  DenseMap<Value, Value> owners;
  SmallVector<Value> sources;
  for (BlockArgument carrier : loop.getCarriers()) {
    if (isa<TensorType>(carrier.getType()))
      sources = getNextValues(carrier);
    while (!sources.empty()) {
      Value value = sources.pop_back_val();
      auto [owner, isNew] = owners.try_emplace(value, carrier);
      if (owner->second != carrier)
        return true;
      if (!isNew || value == carrier)
        continue;
      Operation *op = value.getDefiningOp();
      // The body of an outer loop belongs to no op while it is being lowered.
      Operation *holder = op ? op : value.getParentBlock()->getParentOp();
      if (!holder || !loop->isProperAncestor(holder))
        return true;
      if (isMerge(value)) {
        sources.append(getIncoming(value));
      } else if (isa<DestinationStyleOpInterface>(op)) {
        sources.push_back(findOldVersion(cast<OpResult>(value)));
      } else if (op->hasTrait<OpTrait::ConstantLike>() ||
                 op->getNumRegions() != 0 ||
                 ((!op->hasTrait<OpTrait::Elementwise>() ||
                   isa<arith::SelectOp>(op)) &&
                  llvm::any_of(op->getOperandTypes(),
                               llvm::IsaPred<TensorType>))) {
        return true;
      }
    }
  }
  return false;
}

Path *Lowering::lowerLoop(LoopOp loop, Scope &scope, Operation *end) {
  // The step may lie in code that cannot run, which lowering the body erases.
  auto found = facts.counted.find(loop);
  const CountedLoop *counted =
      found == facts.counted.end() ? nullptr : &found->second;
  CounterInputs inputs;
  if (counted) {
    for (Operation *op : counted->invariants)
      op->moveBefore(end);
    inputs = {loop.getOperand(counted->counter), counted->bound->get(),
              counted->runTimeStep ? counted->runTimeStep->get() : Value()};
  }

  bool sharesTensor = !counted && mayShareTensor(loop);
  assignCarrierSlots(loop, scope);
  Body body{loop, scope, std::make_unique<Block>(), {}};
  // Bufferization needs a tensor at the same position in both regions.
  for (bool isTensor : {true, false})
    for (auto [position, type] : llvm::enumerate(loop.getOperandTypes()))
      if (isa<TensorType>(type) == isTensor)
        body.order.push_back(position);

  Tensors outer = tensors;
  for (unsigned position : body.order) {
    Value carrier = loop.getCarriers()[position];
    Value argument =
        body.block->addArgument(carrier.getType(), carrier.getLoc());
    carrier.replaceAllUsesWith(argument);
    if (!isa<TensorType>(argument.getType()))
      continue;
    unsigned name = tensorNames[argument] = scope.next.slots[position].own;
    llvm::erase_if(tensors,
                   [&](const auto &entry) { return entry.first == name; });
    tensors.emplace_back(name, argument);
  }

  OpBuilder builder(loop.getContext());
  builder.setInsertionPointToEnd(body.block.get());
  Operation *bodyEnd = scf::YieldOp::create(builder, loop.getLoc());
  unsigned createdBefore = numTensorsCreated;
  body.root = lowerBlock(*loop.getBody(), scope, bodyEnd);
  bodyEnd->erase();
  tensors = std::move(outer);

  Path *path = body.root;
  while (!alwaysGoesTo(path, scope.next)) {
    std::optional<unsigned> arm = findOnlyArm(path, scope.next);
    body.fork = arm ? path : nullptr;
    if (!arm)
      break;
    body.stayArm = *arm;
    path = path->children[*arm];
  }

  if (counted && body.hasOneTest())
    return createFor(body, *counted, inputs, end);
  // Only carriers can pass between the regions without a copy.
  if (sharesTensor ||
      (body.fork && body.fork->numTensorsCreated != createdBefore))
    body.fork = nullptr;
  return createWhile(body, end);
}

SmallVector<Value> Lowering::getNextValues(Body &body, Path *path) {
  SmallVector<Value> values;
  for (auto [position, carrier] :
       llvm::zip(body.order, body.block->getArguments())) {
    Value value = paths.getValue(path, body.scope.next, position);
    values.push_back(value ? value : carrier);
  }
  return values;
}

void Lowering::inherit(LoopOp loop, Operation *lowered) {
  lowered->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  if (Attribute annotation = getLoopAnnotation(loop))
    lowered->setAttr(loopAnnotationName, annotation);
  if (facts.idle.contains(loop))
    drafts.keepAlive(lowered);
}

bool Lowering::mayMoveBelowLoop(Block &arm) const {
  return !findOp(arm, [&](Operation *op) {
    return dependsOnThreads(op) && !facts.sequentialCalls.contains(op);
  });
}

Path *Lowering::createFor(Body &body, const CountedLoop &counted,
                          const CounterInputs &inputs, Operation *end) {
  ++counts.forLoops;
  LoopOp loop = body.loop;
  unsigned counter =
      llvm::find(body.order, counted.counter) - body.order.begin();
  SmallVector<Value> others;
  for (unsigned position : body.order)
    if (position != counted.counter)
      others.push_back(loop.getOperand(position));
  SmallVector<Value> next =
      getNextValues(body, body.fork->children[body.stayArm]);
  next.erase(next.begin() + counter);

  Counting counting =
      createCounting(counted, inputs, others, loop.getLoc(), end);
  inherit(loop, counting.op);
  Block *block = counting.op.getBody();
  moveOpsToEnd(*body.block, block);
  moveOpsToEnd(getOps(body.fork, body.stayArm), block);
  OpBuilder builder = OpBuilder::atBlockEnd(block);
  scf::YieldOp::create(builder, loop.getLoc(), next);

  Draft *draft = drafts.addFor(counting.op, std::move(body.block));
  llvm::append_range(draft->current, counting.op.getRegionIterArgs());
  draft->current.insert(draft->current.begin() + counter, counting.current);
  llvm::append_range(draft->results, counting.op.getResults());
  draft->results.insert(draft->results.begin() + counter, counting.last);

  unsigned exitArm = 1 - body.stayArm;
  moveOpsBefore(getOps(body.fork, exitArm), end);
  body.scope.next.isReached = true;
  return paths.past(body.fork->children[exitArm], body.scope.next, draft);
}

Path *Lowering::createWhile(Body &body, Operation *end) {
  ++counts.whileLoops;
  LoopOp loop = body.loop;
  Scope &scope = body.scope;
  Path *fork = body.fork;
  SmallVector<Value> next =
      getNextValues(body, fork ? fork->children[body.stayArm] : body.root);

  OpBuilder builder(end);
  SmallVector<Value> initial;
  for (unsigned position : body.order)
    initial.push_back(loop.getOperand(position));
  auto op = scf::WhileOp::create(builder, loop.getLoc(), TypeRange(), initial);
  inherit(loop, op);
  Block *before = body.block.release();
  op.getBefore().push_back(before);
  Block *after = builder.createBlock(&op.getAfter());

  Path *exits = body.root;
  if (fork) {
    moveOpsToEnd(getOps(fork, body.stayArm), after);
    fork->children[body.stayArm] = paths.exit(scope.next, {}, fork->tensors);
  }
  scf::YieldOp::create(builder, loop.getLoc(), next);
  unsigned exitArm = 1 - body.stayArm;
  if (body.hasOneTest() &&
      mayMoveBelowLoop(*fork->draft->ends[exitArm]->getBlock())) {
    moveOpsBefore(getOps(fork, exitArm), end);
    exits = std::exchange(fork->children[exitArm],
                          paths.exit(scope.done, {}, fork->tensors));
    fork->refresh();
  }

  Test goesOn = paths.getFlag(body.root, scope.next);
  builder.setInsertionPointToEnd(before);
  auto condition = scf::ConditionOp::create(builder, loop.getLoc(),
                                            goesOn.condition, ValueRange());
  condition.getConditionMutable().set(paths.materialize(goesOn, condition));

  // Pass the carriers on first, and in their order.
  Draft *draft = drafts.addWhile(op);
  for (auto [position, carrier, value] :
       llvm::zip(body.order, before->getArguments(), next)) {
    Value passed = fork ? carrier : value;
    if (fork && isa<TensorType>(carrier.getType()))
      passed = paths.getValue(body.root, scope.next, position);
    drafts.getFinalValue(*draft, passed);
  }
  scope.next.isReached = true;
  return paths.past(exits, scope.next, draft);
}
