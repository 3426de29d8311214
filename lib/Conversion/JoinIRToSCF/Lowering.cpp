//===- Lowering.cpp - Sequences, branches and exits in scf ----------------===//
// Ops are moved, in order, into scf ops without results. An exit creates no op:
// it becomes a leaf in a tree of paths. What follows an op that may exit goes
// into the innermost arm that holds all of the op's ways to its own end. If
// some paths in that arm go elsewhere, a flag guards it there.
//===----------------------------------------------------------------------===//

#include "Lowering.h"

#include "Switches.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace mlir::joinir;

/// How deep the exits of one block nest before a flag starts a new nest.
static constexpr unsigned maxNesting = 8;

void mlir::joinir::lowerRegions(Operation *op, const LoopFacts &facts,
                                LoweringCounts &counts) {
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      Constants constants(block);
      for (Operation &inner : llvm::make_early_inc_range(block)) {
        if (isControlFlow(&inner))
          Lowering(constants, facts, counts).run(&inner);
        else
          lowerRegions(&inner, facts, counts);
      }
      constants.eraseUnused();
    }
  }
}

void Lowering::run(Operation *op) {
  OpBuilder builder(op);
  Operation *begin = UnrealizedConversionCastOp::create(
      builder, op->getLoc(), TypeRange(), ValueRange());
  // A result may turn out to be a value from deep inside. As an operand of the
  // last op, it is passed out like any other.
  SmallVector<Value> used =
      llvm::filter_to_vector(ValueRange(op->getResults()),
                             [](Value result) { return !result.use_empty(); });
  builder.setInsertionPointAfter(op);
  Operation *end = UnrealizedConversionCastOp::create(
      builder, op->getLoc(), ValueRange(used).getTypes(), used);
  for (auto [result, after] : llvm::zip(used, end->getResults()))
    result.replaceAllUsesExcept(after, end);
  lowerInPlace(op);
  drafts.finish(begin, end);
  end->replaceAllUsesWith(end->getOperands());
  begin->erase();
  end->erase();
}

/// No exit leaves `op`, as its parent is not control flow of ours.
void Lowering::lowerInPlace(Operation *op) {
  Tensors outer = std::exchange(tensors, {});
  Scope &scope = openScope(op, /*depth=*/0);
  arrive(op, scope.done, lowerOp(op, scope, op));
  op->erase();
  tensors = std::move(outer);
}

/// Lowers the control flow inside another dialect's op.
void Lowering::lowerInside(Operation *op) {
  if (op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return lowerRegions(op, facts, counts);
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      for (Operation &inner : llvm::make_early_inc_range(block)) {
        if (isControlFlow(&inner))
          lowerInPlace(&inner);
        else if (inner.getNumRegions() != 0)
          lowerInside(&inner);
      }
    }
  }
}

Lowering::Scope &Lowering::openScope(Operation *op, unsigned depth) {
  Scope &scope = scopes.emplace_back();
  scope.done.number = 2 * depth;
  scope.next.number = 2 * depth + 1;
  scope.done.slots.resize(op->getNumResults());
  if (isa<LoopOp, JoinOp>(op))
    labelled[op] = &scope;
  return scope;
}

static Operation *createIf(Value condition, Location loc, Operation *end) {
  OpBuilder builder(end);
  return scf::IfOp::create(builder, loc, TypeRange(), condition,
                           /*addThenBlock=*/false, /*addElseBlock=*/false);
}

Path *Lowering::lowerOp(Operation *op, Scope &scope, Operation *end) {
  if (auto ifOp = dyn_cast<IfOp>(op))
    return lowerArms(op, createIf(ifOp.getCondition(), op->getLoc(), end),
                     scope);
  if (auto switchOp = dyn_cast<SwitchOp>(op))
    return lowerArms(op, createIndexSwitch(switchOp, end), scope);
  if (auto loop = dyn_cast<LoopOp>(op)) {
    if (!getContinues(loop).empty())
      return lowerLoop(loop, scope, end);
    for (auto [carrier, initial] :
         llvm::zip(loop.getCarriers(), loop.getOperands()))
      carrier.replaceAllUsesWith(initial);
  }
  return lowerBlock(op->getRegion(0).front(), scope, end);
}

Path *Lowering::createFork(Operation *op) {
  Path *fork = paths.fork(drafts.addFork(op));
  fork->tensors = tensors;
  fork->numTensorsCreated = numTensorsCreated;
  return fork;
}

Path *Lowering::lowerArms(Operation *op, Operation *lowered, Scope &scope) {
  Path *fork = createFork(lowered);
  for (auto [arm, child, end] :
       llvm::zip(op->getRegions(), fork->children, fork->draft->ends)) {
    child = arm.empty() ? paths.exit(scope.done, {}, tensors)
                        : lowerBlock(arm.front(), scope, end);
    tensors = fork->tensors;
  }
  fork->refresh();
  return fork;
}

