//===- Subgroup.cpp - Several lanes in step -------------------------------===//
// Lanes part at a branch, and meet again as early as the structure allows: at
// the end of each op, and at the start of each trip. This file steers `joinir`
// and `scf` alike by that rule, and the interpreter runs all else lane by lane.
//===----------------------------------------------------------------------===//

#include "Subgroup.h"

#include "../joinir-fuzz/Random.h"
#include "Generator.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Interpreter/Interpreter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/StringExtras.h"

#include <deque>

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned numLanes = 8;
static constexpr uint64_t stepLimit = 10'000'000;

namespace {
struct Lane {
  Lane(Interpreter &interpreter, unsigned id) : frame(interpreter), id(id) {}

  /// No function is recursive, so one frame serves them all.
  Frame frame;
  unsigned id;
  /// The terminator by which the lane is leaving regions, if it is.
  Operation *leaving = nullptr;
  std::string meetings;

  APInt get(Value value) const { return frame.get(value).getInteger(); }
  /// Stops leaving, and hands the last operands of the terminator to `to`.
  void arrive(ValueRange to) {
    frame.forward(leaving->getOperands().take_back(to.size()), to);
    leaving = nullptr;
  }
};
using Lanes = SmallVector<Lane *, numLanes>;

class Subgroup {
public:
  void run(Region &region, Lanes lanes);

  bool hasFailed = false;

private:
  void run(Operation *op, const Lanes &lanes);
  bool areDefined(Operation *op, ValueRange values, const Lanes &lanes);
  void runOnce(Region &region, const Lanes &lanes, ValueRange results);
  void runChoice(Operation *op, const Lanes &lanes);
  void runLabelled(Operation *op, Lanes lanes);
  void runFor(scf::ForOp op, Lanes lanes);
  void runWhile(scf::WhileOp op, Lanes lanes);
  void runTogether(Operation *op, const Lanes &lanes);
};
} // namespace

void Subgroup::run(Region &region, Lanes lanes) {
  for (Operation &op : region.getOps()) {
    if (lanes.empty() || hasFailed)
      return;
    run(&op, lanes);
    llvm::erase_if(lanes, [](Lane *lane) { return lane->leaving; });
  }
}

bool Subgroup::areDefined(Operation *op, ValueRange values,
                          const Lanes &lanes) {
  for (Lane *lane : lanes)
    for (Value value : values)
      hasFailed =
          hasFailed || failed(lane->frame.getDefined(value, op, "uses"));
  return !hasFailed;
}

/// Gives `results` to the lanes that reach a terminator of `region` which is
/// not an exit.
void Subgroup::runOnce(Region &region, const Lanes &lanes, ValueRange results) {
  run(region, lanes);
  for (Lane *lane : lanes)
    if (lane->leaving && !isa<ExitOpInterface>(lane->leaving))
      lane->arrive(results);
}

static Region &chooseArm(Operation *op, const APInt &selector) {
  if (isa<scf::IfOp>(op))
    return op->getRegion(selector.isZero());
  auto indexSwitch = dyn_cast<scf::IndexSwitchOp>(op);
  if (!indexSwitch)
    return getArmFor(op, selector);
  for (auto [value, arm] :
       llvm::zip(indexSwitch.getCases(), indexSwitch.getCaseRegions()))
    if (value == selector.getSExtValue())
      return arm;
  return indexSwitch.getDefaultRegion();
}

void Subgroup::runChoice(Operation *op, const Lanes &lanes) {
  if (!areDefined(op, op->getOperands(), lanes))
    return;
  for (Region &arm : op->getRegions()) {
    auto takes = [&](Lane *lane) {
      return &chooseArm(op, lane->get(op->getOperand(0))) == &arm;
    };
    runOnce(arm, llvm::filter_to_vector<numLanes>(lanes, takes),
            op->getResults());
  }
}

void Subgroup::runLabelled(Operation *op, Lanes lanes) {
  Region &body = op->getRegion(0);
  ValueRange carriers = body.getArguments().drop_front();
  for (Lane *lane : lanes)
    lane->frame.forward(op->getOperands(), carriers);
  while (!lanes.empty() && !hasFailed) {
    run(body, lanes);
    llvm::erase_if(lanes, [&](Lane *lane) {
      auto exit = dyn_cast_if_present<ExitOpInterface>(lane->leaving);
      if (!exit || exit.getTarget() != op)
        return true;
      bool repeats = isa<ContinueOp>(exit);
      lane->arrive(repeats ? carriers : op->getResults());
      return !repeats;
    });
  }
}

