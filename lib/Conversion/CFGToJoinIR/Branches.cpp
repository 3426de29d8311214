//===- Branches.cpp - One view of cf and llvm terminators -----------------===//

#include "Branches.h"

#include "joinir/Analysis/Sameness.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

#include <set>

namespace mlir::joinir::raising {

static bool isSwitch(Operation *op) {
  return isa<cf::SwitchOp, LLVM::SwitchOp>(op);
}

static bool isTwoWay(Operation *op) {
  return isa<cf::CondBranchOp, LLVM::CondBrOp>(op);
}

/// Whether `op`, of any dialect, does nothing but go to its one successor.
static bool isGoto(Operation *op) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  return branch && op->getNumSuccessors() == 1 && op->getNumRegions() == 0 &&
         op->getNumResults() == 0 && getOwnEffect(op) == Effect::None &&
         branch.getSuccessorOperands(0).getProducedOperandCount() == 0 &&
         branch.getSuccessorOperands(0).size() == op->getNumOperands();
}

bool isUnreachable(Operation *terminator) {
  return isa<ub::UnreachableOp, LLVM::UnreachableOp>(terminator);
}

/// The values for the successors after the first. Empty unless `op` is a
/// switch.
static SmallVector<APInt> getCaseValues(Operation *op) {
  DenseIntElementsAttr values;
  if (auto branch = dyn_cast<cf::SwitchOp>(op))
    values = branch.getCaseValuesAttr();
  else if (auto branch = dyn_cast<LLVM::SwitchOp>(op))
    values = branch.getCaseValuesAttr();
  if (!values)
    return {};
  unsigned width = op->getOperand(0).getType().getIntOrFloatBitWidth();
  return llvm::map_to_vector(
      values, [&](const APInt &value) { return value.sextOrTrunc(width); });
}

static Arm getArm(Operation *op, unsigned index) {
  return {op->getSuccessor(index), cast<BranchOpInterface>(op)
                                       .getSuccessorOperands(index)
                                       .getForwardedOperands()};
}

/// Adds the cases of a switch, whose default is there, one arm for each place.
static void addCases(Branch &branch) {
  auto hash = [](const Arm &arm) {
    return std::pair(arm.target,
                     unsigned(llvm::hash_combine_range(arm.values)));
  };
  DenseMap<std::pair<Block *, unsigned>, SmallVector<unsigned, 1>> similarArms;
  similarArms[hash(branch.arms[0])] = {0};
  ArrayRef<int32_t> weights;
  if (branch.weights)
    weights = branch.weights;
  SmallVector<SmallVector<int32_t>> armWeights = {
      SmallVector<int32_t>(weights.take_front(1))};
  std::set<int64_t> seen;

  for (auto [index, value] : llvm::enumerate(getCaseValues(branch.op))) {
    if (!seen.insert(value.getSExtValue()).second)
      continue;
    Arm arm = getArm(branch.op, index + 1);
    SmallVector<unsigned, 1> &similar = similarArms[hash(arm)];
    unsigned *same = llvm::find_if(similar, [&](unsigned other) {
      return llvm::equal(branch.arms[other].values, arm.values);
    });
    if (same == similar.end()) {
      same = &similar.emplace_back(branch.arms.size());
      branch.arms.push_back(arm);
      armWeights.emplace_back();
    }
    branch.arms[*same].cases.push_back(value.getSExtValue());
    if (!weights.empty())
      armWeights[*same].push_back(weights[index + 1]);
  }

  if (weights.empty())
    return;
  uint32_t defaultWeight = 0;
  for (int32_t weight : armWeights[0])
    defaultWeight = llvm::SaturatingAdd(defaultWeight, uint32_t(weight));
  SmallVector<int32_t> all = {int32_t(defaultWeight)};
  for (ArrayRef<int32_t> each : llvm::drop_begin(armWeights))
    llvm::append_range(all, each);
  branch.weights = DenseI32ArrayAttr::get(branch.op->getContext(), all);
}

Branch decodeBranch(Operation *terminator) {
  Branch branch;
  branch.op = terminator;
  if (terminator->getNumSuccessors() == 0)
    return branch;
  branch.arms.push_back(getArm(terminator, 0));
  if (auto weighted = dyn_cast<WeightedBranchOpInterface>(terminator))
    if (ArrayRef<int32_t> weights = weighted.getWeights(); !weights.empty())
      branch.weights =
          DenseI32ArrayAttr::get(terminator->getContext(), weights);

  branch.isSwitch = isSwitch(terminator);
  if (branch.isSwitch) {
    addCases(branch);
  } else if (isTwoWay(terminator)) {
    Arm other = getArm(terminator, 1);
    if (other.target != branch.arms[0].target ||
        !llvm::equal(other.values, branch.arms[0].values))
      branch.arms.push_back(other);
  }
  return branch;
}

static StringRef findReasonInOp(Operation &op) {
  if (isa<LLVM::InvokeOp, LLVM::LandingpadOp, LLVM::ResumeOp>(op))
    return "handles exceptions";
  if (isa<LLVM::IndirectBrOp, LLVM::BlockTagOp>(op))
    return "belongs to a computed goto";
  if (auto call = dyn_cast<LLVM::CallOp>(op);
      call && call.getTailCallKind() == LLVM::TailCallKind::MustTail)
    return "must be followed at once by a return";
  if (isSwitch(&op) && !op.getOperand(0).getType().isSignlessInteger())
    return "tests an integer that has a sign";
  if (op.getNumSuccessors() != 0 && !isSwitch(&op) && !isTwoWay(&op) &&
      !isGoto(&op))
    return "is a branch of unknown meaning";
  return {};
}

static bool isSameKindOfReturn(Operation *a, Operation *b) {
  return a->getNumRegions() == 0 && doTheSame(a, b, [](Value x, Value y) {
           return x.getType() == y.getType();
         });
}

std::optional<Obstacle> findObstacle(Region &region) {
  Operation *firstReturn = nullptr;
  for (Block &block : region) {
    for (Operation &op : block)
      if (StringRef reason = findReasonInOp(op); !reason.empty())
        return Obstacle{&op, reason};
    Operation *terminator = block.getTerminator();
    if (terminator->getNumSuccessors() != 0 || isUnreachable(terminator))
      continue;
    if (!firstReturn)
      firstReturn = terminator;
    if (!isSameKindOfReturn(firstReturn, terminator))
      return Obstacle{terminator, "is a second way to leave the region"};
  }
  return std::nullopt;
}

void expandWideSwitches(Region &region) {
  for (Block &block : llvm::make_early_inc_range(region)) {
    Operation *op = block.getTerminator();
    SmallVector<APInt> values = getCaseValues(op);
    if (llvm::all_of(values,
                     [](APInt &value) { return value.isSignedIntN(64); }))
      continue;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Value selector = op->getOperand(0);
    for (auto [index, value] : llvm::enumerate(values)) {
      Value matches = arith::CmpIOp::create(
          builder, arith::CmpIPredicate::eq, selector,
          arith::ConstantIntOp::create(builder, selector.getType(), value));
      Block *tested = op->getBlock(), *next = tested->splitBlock(op);
      Arm arm = getArm(op, index + 1);
      builder.setInsertionPointToEnd(tested);
      cf::CondBranchOp::create(builder, matches, arm.target, arm.values, next,
                               ValueRange());
      builder.setInsertionPoint(op);
    }
    Arm otherwise = getArm(op, 0);
    cf::BranchOp::create(builder, otherwise.target, otherwise.values);
    op->erase();
  }
}

} // namespace mlir::joinir::raising
