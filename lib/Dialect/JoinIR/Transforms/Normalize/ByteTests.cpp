//===- ByteTests.cpp - Conditions as sets of bytes ------------------------===//
// A condition is run on all 256 bytes. A wider subject may only be compared
// with bytes, so that 256 and -1 stand for all of its other values. This file
// only finds the subject and tries each value: `evaluateResult` does the rest.
//===----------------------------------------------------------------------===//

#include "ByteTests.h"

#include "joinir/Dialect/JoinIR/Utils/ControlRewrites.h"

#include <map>

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned maxDepth = 16;
/// A set of this many ranges is cheap, whatever it came from.
static constexpr unsigned fewRanges = 8;

static unsigned countRanges(const ByteSet &set) {
  return std::min(set.ranges().size(), (~set).ranges().size());
}

namespace {
/// The ops between a condition and its subject.
class Expression {
public:
  explicit Expression(Value condition) : root(condition) {
    subject = findSubject(condition, maxDepth);
  }

  bool isTest() const;
  bool isCompound() const;
  std::optional<ByteTest> evaluate();

  Value subject;

private:
  using Table = SmallVector<APInt, 0>;

  Value findSubject(Value value, unsigned depth);
  std::optional<Value> findCommonSubject(OpResult result, unsigned depth);
  const Table *tabulate(Value value);
  void forEachOp(function_ref<void(Operation *)> visit) const;
  StringRef findName(Value value) const;

  Value root;
  /// Null for a constant. A value that is not looked into is its own subject.
  llvm::SmallDenseMap<Value, Value, 8> subjects;
  std::map<void *, Table> tables;
  unsigned numPoints = 256;
};
} // namespace

/// Whether `op` tells apart only bytes, and the two sides of them.
static bool comparesWithBytes(Operation *op) {
  auto isByte = [](const APInt &value) { return value.ult(256); };
  if (auto choice = dyn_cast<SwitchOp>(op))
    return llvm::all_of(
        llvm::seq<unsigned>(choice.getCases().size()), [&](unsigned arm) {
          return llvm::all_of(choice.getCaseValues(arm), isByte);
        });
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  return isa<InSetOp>(op) ||
         (decoded && decoded->opcode == Opcode::Compare &&
          llvm::any_of(op->getOperands(), [&](Value operand) {
            std::optional<APInt> constant = getConstantInteger(operand);
            return constant && isByte(*constant);
          }));
}

std::optional<Value> Expression::findCommonSubject(OpResult result,
                                                   unsigned depth) {
  Operation *op = result.getOwner();
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  bool isChoice = isa<IfOp, SwitchOp>(op);
  if (!decoded && !isa<InSetOp>(op) &&
      !(isChoice && llvm::all_of(op->getRegions(), yields)))
    return std::nullopt;
  // Ordinary arithmetic is not worth following.
  if (decoded && op->getNumOperands() == 2 &&
      !op->getOperand(0).getType().isInteger(1) &&
      llvm::none_of(op->getOperands(), [](Value operand) {
        return getConstantInteger(operand).has_value();
      }))
    return std::nullopt;

  Value common;
  for (auto [index, source] : llvm::enumerate(getSources(result))) {
    Value found = findSubject(source, depth - 1);
    bool isWide = found == source && !source.getType().isInteger(8);
    // A subject from inside an arm could not be tested after the op.
    if ((isChoice && index == 0 && !found) ||
        (found && common && found != common) ||
        (isWide && ((isChoice && index != 0) || !comparesWithBytes(op))))
      return std::nullopt;
    common = found ? found : common;
  }
  return common;
}

Value Expression::findSubject(Value value, unsigned depth) {
  if (auto found = subjects.find(value); found != subjects.end())
    return found->second;
  auto result = dyn_cast<OpResult>(value);
  Value found = value;
  if (getConstantInteger(value))
    found = nullptr;
  else if (result && depth != 0 && getIntegerWidth(value.getType()))
    found = findCommonSubject(result, depth).value_or(value);
  return subjects[value] = found;
}

bool Expression::isTest() const {
  if (!subject || !subject.getType().isSignlessInteger())
    return false;
  if (subject.getType().isInteger(8))
    return true;
  // A counter's tests are bounds, which other passes must still see.
  Operation *op = subject.getDefiningOp();
  return getIntegerWidth(subject.getType()) >= 16 && op &&
         !(decodeIntegerOp(op) &&
           llvm::any_of(op->getOperands(), llvm::IsaPred<BlockArgument>));
}

void Expression::forEachOp(function_ref<void(Operation *)> visit) const {
  for (auto [value, found] : subjects)
    if (found == subject && value != subject)
      visit(Value(value).getDefiningOp());
}

