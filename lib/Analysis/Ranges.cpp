//===- Ranges.cpp - The values that an integer can have -------------------===//
// Upstream's range analysis is a dataflow over a whole function, and cannot see
// through exits. A loop needs only its start, bound and step, so this looks
// back from those on demand.
//===----------------------------------------------------------------------===//

#include "joinir/Analysis/Ranges.h"

#include "joinir/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "llvm/IR/Operator.h"

using namespace mlir;
using namespace mlir::joinir;
using llvm::ConstantRange;

/// These keep the time for one question constant.
static constexpr unsigned maxDepth = 5, maxUses = 256, maxArms = 4;

/// Whether control reaches `at` only after `op` has run to its end.
static bool precedes(Operation *op, Operation *at) {
  Operation *later = op->getBlock()->findAncestorOpInBlock(*at);
  return later && later != op && op->isBeforeInBlock(later);
}

/// Whether `condition` is known to be `truth` when `at` runs.
static bool isKnown(Value condition, bool truth, Operation *at,
                    unsigned depth = 2) {
  return llvm::any_of(condition.getUsers(), [&](Operation *user) {
    if (isa<cf::AssertOp, LLVM::AssumeOp>(user))
      return truth && user->getOperand(0) == condition && precedes(user, at);
    if (isa<IfOp, scf::IfOp>(user))
      return user->getRegion(!truth).findAncestorOpInRegion(*at) ||
             (isa<IfOp>(user) && !yields(user->getRegion(truth)) &&
              precedes(user, at));
    std::optional<IntegerOp> decoded = decodeIntegerOp(user);
    if (depth == 0 || !decoded || !user->getResult(0).getType().isInteger(1))
      return false;
    if (decoded->opcode == (truth ? Opcode::And : Opcode::Or))
      return isKnown(user->getResult(0), truth, at, depth - 1);
    Test test = getTest(user->getResult(0));
    return test.condition == condition &&
           isKnown(user->getResult(0), truth != test.negated, at, depth - 1);
  });
}

static llvm::CmpInst::Predicate toLLVM(arith::CmpIPredicate predicate) {
  using llvm::CmpInst;
  static constexpr std::array predicates = {
      CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,  CmpInst::ICMP_SLT,
      CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE,
      CmpInst::ICMP_ULT, CmpInst::ICMP_ULE, CmpInst::ICMP_UGT,
      CmpInst::ICMP_UGE};
  return predicates[llvm::to_underlying(predicate)];
}

static ConstantRange combine(const IntegerOp &op, const ConstantRange &a,
                             const ConstantRange &b) {
  using Flags = llvm::OverflowingBinaryOperator;
  unsigned noWrap = (op.noSignedWrap ? unsigned(Flags::NoSignedWrap) : 0) |
                    (op.noUnsignedWrap ? unsigned(Flags::NoUnsignedWrap) : 0);
  using llvm::Instruction;
  // Both lists are in the order of `Opcode`.
  static constexpr std::array instructions = {
      Instruction::Add,  Instruction::Sub,  Instruction::Mul,
      Instruction::SDiv, Instruction::UDiv, Instruction::SRem,
      Instruction::URem, Instruction::And,  Instruction::Or,
      Instruction::Xor,  Instruction::Shl,  Instruction::AShr,
      Instruction::LShr};
  static constexpr std::array extremes = {
      &ConstantRange::smin, &ConstantRange::umin, &ConstantRange::smax,
      &ConstantRange::umax};
  static_assert(instructions.size() == size_t(Opcode::MinS) &&
                extremes.size() ==
                    size_t(Opcode::CastS) - size_t(Opcode::MinS));
  size_t index = llvm::to_underlying(op.opcode);
  return index < instructions.size()
             ? a.overflowingBinaryOp(instructions[index], b, noWrap)
             : (a.*extremes[index - instructions.size()])(b);
}

namespace {
struct Ranges {
  unsigned indexWidth;
  Operation *at;

  ConstantRange get(Value value, unsigned depth) const;

private:
  unsigned getWidth(Value value) const {
    return value.getType().isIndex() ? indexWidth
                                     : getIntegerWidth(value.getType());
  }
  ConstantRange ofResult(OpResult result, unsigned depth) const;
  ConstantRange ask(InferIntRangeInterface op, Value result,
                    unsigned depth) const;
  ConstantRange ofTests(Value value) const;
};
} // namespace

