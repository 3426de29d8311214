//===- RemoveScopes.cpp - Turn scopes and their cleanups into joins -------===//
// Every way out of a scope's body becomes a jump to one join, which the cleanup
// follows. The jump passes its values, and a selector that says where it was
// going. A dispatch after the cleanup then takes the exit that was put off:
//
//   scope {                       %leaves, %v = join %cleanup {
//     if %c { break %l(%x) }        if %c { jump %cleanup(true, %x) }
//     work                   =>     work
//   } cleanup {                     jump %cleanup(false, poison)
//     close                       }
//   }                             close
//                                 if %leaves { break %l(%v) }
//
// Inner scopes go first, so the exits of their dispatches are ways out of the
// next scope, and cleanups run from the inside out. The values are operands of
// the jump, so they are computed before any cleanup can change a variable.
//
// Three things keep the output linear when exits to many places leave many
// scopes. A destination has one number for all scopes, and gets an arm only in
// the dispatch of the last scope on its way; the others pass the selector on in
// their default arm. The values of different destinations share a join's
// results where their types allow. And a body whose scope is followed by a
// terminator ends by going where that terminator goes, so a row of `defer`s
// needs one dispatch.
//===----------------------------------------------------------------------===//

#include "ScopeWays.h"
#include "Scopes.h"
#include "joinir/Dialect/JoinIR/Transforms/InferCarriers.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Support/Operations.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <deque>

namespace mlir::joinir {
#define GEN_PASS_DEF_REMOVESCOPESPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"

using namespace scopes;

namespace {

class ScopeRemover {
public:
  explicit ScopeRemover(MLIRContext *context) : builder(context) {}

  RemovedScopes run(Operation *root) {
    visitRegions(root);
    // Outer ones go first, so that no op is moved more than once.
    for (ScopeOp scope : llvm::reverse(emptied)) {
      moveOpsBefore(*scope.getBody(), scope);
      scope.erase();
    }
    return std::move(removed);
  }

private:
  void visitRegions(Operation *op);
  void visit(Block &block);
  bool leavesScope(Operation *op) const;
  const Destination *getDestination(Operation *terminator);
  const Destination *addDestination(Operation *terminator, Value label,
                                    unsigned depth);
  const Destination *findEnd(ScopeOp scope);
  void takeWay(Operation *terminator);

  Operation *remove(ScopeOp scope);
  void moveCleanup(ScopeOp scope);
  void dispatch(OpenScope &open, const Branches &branches, const Way &joined);
  void goOn(OpenScope &open, const Destination *branch, const Way &joined,
            Block *block);