bool Expression::isCompound() const {
  unsigned numTests = 0;
  bool computes = false;
  forEachOp([&](Operation *op) {
    std::optional<IntegerOp> decoded = decodeIntegerOp(op);
    bool isCast = decoded && op->getNumOperands() == 1;
    if (isa<InSetOp>(op) || (decoded && decoded->opcode == Opcode::Compare))
      ++numTests;
    else if (!isCast && !(decoded && op->getOperand(0).getType().isInteger(1) &&
                          decoded->opcode == Opcode::Xor))
      computes = true;
    // Whatever its spelling, a set is one of the byte itself.
    computes |= isa<InSetOp>(op) && op->getOperand(0) != subject;
  });
  return numTests > 1 || computes;
}

/// Null if `value` is undefined at some point.
const Expression::Table *Expression::tabulate(Value value) {
  Table &table = tables[value.getAsOpaquePointer()];
  if (!table.empty())
    return &table;
  table.reserve(numPoints);
  unsigned width = getIntegerWidth(value.getType());
  if (value == subject) {
    for (unsigned point = 0; point != numPoints; ++point)
      table.push_back(point <= 256 ? APInt(width, point)
                                   : APInt::getAllOnes(width));
    return &table;
  }
  if (std::optional<APInt> constant = getConstantInteger(value)) {
    table.assign(numPoints, *constant);
    return &table;
  }

  auto result = cast<OpResult>(value);
  SmallVector<const Table *, 4> sources;
  for (Value source : getSources(result))
    if (!sources.emplace_back(tabulate(source)))
      return nullptr;
  SmallVector<APInt, 3> operands(sources.size());
  for (unsigned point = 0; point != numPoints; ++point) {
    for (auto [operand, source] : llvm::zip(operands, sources))
      operand = (*source)[point];
    std::optional<APInt> element = evaluateResult(result, operands);
    if (!element)
      return nullptr;
    table.push_back(*element);
  }
  return &table;
}

StringRef Expression::findName(Value value) const {
  SetVector<Value> chain;
  chain.insert(value);
  for (unsigned next = 0; next != chain.size(); ++next) {
    Value link = chain[next];
    if (link == subject || !subjects.lookup(link))
      continue;
    StringRef name = getSourceName(link);
    if (!name.empty() &&
        (!link.getType().isInteger(1) || link.getDefiningOp<InSetOp>()))
      return name;
    chain.insert_range(getSources(cast<OpResult>(link)));
  }
  return {};
}

static bool isCheap(const ByteTest &test) {
  return countRanges(test.bytes) <= std::max(fewRanges, test.numRanges);
}

std::optional<ByteTest> Expression::evaluate() {
  bool isWide = !subject.getType().isInteger(8);
  numPoints = isWide ? 258 : 256;
  const Table *table = tabulate(root);
  if (!table)
    return std::nullopt;
  ByteTest test{
      subject,
      ByteSet::where([&](unsigned byte) { return (*table)[byte].isOne(); }),
      isWide && (*table)[256].isOne(), isWide && (*table)[257].isOne()};
  forEachOp([&](Operation *op) {
    auto member = dyn_cast<InSetOp>(op);
    test.numRanges += member ? member.getSet().ranges().size() : 1;
  });
  test.name = findName(root);
  return isCheap(test) ? std::optional(test) : std::nullopt;
}

static std::optional<ByteTest> ifSet(std::optional<ByteTest> test) {
  return test && test->holdsAbove == test->holdsBelow ? test : std::nullopt;
}

std::optional<ByteTest> ByteTest::ofCompound(Value condition) {
  Expression expression(condition);
  return expression.isTest() && expression.isCompound()
             ? ifSet(expression.evaluate())
             : std::nullopt;
}

std::optional<ByteTest> ByteTest::ofBoth(Value a, bool aHolds, Value b,
                                         bool bHolds) {
  Expression left(a), right(b);
  if (!left.isTest() || left.subject != right.subject)
    return std::nullopt;
  std::optional<ByteTest> x = left.evaluate(), y = right.evaluate();
  if (!x || !y)
    return std::nullopt;
  x = aHolds ? *x : !*x;
  y = bHolds ? *y : !*y;
  return ifSet(ByteTest{x->subject, x->bytes & y->bytes,
                        x->holdsAbove && y->holdsAbove,
                        x->holdsBelow && y->holdsBelow, /*numRanges=*/0,
                        y->name.empty() ? x->name : y->name});
}

Value ByteTest::create(OpBuilder &builder, Location loc) const {
  loc = name.empty() ? withoutSourceName(loc) : withSourceName(loc, name);
  if (!holdsAbove || subject.getType().isInteger(8))
    return builder.createOrFold<InSetOp>(loc, subject, bytes);
  return createNegation(builder, (!*this).create(builder, loc));
}
