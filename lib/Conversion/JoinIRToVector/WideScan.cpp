//===- WideScan.cpp - A scan's body on many elements at once --------------===//

#include "WideScan.h"

#include "SetTests.h"
#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/ReadingAhead.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::joinir;

WideScan::WideScan(VectorEmitter &emit, ScanOp scan) : emit(emit), scan(scan) {
  for (Type type : scan.getBody()->getArgumentTypes())
    elementBytes = std::max(elementBytes, type.getIntOrFloatBitWidth() / 8);
}

bool WideScan::isPossible() {
  SmallVector<Value> buffers = scan.getBuffers();
  SmallVector<Type> elements(scan.getBody()->getArgumentTypes());
  if (scan.getDestination()) {
    buffers.push_back(scan.getDestination());
    elements.push_back(scan.getStoredValue().getType());
  }
  // Two pointers have no blocks in common that are sure to be readable.
  for (Value buffer : buffers)
    if (checkReadingAhead(buffer.getType(), scan) ||
        isa<MemRefType>(buffer.getType()) == isRaw())
      return false;
  if (isRaw() && (scan.getBuffers().size() > 1 || !emit.canLoadAlignedBlock() ||
                  !llvm::all_equal(elements)))
    return false;
  auto isLaneType = [](Type type) { return type.isIntOrIndexOrFloat(); };
  return emit.isa != VectorISA::Scalar &&
         llvm::all_of(elements, isScanElement) &&
         llvm::all_of(scan.getBody()->without_terminator(), [&](Operation &op) {
           if (auto test = dyn_cast<InSetOp>(op))
             return isWorthVectors(emit, test.getSet());
           return llvm::all_of(op.getOperandTypes(), isLaneType) &&
                  llvm::all_of(op.getResultTypes(), isLaneType) &&
                  (op.getNumOperands() == 0 || mayRunOnLanes(&op));
         });
}

std::optional<ByteSet> WideScan::getByteSet() {
  auto test = scan.getTest().getDefiningOp<InSetOp>();
  if (!test || scan.getBuffers().size() != 1 ||
      test.getValue() != scan.getBody()->getArgument(0) ||
      !test.getValue().getType().isInteger(8))
    return std::nullopt;
  return test.getSet();
}

unsigned WideScan::getFixedLength() {
  constexpr unsigned maxLength = 16;
  std::optional<APInt> from = getConstantInteger(scan.getFrom()),
                       length = getConstantInteger(scan.getTo());
  auto sum = scan.getTo().getDefiningOp<arith::AddIOp>();
  if (from && length)
    *length -= *from;
  else if (sum && sum.getLhs() == scan.getFrom())
    length = getConstantInteger(sum.getRhs());
  else
    return 0;
  return length && length->ule(maxLength) && !isRaw() && !scan.getBackward() &&
                 !scan.getDestination()
             ? length->getZExtValue()
             : 0;
}

// Where runs are often empty or nearly so, a branch that predicts this beats
// any search.
unsigned WideScan::countScalarSteps(bool walks) {
  if (getFixedLength())
    return 0;
  if (std::optional<ByteSet> set = getByteSet()) {
    constexpr unsigned fewBytes = 8, mostDigits = 22;
    bool isNumber = llvm::any_of(scan.getScales(),
                                 [](int64_t scale) { return scale != 1; });
    bool isBetweenWords =
        set->contains(' ') && llvm::none_of(set->members(), llvm::isLower);
    return set->size() <= fewBytes || (isBetweenWords && !walks) ? 2
           : isNumber && set->size() <= mostDigits               ? 4
                                                                 : 0;
  }
  // Few elements equal a given one, or the one in another buffer.
  Value test = scan.getTest();
  if (auto both = test.getDefiningOp<arith::SelectOp>();
      both && matchPattern(both.getFalseValue(), m_Zero()))
    test = both.getTrueValue();
  auto compare = test.getDefiningOp<arith::CmpIOp>();
  if (!compare || compare.getPredicate() != arith::CmpIPredicate::eq)
    return 0;
  return scan.getBuffers().size() == 1 ? 2 : 1;
}

