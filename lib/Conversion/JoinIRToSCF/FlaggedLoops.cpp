//===- FlaggedLoops.cpp - Early exits as a flag ---------------------------===//
// An `scf.for` cannot stop early. So an early exit records where it was going,
// the remaining trips do nothing, and the exit is taken after the loop:
//
//   loop(i, s) {                     loop(i, s, going = true, v) {
//     if i >= n { last(s) }            if i >= n { break }
//     ...                              if going {
//     if hit { work; exit(x) }   =>      ...
//     ...                                if hit { work; going = false; v = x }
//   }                                    else { ... }
//                                      }
//                                    }
//                                    if !going { exit(v) }
//                                    last(s)
//
// The code on the way to an early exit stays in its trip, so the same threads
// run it together. What a path does not need is poison, for which the lowering
// passes whatever is cheapest.
//===----------------------------------------------------------------------===//

#include "FlaggedLoops.h"

#include "Lowering.h"
#include "joinir/Dialect/JoinIR/Utils/Emitter.h"
#include "joinir/Support/Operations.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// The early exits that go to one place.
struct Way {
  SmallVector<ExitOpInterface> exits;
  /// The carrier that holds each of their values until the loop ends.
  SmallVector<unsigned> carriers;
};

class Flagger {
public:
  Flagger(LoopOp loop, CountedLoop &counted)
      : loop(loop), counted(counted), emit(loop), initial(loop.getOperands()) {}

  LoopOp run();

private:
  void splitAtHeader();
  void findWays(Block &block, SmallPtrSetImpl<Block *> &inside);
  std::optional<unsigned> findCarrier(Value value);
  void assignCarriers(Way &way);
  void writeTrip(Value label, ValueRange carriers);
  void redirectExits(Value label, ValueRange carriers);
  void takeExits(ValueRange results);
  Value poison(Type type) { return ub::PoisonOp::create(emit, emit.loc, type); }
  /// With one way this is whether the loop goes on. With more it is zero until
  /// the loop stops, and then the way's number.
  Value state(unsigned way) {
    return ways.size() == 1 ? emit.boolean(way == 0)
                            : emit.constant(emit.getI32Type(), way);
  }
  Value isState(Value value, unsigned way) {
    if (ways.size() != 1)
      return emit.eq(value, way);
    return way == 0 ? value : emit.bitNot(value);
  }

  LoopOp loop;
  CountedLoop &counted;
  Emitter emit;
  /// The old carriers, then those added for values, then the state.
  SmallVector<Value> initial;
  /// What runs when the header test fails, and all else of the old body.
  Block last, trip;
  llvm::MapVector<std::pair<Value, OperationName>, Way> ways;
};
} // namespace

void Flagger::splitAtHeader() {
  HeaderTest header = counted.header;
  Block *body = loop.getBody();
  if (!fallsThrough(header.getExitArm()) &&
      !fallsThrough(header.getStayArm()) &&
      header.op->getNextNode() != &body->back()) {
    // The code after the test cannot run, but `counted` may point into it.
    Block *arm = header.getExitArm();
    moveOpsToEnd(*arm, &last);
    emit.setInsertionPointToEnd(arm);
    emit.unreachable();
    emit.setInsertionPoint(header.op);
    header.op.getConditionMutable().set(emit.boolean(header.staysIf));
    return moveOpsToEnd(*body, &trip);
  }
  moveOpsToEnd(opsBefore(header.op), &trip);
  for (auto [to, arm] : {std::pair(&last, header.getExitArm()),
                         std::pair(&trip, header.getStayArm())}) {
    bool goesOn = fallsThrough(arm);
    if (arm && goesOn)
      header.op->replaceAllUsesWith(arm->back().getOperands());
    if (arm)
      moveOpsToEnd({arm->begin(), std::prev(arm->end(), goesOn)}, to);
    if (goesOn)
      moveOpsToEnd(opsAfter(header.op), to);
  }
  // What is left can never run.
  body->dropAllReferences();
}

void Flagger::findWays(Block &block, SmallPtrSetImpl<Block *> &inside) {
  inside.insert(&block);
  for (Operation &op : block)
    if (isControlFlow(&op))
      for (Region &region : op.getRegions())
        for (Block &inner : region)
          findWays(inner, inside);
  auto exit = dyn_cast<ExitOpInterface>(block.back());
  if (exit && exit.getLabel() != loop.getLabel() &&
      !inside.contains(exit.getLabel().getParentBlock()))
    ways[{exit.getLabel(), exit->getName()}].exits.push_back(exit);
}

/// The old carrier of which `value` is a version, if any.
std::optional<unsigned> Flagger::findCarrier(Value value) {
  for (ContinueOp next : getContinues(loop))
    for (auto [position, passed] : llvm::enumerate(next.getValues()))
      if (passed == value && !isa<TensorType>(value.getType()))
        return position;
  while (value) {
    if (auto argument = dyn_cast<BlockArgument>(value)) {
      auto owner = dyn_cast_or_null<LoopOp>(argument.getOwner()->getParentOp());
      if (owner == loop)
        return argument.getArgNumber() - 1;
      value = owner ? owner.getOperand(argument.getArgNumber() - 1) : Value();
    } else if (!isa<TensorType>(value.getType())) {
      break;
    } else if (!isControlFlow(value.getDefiningOp())) {
      value = findOldVersion(cast<OpResult>(value));
    } else {
      SmallVector<Value> incoming = getIncoming(value);
      llvm::erase_if(incoming, isPoison);
      value = incoming.empty() ? Value() : incoming.front();
    }
  }
  return std::nullopt;
}

