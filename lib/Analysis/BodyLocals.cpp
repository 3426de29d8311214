//===- BodyLocals.cpp - The locals that a loop's exits test ---------------===//

#include "joinir/Analysis/BodyLocals.h"

#include "joinir/Analysis/Sameness.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned maxChain = 32;

static void forEachOp(Operation *parent,
                      function_ref<void(Operation *)> visit) {
  for (Region &region : parent->getRegions()) {
    for (Operation &op : region.getOps()) {
      visit(&op);
      if (isa<IfOp, SwitchOp, JoinOp>(op))
        forEachOp(&op, visit);
    }
  }
}

void mlir::joinir::forEachOwnOp(LoopOp loop,
                                function_ref<void(Operation *)> visit) {
  forEachOp(loop, visit);
}

/// Whether `op` compares values, or combines the outcomes of comparisons.
static bool isTest(Operation *op) {
  return op->getNumResults() == 1 && op->getResult(0).getType().isInteger(1) &&
         mayBeMerged(op);
}

static bool isSumOrCast(Operation *op) {
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  return isa<LLVM::GEPOp>(op) ||
         (decoded && llvm::is_contained({Opcode::Add, Opcode::Sub,
                                         Opcode::CastS, Opcode::CastU},
                                        decoded->opcode));
}

BodyLocals::BodyLocals(const LoopAnalysis &analysis, LoopOp loop)
    : analysis(analysis), loop(loop) {
  Invariants invariants(loop, analysis);
  for (Value carrier : loop.getCarriers())
    kinds[carrier] = Kind::Plain;
  findNextValues();
  Operation *statement = nullptr;
  forEachOwnOp(loop, [&](Operation *op) {
    if (op->getBlock() == loop.getBody())
      statement = op;
    if (op->getNumResults() != 0 && invariants.contains(op))
      for (Value result : op->getResults())
        kinds[result] = Kind::Invariant;
    else if ((isSumOrCast(op) || isTest(op)) &&
             llvm::none_of(op->getOperands(),
                           [&](Value operand) { return isLocal(operand); }))
      kinds[op->getResult(0)] = Kind::Plain;
    if (!isControlFlow(op) || isa<JoinOp>(op))
      return;
    // In `if c { continue }; break`, it is `c` that leads to the break.
    bool decides = analysis.mayLeave(op, loop) ||
                   (analysis.mayExit(op) &&
                    analysis.mayLeave(&loop.getBody()->back(), loop));
    if (decides && (isa<LoopOp>(op) || findTested(op->getOperand(0))))
      testingStatements.insert(statement);
  });
}

BodyLocals::Kind BodyLocals::getKind(Value value) const {
  auto found = kinds.find(value);
  if (found != kinds.end())
    return found->second;
  return analysis.isDefinedIn(value, loop) ? Kind::Local : Kind::Invariant;
}

/// In `sum = sum + x; if sum > limit { break }`, the exit tests a carrier.
bool BodyLocals::isUpdatedCarrier(Value value) const {
  auto result = dyn_cast<OpResult>(value);
  if (!result || isa<ElementReadOpInterface>(result.getOwner()) ||
      analysis.getEffect(result.getOwner()) == Effect::Read)
    return false;
  Value carrier = carrierOf.lookup(value);
  auto usesCarrier = [&](Value link) {
    return llvm::is_contained(getSources(cast<OpResult>(link)), carrier);
  };
  return carrier && (usesCarrier(value) ||
                     llvm::any_of(getSources(result), [&](Value link) {
                       return decodeIntegerOp(link.getDefiningOp()) &&
                              usesCarrier(link);
                     }));
}

/// Fills `carrierOf`, through the arms that choose a next value.
void BodyLocals::findNextValues() {
  SmallVector<std::pair<Value, Value>> worklist;
  for (ContinueOp op : getContinues(loop))
    for (auto [next, carrier] : llvm::zip(op.getValues(), loop.getCarriers()))
      worklist.emplace_back(next, carrier);
  while (!worklist.empty()) {
    auto [next, carrier] = worklist.pop_back_val();
    if (carrierOf.try_emplace(next, carrier).second &&
        analysis.isDefinedIn(next, loop) &&
        isa_and_nonnull<IfOp, SwitchOp, JoinOp>(next.getDefiningOp()))
      for (Value incoming : getIncoming(next))
        worklist.emplace_back(incoming, carrier);
  }
}

/// Adds the locals in `condition` to `tested`. Returns whether there are any.
bool BodyLocals::findTested(Value condition) {
  bool found = false;
  SmallVector<Value> worklist = {condition};
  while (!worklist.empty()) {
    Value value = worklist.pop_back_val();
    if (!isLocal(value) || isUpdatedCarrier(value))
      continue;
    if (!seenConditions.insert(value).second) {
      found = true;
      continue;
    }
    Operation *op = value.getDefiningOp();
    if (isa<InSetOp>(op) && !getSourceName(value).empty())
      setNames[op->getOperand(0)] = getSourceName(value);
    if (isTest(op) ||
        (isa<IfOp, SwitchOp>(op) && value.getType().isInteger(1))) {
      llvm::append_range(worklist,
                         llvm::reverse(getSources(cast<OpResult>(value))));
    } else {
      tested.insert(value);
      found = true;
    }
  }
  return found;
}

SmallVector<Value> BodyLocals::getChain(Value local) const {
  SetVector<Value> chain;
  chain.insert(local);
  for (unsigned next = 0; next != chain.size(); ++next) {
    // Here a source may be a carrier of an inner loop.
    auto result = dyn_cast<OpResult>(chain[next]);
    for (Value source : result ? getSources(result) : SmallVector<Value, 4>())
      if (chain.size() <= maxChain && isLocal(source) &&
          isa<OpResult>(source) &&
          source.getParentRegion()->getParentOfType<LoopOp>() == loop)
        chain.insert(source);
  }
  return llvm::to_vector(llvm::drop_begin(chain));
}

StringRef BodyLocals::getName(Value local) const {
  if (StringRef name = getSourceName(local); !name.empty())
    return name;
  for (Value link : getChain(local))
    if (StringRef name = getSourceName(link); !name.empty())
      return name;
  return {};
}

/// Whether `name` is like `is_blank` or `isBlank`.
static bool isQuestion(StringRef name) {
  return name.consume_front("is") && !name.empty() && !llvm::isLower(name[0]);
}

std::string BodyLocals::getFlagName() const {
  for (Value local : llvm::reverse(tested)) {
    StringRef name = setNames.lookup_or(local, getName(local));
    if (!name.empty())
      return isQuestion(name) ? name.str() : ("is_" + name).str();
  }
  return "goes_on";
}

std::string BodyLocals::getValueName(Value local) const {
  StringRef name = getName(local);
  name.consume_back("_pos");
  return name.empty() ? "value" : (name + "_value").str();
}