ConstantRange Ranges::ask(InferIntRangeInterface op, Value result,
                          unsigned depth) const {
  ConstantRange answer = ConstantRange::getFull(getWidth(result));
  SmallVector<ConstantIntRanges> operands;
  for (Value operand : op->getOperands()) {
    // The interface takes every `index` to have 64 bits.
    unsigned width = getIntegerWidth(operand.getType());
    if (width == 0 || width != getWidth(operand))
      return answer;
    ConstantRange range = get(operand, depth);
    operands.emplace_back(range.getUnsignedMin(), range.getUnsignedMax(),
                          range.getSignedMin(), range.getSignedMax());
  }
  op.inferResultRanges(operands, [&](Value of, const ConstantIntRanges &range) {
    if (of != result)
      return;
    auto both = ConstantRange::getNonEmpty(range.umin(), range.umax() + 1)
                    .intersectWith(ConstantRange::getNonEmpty(
                        range.smin(), range.smax() + 1));
    // No launch has 2^31 threads or blocks along one dimension.
    if (op->getName().getDialectNamespace() == "gpu" && operands.empty() &&
        both.getBitWidth() == 64)
      both = both.intersectWith({APInt(64, 0), APInt::getOneBitSet(64, 31)});
    answer = both.zextOrTrunc(getWidth(result));
  });
  return answer;
}

ConstantRange Ranges::ofResult(OpResult result, unsigned depth) const {
  Operation *op = result.getOwner();
  unsigned width = getWidth(result);
  auto operand = [&](unsigned index) {
    return get(op->getOperand(index), depth);
  };
  if (isa<memref::DimOp>(op) || op->getName().getStringRef() == "tensor.dim")
    return {APInt::getZero(width), APInt::getSignedMinValue(width)};
  if (isa<IfOp, SwitchOp>(op) && op->getNumRegions() <= maxArms) {
    ConstantRange all = ConstantRange::getEmpty(width);
    for (Value incoming : getIncoming(result))
      all = all.unionWith(get(incoming, depth));
    return all;
  }
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  if (!decoded) {
    auto interface = dyn_cast<InferIntRangeInterface>(op);
    return interface ? ask(interface, result, depth)
                     : ConstantRange::getFull(width);
  }
  switch (decoded->opcode) {
  case Opcode::CastS:
    return operand(0).sextOrTrunc(width);
  case Opcode::CastU:
    return operand(0).zextOrTrunc(width);
  case Opcode::Compare:
    return ConstantRange::getFull(width);
  case Opcode::Select:
    return operand(1).unionWith(operand(2));
  default:
    return combine(*decoded, operand(0), operand(1));
  }
}

ConstantRange Ranges::ofTests(Value value) const {
  ConstantRange range = ConstantRange::getFull(getWidth(value));
  unsigned numUses = 0;
  for (OpOperand &use : value.getUses()) {
    if (++numUses > maxUses)
      break;
    Operation *compare = use.getOwner();
    std::optional<IntegerOp> decoded = decodeIntegerOp(compare);
    if (!decoded || decoded->opcode != Opcode::Compare)
      continue;
    unsigned side = use.getOperandNumber();
    arith::CmpIPredicate predicate =
        side ? swapOperands(decoded->predicate) : decoded->predicate;
    for (bool truth : {true, false})
      if (isKnown(compare->getResult(0), truth, at))
        range = range.intersectWith(ConstantRange::makeAllowedICmpRegion(
            toLLVM(truth ? predicate : arith::invertPredicate(predicate)),
            joinir::getRange(compare->getOperand(1 - side), indexWidth)));
  }
  return range;
}

ConstantRange Ranges::get(Value value, unsigned depth) const {
  unsigned width = getWidth(value);
  if (std::optional<APInt> constant = getConstantInteger(value))
    return {constant->trunc(width)};
  auto result = dyn_cast<OpResult>(value);
  ConstantRange range = result && depth != 0 ? ofResult(result, depth - 1)
                                             : ConstantRange::getFull(width);
  if (at)
    range = range.intersectWith(ofTests(value));
  // Code that cannot run has an empty range, which has no ends to ask for.
  return range.isEmptySet() ? ConstantRange::getFull(width) : range;
}

ConstantRange joinir::getRange(Value value, unsigned indexWidth,
                               Operation *at) {
  return Ranges{indexWidth, at}.get(value, maxDepth);
}
