//===- NormalValues.cpp - One spelling for a loop's values ----------------===//

#include "NormalValues.h"

#include "ByteTests.h"
#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::joinir;

/// How many reads back a repeated one is looked for.
static constexpr unsigned maxReads = 8;
static constexpr unsigned maxCheckedOps = 4;

NormalValues::Scope::~Scope() {
  while (values.trail.size() != numFacts)
    values.facts.erase(values.trail.pop_back_val());
  values.reads.truncate(numReads);
}

void NormalValues::assume(Value condition, bool holds) {
  Test test = getTest(condition);
  if (facts.try_emplace(test.condition, holds != test.negated).second)
    trail.push_back(test.condition);
}

std::optional<APInt> NormalValues::getKnown(Value value) const {
  if (!value.getType().isInteger(1))
    return getConstantInteger(value);
  Test test = getTest(value);
  if (auto fact = facts.find(test.condition); fact != facts.end())
    return APInt(1, fact->second != test.negated);
  std::optional<APInt> constant = getConstantInteger(test.condition);
  return constant && test.negated ? ~*constant : constant;
}

void NormalValues::hoistConstant(Operation *op) {
  Attribute value;
  matchPattern(op, m_Constant(&value));
  Value result = op->getResult(0);
  Value &first = constants[{op->getName(), value, result.getType()}];
  if (first) {
    result.replaceAllUsesWith(first);
    return op->erase();
  }
  first = result;
  op->moveBefore(loop);
}

/// A simpler value that equals the result of `op`, or null.
Value NormalValues::fold(Operation *op, const IntegerOp &decoded) {
  OpBuilder builder(op);
  Value result = op->getResult(0);
  Known known = foldIntegerOp(
      op, [&](Value operand) { return Known{operand, getKnown(operand)}; });
  if (known.value && (!known.constant || getConstantInteger(known.value)))
    return known.value;
  if (known.constant) {
    builder.setInsertionPoint(loop);
    return createConstant(builder, op->getLoc(), result.getType(),
                          *known.constant);
  }

  if (!result.getType().isInteger(1))
    return nullptr;
  Test test = getTest(result);
  if (test.condition == result)
    return nullptr;
  if (!test.negated)
    return test.condition;
  if (decoded.opcode == Opcode::Xor &&
      llvm::is_contained(op->getOperands(), test.condition))
    return createOppositeTest(builder, test.condition);
  return createNegation(builder, test.condition);
}

/// How much `value` is likely to change: a constant least, a carrier most.
static unsigned getRank(Value value, unsigned depth = 3) {
  enum : uint8_t { Constant, Argument, Result, Carrier };
  Operation *op = value.getDefiningOp();
  if (!op)
    return isa<LoopOp>(value.getParentBlock()->getParentOp()) ? Carrier
                                                              : Argument;
  if (op->hasTrait<OpTrait::ConstantLike>())
    return Constant;
  if (depth == 0 || !decodeIntegerOp(op))
    return Result;
  unsigned rank = Argument;
  for (Value operand : op->getOperands())
    rank = std::max(rank, getRank(operand, depth - 1));
  return rank;
}

/// Orders values by how they are computed. Negative if `a` belongs on the left.
static int compareValues(Value a, Value b, unsigned depth = 3) {
  if (a == b || depth == 0)
    return 0;
  if (int order = int(getRank(b)) - int(getRank(a)))
    return order;
  Operation *first = a.getDefiningOp(), *second = b.getDefiningOp();
  if (!first && !second)
    return int(cast<BlockArgument>(a).getArgNumber()) -
           int(cast<BlockArgument>(b).getArgNumber());
  if (!first || !second)
    return first ? 1 : -1;
  if (int order = first->getName().getStringRef().compare(
          second->getName().getStringRef()))
    return order;
  for (auto [x, y] :
       llvm::zip(first->getOperands().take_front(3), second->getOperands()))
    if (int order = compareValues(x, y, depth - 1))
      return order;
  return 0;
}

/// Puts the operand that changes most on the left, and a constant on the right.
static void orderOperands(Operation *op, const IntegerOp &decoded) {
  auto compare = dyn_cast<arith::CmpIOp>(op);
  if (!compare &&
      !(op->hasTrait<OpTrait::IsCommutative>() && op->getNumOperands() == 2))
    return;
  Value left = op->getOperand(0), right = op->getOperand(1);
  if (compareValues(left, right) <= 0)
    return;
  op->setOperands({right, left});
  if (compare)
    compare.setPredicate(swapOperands(decoded.predicate));
}

Value NormalValues::findEarlierRead(Operation *op) {
  for (auto [earlier, version] : ArrayRef(reads).take_back(maxReads))
    if (version == memoryVersion && doTheSame(earlier, op))
      return earlier->getResult(0);
  reads.emplace_back(op, memoryVersion);
  return nullptr;
}

bool NormalValues::reuseCheckedRead(IfOp op) {
  if (op.getNumResults() != 1 || op->use_empty() ||
      !isIdle(op.getElseRegion()) || !yields(op.getThenRegion()) ||
      !llvm::hasNItemsOrLess(*op.getThenBlock(), maxCheckedOps))
    return false;
  bool reads = false;
  for (Operation &inner : op.getThenBlock()->without_terminator()) {
    if (!onlyReads(&inner))
      return false;
    reads |= !mayRunEarly(&inner);
  }
  Value same = reads ? findEarlierRead(op) : nullptr;
  if (same)
    op.getResult(0).replaceAllUsesWith(same);
  return bool(same);
}

bool NormalValues::formSet(OpResult result) {
  if (!result.getType().isInteger(1) || result.use_empty())
    return false;
  std::optional<ByteTest> test = ByteTest::ofCompound(result);
  if (!test)
    return false;
  OpBuilder builder(result.getContext());
  builder.setInsertionPointAfterValue(result);
  result.replaceAllUsesWith(test->create(builder, result.getLoc()));
  return true;
}

bool NormalValues::simplify(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>()) {
    hoistConstant(op);
    return false;
  }
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  bool isArithmetic = decoded || isa<InSetOp>(op);
  Effect effect = isArithmetic ? Effect::None : effects.getOwn(op);
  if (effect == Effect::Write || op->getNumRegions() != 0)
    forgetReads();
  if (op->getNumResults() != 1 || op->use_empty())
    return false;

  Value same = decoded ? fold(op, *decoded) : nullptr;
  if (op->getNumRegions() == 0 && effect != Effect::Write &&
      (effect == Effect::Read || isa<ElementReadOpInterface>(op)))
    same = findEarlierRead(op);
  if (same) {
    op->getResult(0).replaceAllUsesWith(same);
    return true;
  }

  if (decoded)
    orderOperands(op, *decoded);
  return isArithmetic && formSet(op->getOpResult(0));
}