/// No trip needs a carrier after an exit, so it can hold the exit's version of
/// it. For a tensor that is what keeps the update in place.
void Flagger::assignCarriers(Way &way) {
  for (Value value : way.exits.front().getValues()) {
    auto isFree = [&](unsigned position) {
      return position != counted.counter &&
             initial[position].getType() == value.getType() &&
             !llvm::is_contained(way.carriers, position);
    };
    std::optional<unsigned> position = findCarrier(value);
    if (!position || !isFree(*position)) {
      position = loop.getNumOperands();
      while (*position != initial.size() && !isFree(*position))
        ++*position;
    }
    if (*position == initial.size())
      initial.push_back(poison(value.getType()));
    way.carriers.push_back(*position);
  }
}

/// Makes each end of a trip a jump to `label`, with the next `carriers`.
void Flagger::redirectExits(Value label, ValueRange carriers) {
  SmallVector<Value> unused;
  for (Type type : carriers.getTypes())
    unused.push_back(poison(type));
  OpBuilder::InsertionGuard guard(emit);
  auto replace = [&](Operation *exit, SmallVector<Value> values, unsigned way) {
    emit.setInsertionPoint(exit);
    values.back() = state(way);
    JumpOp::create(emit, exit->getLoc(), label, values);
    exit->erase();
  };
  for (ContinueOp next : getContinues(loop)) {
    SmallVector<Value> values = unused;
    llvm::copy(next.getValues(), values.begin());
    replace(next, std::move(values), 0);
  }
  for (auto [number, entry] : llvm::enumerate(ways)) {
    for (ExitOpInterface exit : entry.second.exits) {
      SmallVector<Value> values = unused;
      for (auto [position, value] :
           llvm::zip(entry.second.carriers, exit.getValues()))
        values[position] = value;
      replace(exit, std::move(values), number + 1);
    }
  }
}

void Flagger::writeTrip(Value label, ValueRange carriers) {
  // The `scf.for` replaces this test, and steps the counter itself.
  emit.leaveIf(poison(emit.getI1Type()), label, carriers);
  auto choice = IfOp::create(emit, emit.loc, carriers.getTypes(),
                             isState(carriers.back(), 0), /*withElse=*/true);
  emit.repeat(label, choice.getResults());
  emit.setInsertionPointToEnd(choice.getElseBlock());
  YieldOp::create(emit, emit.loc, carriers);

  emit.setInsertionPointToEnd(choice.getThenBlock());
  ValueRange next = emit.join(carriers.getTypes(), [&](Value end) {
    redirectExits(end, carriers);
    moveOpsToEnd(trip, emit.getInsertionBlock());
  });
  YieldOp::create(emit, emit.loc, next);
}

void Flagger::takeExits(ValueRange results) {
  for (auto [number, entry] : llvm::enumerate(ways)) {
    OperationState exit(emit.loc, entry.first.second);
    exit.addOperands(entry.first.first);
    for (unsigned position : entry.second.carriers)
      exit.addOperands(results[position]);
    emit.when(isState(results.back(), number + 1), [&] { emit.create(exit); });
  }
}

LoopOp Flagger::run() {
  for (Operation *op : std::exchange(counted.invariants, {}))
    op->moveBefore(loop);
  auto done = JoinOp::create(emit, emit.loc, loop.getResultTypes());
  for (Operation *exit :
       llvm::make_early_inc_range(loop.getLabel().getUsers())) {
    if (auto leaving = dyn_cast<BreakOp>(exit)) {
      emit.setInsertionPoint(exit);
      JumpOp::create(emit, exit->getLoc(), done.getLabel(),
                     leaving.getValues());
      exit->erase();
    }
  }
  splitAtHeader();
  SmallPtrSet<Block *, 16> inside;
  findWays(trip, inside);

  emit.setInsertionPointToEnd(done.getBody());
  for (auto &entry : ways)
    assignCarriers(entry.second);
  initial.push_back(state(0));
  ResultRange results = emit.loop(
      ValueRange(initial).getTypes(), initial,
      [&](Value label, ValueRange carriers) { writeTrip(label, carriers); });
  auto flagged = results.front().getDefiningOp<LoopOp>();
  flagged->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  takeExits(results);
  moveOpsToEnd(last, done.getBody());

  for (auto [old, carrier, result] :
       llvm::zip(loop.getCarriers(), flagged.getCarriers(), results))
    for (OpOperand &use : llvm::make_early_inc_range(old.getUses()))
      use.set(flagged->isAncestor(use.getOwner()) ? Value(carrier) : result);
  loop->replaceAllUsesWith(done);
  loop.erase();
  counted.hasEarlyExits = false;
  return flagged;
}

LoopOp joinir::flagEarlyExits(LoopOp loop, CountedLoop &counted) {
  return Flagger(loop, counted).run();
}