Value WideScan::emitOrigin() {
  Type element = scan.getBody()->getArgumentTypes()[0];
  return emit.shr(emit.getAddress(scan.getBuffers()[0]),
                  llvm::Log2_32(element.getIntOrFloatBitWidth() / 8));
}

std::pair<Value, Value> WideScan::emitWindow() {
  auto getSize = [&](Value buffer) {
    return emit.createOrFold<memref::DimOp>(emit.loc, buffer, 0);
  };
  Value zero = emit.index(0), first = zero,
        last = getSize(scan.getBuffers()[0]);
  for (auto [buffer, offset] :
       llvm::zip(scan.getBuffers().drop_front(), scan.getOffsets())) {
    first = emit.binary(Opcode::MaxS, first, emit.sub(zero, offset));
    last = emit.binary(Opcode::MinS, last, emit.sub(getSize(buffer), offset));
  }
  return {first, last};
}

SmallVector<Value> WideScan::load(Value position, unsigned lanes,
                                  Value active) {
  SmallVector<Value> elements;
  for (auto [index, type] :
       llvm::enumerate(scan.getBody()->getArgumentTypes())) {
    Value at =
        index ? emit.add(position, scan.getOffsets()[index - 1]) : position;
    // Elements past the run may never have been written.
    elements.push_back(emit.freeze(emit.loadLanes(
        scan.getBuffers()[index], VectorType::get(lanes, type), at, active)));
  }
  return elements;
}

Value WideScan::widen(Value value, ValueRange elements) {
  unsigned lanes = cast<VectorType>(elements[0].getType()).getNumElements();
  DenseMap<Value, Value> wide;
  for (auto [element, vector] :
       llvm::zip(scan.getBody()->getArguments(), elements))
    wide[element] = vector;
  auto get = [&](auto &self, Value scalar) -> Value {
    if (Value found = wide.lookup(scalar))
      return found;
    if (scalar.getParentBlock() != scan.getBody())
      return wide[scalar] = emit.splat(scalar, lanes);
    Operation *op = scalar.getDefiningOp();
    unsigned number = cast<OpResult>(scalar).getResultNumber();
    if (op->getNumOperands() == 0)
      return wide[scalar] =
                 emit.splat(emit.clone(*op)->getResult(number), lanes);
    auto operands = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return self(self, operand); });
    if (auto test = dyn_cast<InSetOp>(op))
      return wide[scalar] = emitSetTest(emit, operands[0], test.getSet());
    Operation *copy = emit.clone(*op);
    copy->setOperands(operands);
    for (Value result : copy->getResults())
      result.setType(VectorType::get(lanes, result.getType()));
    return wide[scalar] = copy->getResult(number);
  };
  return get(get, value);
}

std::optional<APInt> WideScan::evaluate(Value value, uint8_t byte) {
  DenseMap<Value, APInt> known = {
      {scan.getBody()->getArgument(0), APInt(8, byte)}};
  auto get = [&](Value operand) {
    auto found = known.find(operand);
    return found == known.end() ? getConstantInteger(operand) : found->second;
  };
  for (Operation &op : scan.getBody()->without_terminator()) {
    SmallVector<APInt> operands;
    for (Value operand : op.getOperands())
      if (std::optional<APInt> constant = get(operand))
        operands.push_back(*constant);
    if (operands.size() != op.getNumOperands())
      continue;
    std::optional<APInt> result;
    if (auto test = dyn_cast<InSetOp>(op))
      result = APInt(1, test.getSet().contains(operands[0].getLimitedValue()));
    else if (std::optional<IntegerOp> integer = decodeIntegerOp(&op))
      result = joinir::evaluate(*integer, operands,
                                getIntegerWidth(op.getResultTypes()[0]));
    if (result)
      known[op.getResult(0)] = *result;
  }
  return get(value);
}