void Subgroup::runFor(scf::ForOp op, Lanes lanes) {
  if (!areDefined(op, op->getOperands().take_front(3), lanes))
    return;
  Value counter = op.getInductionVar();
  for (Lane *lane : lanes) {
    lane->frame.forward(op.getInitArgs(), op.getResults());
    lane->frame.set(counter, lane->get(op.getLowerBound()));
  }
  while (!lanes.empty() && !hasFailed) {
    llvm::erase_if(lanes, [&](Lane *lane) {
      APInt now = lane->get(counter), end = lane->get(op.getUpperBound());
      return op.getUnsignedCmp() ? now.uge(end) : now.sge(end);
    });
    for (Lane *lane : lanes)
      lane->frame.forward(op.getResults(), op.getRegionIterArgs());
    runOnce(op.getRegion(), lanes, op.getResults());
    for (Lane *lane : lanes)
      lane->frame.set(counter, lane->get(counter) + lane->get(op.getStep()));
  }
}

void Subgroup::runWhile(scf::WhileOp op, Lanes lanes) {
  Value condition = op.getConditionOp().getCondition();
  for (Lane *lane : lanes)
    lane->frame.forward(op.getInits(), op.getBeforeArguments());
  while (!lanes.empty()) {
    runOnce(op.getBefore(), lanes, op.getResults());
    if (!areDefined(op, condition, lanes))
      return;
    llvm::erase_if(lanes,
                   [&](Lane *lane) { return lane->get(condition).isZero(); });
    for (Lane *lane : lanes)
      lane->frame.forward(op.getResults(), op.getAfterArguments());
    runOnce(op.getAfter(), lanes, op.getBeforeArguments());
  }
}

/// A reduction adds. A shuffle gives zero for a lane that takes no part.
void Subgroup::runTogether(Operation *op, const Lanes &lanes) {
  if (!areDefined(op, op->getOperands(), lanes))
    return;
  uint64_t mask = 0;
  for (Lane *lane : lanes)
    mask |= uint64_t(1) << lane->id;
  for (Lane *lane : lanes) {
    APInt result(32, 0);
    for (Lane *other : lanes)
      if (isa<gpu::SubgroupReduceOp>(op) ||
          (isa<gpu::ShuffleOp>(op)
               ? lane->get(op->getOperand(1)) == (lane->id ^ other->id)
               : other == lanes.front()))
        result += other->get(op->getOperand(0));
    lane->frame.set(op->getResult(0), result);
    if (!isMemoryEffectFree(op))
      lane->meetings += " " + llvm::utohexstr(mask);
  }
}

void Subgroup::run(Operation *op, const Lanes &lanes) {
  if (isa<IfOp, SwitchOp, scf::IfOp, scf::IndexSwitchOp>(op))
    return runChoice(op, lanes);
  if (isa<LoopOp, JoinOp>(op))
    return runLabelled(op, lanes);
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return runFor(loop, lanes);
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return runWhile(loop, lanes);
  if (isa<gpu::ShuffleOp, gpu::SubgroupReduceOp, gpu::SubgroupBroadcastOp>(op))
    return runTogether(op, lanes);
  if (auto call = dyn_cast<func::CallOp>(op)) {
    auto callee = cast<func::FuncOp>(call.resolveCallable());
    for (Lane *lane : lanes)
      lane->frame.forward(call.getOperands(), callee.getArguments());
    return runOnce(callee.getBody(), lanes, call.getResults());
  }
  for (Lane *lane : lanes) {
    if (isa<gpu::ThreadIdOp>(op)) {
      lane->frame.set(op->getResult(0), RuntimeValue::index(lane->id));
      continue;
    }
    Outcome outcome = lane->frame.run(op);
    hasFailed |= outcome.isError();
    lane->leaving = outcome.getTerminator();
  }
}

FailureOr<std::string> kernels::runSubgroup(ModuleOp module, uint64_t seed) {
  gpu::GPUFuncOp kernel;
  module.walk([&](gpu::GPUFuncOp found) { kernel = found; });
  if (!kernel)
    return module.emitError("has no kernel");
  fuzz::Random random(seed);
  std::array<int32_t, kernelBufferSize> in = {}, out = {};
  for (int32_t &element : in)
    element = int32_t(random.between(0, 20));
  auto wrap = [](auto &elements) -> RuntimeValue {
    return MemRef::contiguous(Buffer::borrow(elements.data(), sizeof elements),
                              kernelBufferSize);
  };
  RuntimeValues arguments = {wrap(in), wrap(out)};

  Interpreter interpreter(module.getContext(), llvm::nulls());
  interpreter.setStepLimit(stepLimit);
  std::deque<Lane> lanes;
  for (unsigned id = 0; id != numLanes; ++id)
    lanes.emplace_back(interpreter, id)
        .frame.setAll(kernel.getArguments(), arguments);
  Subgroup subgroup;
  subgroup.run(kernel.getBody(), Lanes(llvm::make_pointer_range(lanes)));
  if (subgroup.hasFailed)
    return failure();
  if (arguments[1].getMemRef().buffer->hasPoison())
    return kernel.emitOpError("stores poison");
  std::string seen;
  for (const Lane &lane : lanes)
    seen += "\n  " + std::to_string(out[lane.id]) + " with" + lane.meetings;
  return seen;
}