Path *Lowering::lowerTerminator(Operation *op, Scope &scope) {
  Scope *target = &scope;
  ValueRange values = op->getOperands();
  if (auto exit = dyn_cast<ExitOpInterface>(op)) {
    target = labelled.at(exit.getTarget());
    values = exit.getValues();
  } else if (!isa<YieldOp>(op)) {
    return nullptr;
  }
  Destination &destination = isa<ContinueOp>(op) ? target->next : target->done;
  for (auto [position, value] : llvm::enumerate(values))
    if (!isPoison(value) && !destination.slots[position].own)
      destination.assign(position, createSlot(*target, destination, value));
  return paths.exit(destination, values, tensors);
}

/// Creates an `scf.if` with one arm for the ways of `path` to `destination`,
/// and the other for the rest.
Path *Lowering::guard(Path *path, const Destination &destination,
                      Operation *end) {
  ++counts.guards;
  Test flag = paths.getFlag(path, destination);
  Path *fork =
      createFork(createIf(flag.condition, flag.condition.getLoc(), end));
  fork->children[flag.negated ? 0 : 1] = paths.past(path, destination);
  return fork;
}

/// Goes on after `op`, which `path` has led to its end.
void Lowering::arrive(Operation *op, Destination &done, Path *path) {
  for (OpResult result : op->getResults()) {
    if (result.use_empty())
      continue;
    Slot slot = done.slots[result.getResultNumber()];
    Value value = mayGoTo(path, done)
                      ? paths.getValue(path, done, result.getResultNumber())
                      : Value();
    if (!value)
      value = drafts.constants.getFiller(result.getType());
    if (isa<TensorType>(value.getType()) && slot.own)
      tensorNames.try_emplace(value, slot.own);
    result.replaceAllUsesWith(value);
  }
  for (auto &[name, version] : tensors) {
    if (Value newest = paths.getTensor(path, name)) {
      version = newest;
      tensorNames.try_emplace(newest, name);
    }
  }
}

Path *Lowering::lowerBlock(Block &block, Scope &scope, Operation *end) {
  // The forks that the code has moved into, and the place in the tree for the
  // paths of what is still to come.
  struct Place {
    Path **path;
    Operation *end;
  };
  Path *root = nullptr;
  SmallVector<Place, maxNesting + 1> places = {{&root, end}};
  auto enter = [&](unsigned arm) {
    Path *fork = *places.back().path;
    places.push_back({&fork->children[arm], fork->draft->ends[arm]});
  };
  auto leaveUntil = [&](unsigned depth) {
    while (places.size() > depth + 1) {
      places.pop_back();
      (*places.back().path)->refresh();
    }
  };

  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (&op == &block.back()) {
      *places.back().path = lowerTerminator(&op, scope);
      break;
    }
    if (!isControlFlow(&op)) {
      op.moveBefore(places.back().end);
      noteTensors(&op);
      if (op.getNumRegions() != 0)
        lowerInside(&op);
      continue;
    }

    Scope &inner = openScope(&op, scope.done.number / 2 + 1);
    Destination &done = inner.done;
    *places.back().path = lowerOp(&op, inner, places.back().end);
    if (!mayGoTo(*places.back().path, done))
      break;
    while (!alwaysGoesTo(*places.back().path, done)) {
      // The first fork stays on top, since it may be a loop's header test.
      if (places.size() > maxNesting) {
        leaveUntil(1);
        break;
      }
      std::optional<unsigned> arm = findOnlyArm(*places.back().path, done);
      if (!arm)
        break;
      enter(*arm);
    }
    Path *&path = *places.back().path;
    arrive(&op, done, path);
    if (!alwaysGoesTo(path, done)) {
      path = guard(path, done, places.back().end);
      enter(path->children[0] ? 1 : 0);
    }
    done.isReached = true;
    op.erase();
  }
  leaveUntil(0);
  return root;
}

Slot Lowering::createSlot(Scope &scope, const Destination &destination,
                          Value value) {
  Type type = value.getType();
  if (isa<TensorType>(type)) {
    unsigned name = getTensorName(value);
    if (destination.positions.contains(name))
      name = paths.createName();
    return {name, name};
  }
  unsigned &pooled = pooledNames[{type, scope.numSlots[type]++}];
  if (!pooled)
    pooled = paths.createName();
  return {paths.createName(), pooled};
}

unsigned Lowering::getTensorName(Value tensor) {
  unsigned &name = tensorNames[tensor];
  return name ? name : name = paths.createName();
}

Value mlir::joinir::findOldVersion(OpResult result) {
  Operation *op = result.getOwner();
  if (auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op))
    return destinationStyle.getTiedOpOperand(result)->get();
  auto isAlike = [&](Value value) {
    return value.getType() == result.getType();
  };
  unsigned earlier = llvm::count_if(
      op->getResults().take_front(result.getResultNumber()), isAlike);
  for (Value operand : op->getOperands())
    if (isAlike(operand) && earlier-- == 0)
      return operand;
  return nullptr;
}

void Lowering::noteTensors(Operation *op) {
  for (OpResult result : op->getResults()) {
    if (!isa<TensorType>(result.getType()))
      continue;
    Value old = findOldVersion(result);
    unsigned name = getTensorName(old ? old : result);
    tensorNames[result] = name;
    auto *carried = llvm::find_if(
        tensors, [&](const auto &entry) { return entry.first == name; });
    if (carried == tensors.end() || carried->second != old)
      ++numTensorsCreated;
    if (carried != tensors.end())
      carried->second = result;
  }
}