  OpBuilder builder;
  /// The scopes whose bodies hold the op that is being read, outermost first.
  std::deque<OpenScope> openScopes;
  /// How many scopes lie around each label. Those with none are left out.
  DenseMap<Value, unsigned> labelDepths;
  std::deque<Destination> destinations;
  /// Scopes that only their bodies are left of, inner ones first.
  SmallVector<ScopeOp> emptied;
  RemovedScopes removed;
};

} // namespace

//===----------------------------------------------------------------------===//
// Finding the ways out
//===----------------------------------------------------------------------===//

void ScopeRemover::visitRegions(Operation *op) {
  if (!openScopes.empty() && isa<LoopOp, JoinOp>(op))
    labelDepths[op->getRegion(0).getArgument(0)] = openScopes.size();
  for (Region &region : op->getRegions())
    for (Block &block : region)
      visit(block);
}

void ScopeRemover::visit(Block &block) {
  for (Operation *op = block.empty() ? nullptr : &block.front(); op;) {
    if (auto scope = dyn_cast<ScopeOp>(op)) {
      op = remove(scope);
    } else if (leavesScope(op)) {
      return takeWay(op);
    } else {
      visitRegions(op);
      op = op->getNextNode();
    }
  }
}

/// Whether `op` is a terminator that leaves the innermost open scope.
bool ScopeRemover::leavesScope(Operation *op) const {
  if (openScopes.empty())
    return false;
  if (auto exit = dyn_cast<ExitOpInterface>(op))
    return labelDepths.lookup(exit.getLabel()) < openScopes.size();
  return isa<YieldOp>(op) && op->getParentOp() == openScopes.back().op;
}

static OperandRange getPassedValues(Operation *terminator) {
  auto exit = dyn_cast<ExitOpInterface>(terminator);
  return exit ? exit.getValues() : terminator->getOperands();
}

const Destination *ScopeRemover::addDestination(Operation *terminator,
                                                Value label, unsigned depth) {
  SmallVector<ResultKey> keys;
  llvm::SmallDenseMap<Type, unsigned> counts;
  for (Type type : getPassedValues(terminator).getTypes())
    keys.emplace_back(type, counts[type]++);
  return &destinations.emplace_back(
      Destination{terminator->getName(), label, terminator->getLoc(),
                  std::move(keys), int64_t(destinations.size()), depth});
}

const Destination *ScopeRemover::getDestination(Operation *terminator) {
  auto exit = dyn_cast<ExitOpInterface>(terminator);
  if (!exit)
    return openScopes.back().end;
  unsigned depth = labelDepths.lookup(exit.getLabel());
  const Destination *&known =
      openScopes[depth].known[{exit.getLabel(), exit->getName()}];
  return known ? known : known = addDestination(exit, exit.getLabel(), depth);
}

/// Decides where the yield of `scope`, the innermost open one, goes, and gives
/// the yield the values that are wanted there.
const Destination *ScopeRemover::findEnd(ScopeOp scope) {
  auto yield = dyn_cast<YieldOp>(scope.getBody()->back());
  if (!yield)
    return nullptr;
  unsigned depth = openScopes.back().depth;
  Operation *next = scope->getNextNode();
  bool endsOuterScope = depth != 0 && isa_and_nonnull<YieldOp>(next) &&
                        next->getParentOp() == openScopes[depth - 1].op;
  if (!endsOuterScope && !isa_and_nonnull<ExitOpInterface>(next))
    return addDestination(yield, /*label=*/{}, depth);

  IRMapping results;
  results.map(scope.getResults(), yield.getValues());
  yield->setOperands(llvm::map_to_vector(getPassedValues(next), [&](Value v) {
    return results.lookupOrDefault(v);
  }));
  return endsOuterScope ? openScopes[depth - 1].end : getDestination(next);
}

void ScopeRemover::takeWay(Operation *terminator) {
  const Destination *destination = getDestination(terminator);
  openScopes[destination->depth].reached.insert(destination);
  Way way{terminator->getBlock(), terminator->getLoc(), destination,
          destination->depth};
  for (auto [key, value] :
       llvm::zip_equal(destination->keys, getPassedValues(terminator)))
    way.values[key] = {value, destination->depth};
  openScopes.back().ways.push_back(std::move(way));
  terminator->erase();
}

//===----------------------------------------------------------------------===//
// Rewriting
//===----------------------------------------------------------------------===//

/// Whether variables that move into `region` keep to `var_c2` and `var_c3`.
static bool takesAnyVariable(Region &region) {
  return region.hasOneBlock() && mayHaveSSADominance(region);
}

/// Returns the next op to read in the block of `scope`, if there is one.
Operation *ScopeRemover::remove(ScopeOp scope) {
  if (!takesAnyVariable(*scope->getParentRegion())) {
    builder.setInsertionPoint(scope);
    auto join = JoinOp::create(builder, scope.getLoc(), scope.getResultTypes());
    scope->replaceAllUsesWith(join);
    builder.setInsertionPointToEnd(join.getBody());
    scope->moveBefore(JumpOp::create(builder, scope.getLoc(), join.getLabel(),
                                     scope.getResults()));
    visitRegions(join);
    return join->getNextNode();
  }

  ++removed.count;
  openScopes.emplace_back(scope, openScopes.size());
  openScopes.back().end = findEnd(scope);
  visit(*scope.getBody());
  OpenScope open = std::move(openScopes.back());
  openScopes.pop_back();

  builder.setInsertionPoint(scope);
  Operation *next = scope->getNextNode();
  if (open.ways.empty()) {
    scope->replaceAllUsesWith(createJoinAround(
        builder, scope.getLoc(), scope.getBody(), scope.getResultTypes()));
    scope.erase();
    return next;
  }
  visit(*scope.getCleanup());

  // The last branch needs no arm: it goes on in the block of the scope.
  bool completes = open.reached.contains(open.end) && !open.end->label;
  Branches branches;
  llvm::copy_if(open.reached, std::back_inserter(branches),
                [](const Destination *to) { return to->label; });
  if (llvm::any_of(open.ways, [&](Way &way) { return way.depth < open.depth; }))
    branches.push_back(nullptr);
  if (completes)
    branches.push_back(open.end);

  bool needsJoin = open.ways.size() > 1 || branches.size() > 1 ||
                   open.ways[0].block != scope.getBody();
  Way joined = needsJoin ? joinWays(open, branches) : std::move(open.ways[0]);
  builder.setInsertionPointAfter(scope);
  moveCleanup(scope);
  if (branches.size() > 1)
    dispatch(open, branches, joined);

  Block *block = scope->getBlock();
  if (!completes) {
    for (Operation *live = next->getPrevNode(); &block->back() != live;)
      block->back().erase();
    next = nullptr;
  }
  goOn(open, branches.back(), joined, block);
  if (needsJoin)
    scope.erase();
  else
    emptied.push_back(scope);
  return next;
}

/// Moves the ops of the cleanup to the builder's place.
void ScopeRemover::moveCleanup(ScopeOp scope) {
  Block *cleanup = scope.getCleanup();
  if (!yields(scope.getCleanupRegion())) {
    createJoinAround(builder, scope.getLoc(), cleanup, {});
    return;
  }
  cleanup->back().erase();
  moveOps(*cleanup, builder.getBlock(), builder.getInsertionPoint());
}

/// Builds the choice between `branches`, in which the last one only yields.
void ScopeRemover::dispatch(OpenScope &open, const Branches &branches,
                            const Way &joined) {
  Location loc = open.op.getLoc();
  SmallVector<Block *> arms;
  if (joined.selector.getType().isInteger(1)) {
    auto choice = IfOp::create(builder, loc, TypeRange(), joined.selector,
                               /*withElse=*/false);
    removed.dispatches.push_back(choice);
    arms.push_back(choice.getThenBlock());
  } else {
    const Destination *byDefault =
        joined.depth < open.depth ? nullptr : branches.back();
    SmallVector<SmallVector<int64_t>> cases;
    for (const Destination *branch : branches)
      if (branch != byDefault)
        cases.push_back({branch->number});
    auto choice =
        SwitchOp::create(builder, loc, TypeRange(), joined.selector, cases);
    removed.dispatches.push_back(choice);
    Region *nextCase = choice.getCaseRegions().begin();
    for (const Destination *branch : branches)
      arms.push_back(branch == byDefault ? &choice.getDefaultRegion().front()
                                         : &(nextCase++)->front());
    builder.setInsertionPointToEnd(arms.pop_back_val());
    YieldOp::create(builder, loc);
  }
  for (auto [branch, arm] : llvm::zip(branches, arms))
    goOn(open, branch, joined, arm);
}

/// Sends control from the end of `block` along `branch`.
void ScopeRemover::goOn(OpenScope &open, const Destination *branch,
                        const Way &joined, Block *block) {
  if (!branch) {
    Way way = joined;
    way.block = block;
    way.values.remove_if(
        [&](auto &entry) { return entry.second.depth >= open.depth; });
    openScopes.back().ways.push_back(std::move(way));
    return;
  }
  SmallVector<Value> values =
      llvm::map_to_vector(branch->keys, [&](ResultKey key) {
        return joined.values.lookup(key).value;
      });
  if (!branch->label)
    return open.op->replaceAllUsesWith(values);
  values.insert(values.begin(), branch->label);
  builder.setInsertionPointToEnd(block);
  builder.create(branch->loc, branch->kind.getIdentifier(), values);
}

RemovedScopes replaceScopesWithJoins(Operation *root) {
  return ScopeRemover(root->getContext()).run(root);
}

LogicalResult removeScopes(Operation *root) {
  if (!findOp(*root, llvm::IsaPred<ScopeOp>))
    return success();
  return inferCarriers(root, Promote::Variables);
}

namespace {
struct RemoveScopesPass : impl::RemoveScopesPassBase<RemoveScopesPass> {
  void runOnOperation() override {
    if (failed(removeScopes(getOperation())))
      signalPassFailure();
  }
};
} // namespace

} // namespace mlir::joinir
