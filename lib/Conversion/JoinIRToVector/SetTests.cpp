//===- SetTests.cpp - The cheapest test for a byte set --------------------===//
// Each method is priced for the set and for its complement, in instructions:
//   - ranges: compares, after setting any bit that the set does not depend on,
//     as the case bit for letters;
//   - one shuffle: if no two members share a low nibble, `table[low] == byte`;
//   - two shuffles: `columns[low] & rows[high]`, with a bit for each distinct
//     row of the set's 16 by 16 grid, and a second round past eight.
//===----------------------------------------------------------------------===//

#include "SetTests.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
struct Plan {
  enum Method { Ranges, OneShuffle, TwoShuffles } method;
  unsigned cost;
  ByteSet set;
  bool negated = false;
  /// For `Ranges`: a bit to set first.
  uint8_t ignoredBit = 0;
};
} // namespace

static unsigned priceRanges(const ByteSet &set) {
  unsigned cost = 0;
  for (ByteSet::Range range : set.ranges())
    cost += range.size() == 1 ? 2 : 3;
  return cost;
}

/// The rows of the set's grid that differ, as masks of low nibbles.
static SmallVector<uint16_t> getRows(const ByteSet &set) {
  SmallVector<uint16_t> rows(16);
  for (uint8_t byte : set.members())
    rows[byte >> 4] |= 1 << (byte & 15);
  return rows;
}

static SetVector<uint32_t> getDistinctRows(const ByteSet &set) {
  SetVector<uint32_t> distinct;
  for (uint16_t row : getRows(set))
    if (row)
      distinct.insert(row);
  return distinct;
}

static bool isAscii(const ByteSet &set) {
  return set.empty() || set.members().back() < 128;
}

static Plan choosePlan(const ByteSet &wanted, bool hasShuffle) {
  Plan best = {Plan::Ranges, priceRanges(wanted), wanted};
  auto consider = [&](const Plan &plan) {
    if (plan.cost < best.cost)
      best = plan;
  };
  for (bool negated : {false, true}) {
    ByteSet set = negated ? ~wanted : wanted;
    consider({Plan::Ranges, priceRanges(set), set, negated});
    for (unsigned bit = 1; bit < 256; bit *= 2) {
      if (set != ByteSet::where(
                     [&](unsigned byte) { return set.contains(byte | bit); }))
        continue;
      ByteSet half =
          set & ByteSet::where([&](unsigned byte) { return byte & bit; });
      consider(
          {Plan::Ranges, priceRanges(half) + 1, half, negated, uint8_t(bit)});
    }
    if (!hasShuffle)
      continue;
    uint16_t columns = 0;
    for (uint16_t row : getRows(set))
      columns |= row;
    if (unsigned(llvm::popcount(columns)) == set.size())
      consider({Plan::OneShuffle, 3u + !isAscii(set), set, negated});
    consider({Plan::TwoShuffles,
              3u + !isAscii(set) + (getDistinctRows(set).size() > 8 ? 8 : 4),
              set, negated});
  }
  return best;
}

/// Indices for a shuffle by the low nibble. x86 masks them itself, but gives 0
/// from 128 up, which does no harm if no member is there.
static Value getColumns(VectorEmitter &emit, Value bytes, const ByteSet &set) {
  return emit.isa >= VectorISA::SSSE3 && isAscii(set) ? bytes
                                                      : emit.bitAnd(bytes, 15);
}

static Value emitOneShuffle(VectorEmitter &emit, Value bytes,
                            const ByteSet &set) {
  std::array<uint8_t, 16> table;
  // No byte equals an entry whose low nibble differs from its index.
  for (unsigned column = 0; column < 16; ++column)
    table[column] = column ^ 1;
  for (uint8_t byte : set.members())
    table[byte & 15] = byte;
  return emit.eq(emit.shuffle(table, getColumns(emit, bytes, set)), bytes);
}

static Value emitTwoShuffles(VectorEmitter &emit, Value bytes,
                             const ByteSet &set) {
  SmallVector<uint16_t> rows = getRows(set);
  SetVector<uint32_t> distinct = getDistinctRows(set);
  Value low = getColumns(emit, bytes, set), high = emit.shr(bytes, 4);
  Value hits = emit.constant(bytes.getType(), 0);
  for (ArrayRef<uint32_t> rest = distinct.getArrayRef(); !rest.empty();
       rest = rest.drop_front(std::min<size_t>(8, rest.size()))) {
    std::array<uint8_t, 16> byColumn = {}, byRow = {};
    for (auto [bit, row] : llvm::enumerate(rest.take_front(8))) {
      for (unsigned nibble = 0; nibble < 16; ++nibble) {
        byColumn[nibble] |= (row >> nibble & 1) << bit;
        byRow[nibble] |= (rows[nibble] == row) << bit;
      }
    }
    hits = emit.bitOr(hits, emit.bitAnd(emit.shuffle(byColumn, low),
                                        emit.shuffle(byRow, high)));
  }
  return emit.ne(hits, 0);
}

static Value emitRanges(Emitter &emit, Value value, const Plan &plan) {
  Value test = emit.inSet(emit.bitOr(value, plan.ignoredBit), plan.set);
  return plan.negated ? emit.bitNot(test) : test;
}

Value mlir::joinir::emitSetTest(VectorEmitter &emit, Value bytes,
                                const ByteSet &set) {
  auto type = cast<VectorType>(bytes.getType());
  if (type.getElementTypeBitWidth() != 8) {
    Value test =
        emitSetTest(emit, emit.resizeLanes(bytes, emit.getI8Type()), set);
    return type.getElementTypeBitWidth() < 8
               ? test
               : emit.bitAnd(test, emit.ule(bytes, 255));
  }
  Plan plan = choosePlan(set, emit.hasShuffle() && type.getNumElements() >= 16);
  if (plan.method == Plan::Ranges)
    return emitRanges(emit, bytes, plan);
  Value test = (plan.method == Plan::OneShuffle
                    ? emitOneShuffle
                    : emitTwoShuffles)(emit, bytes, plan.set);
  return plan.negated ? emit.bitNot(test) : test;
}

unsigned mlir::joinir::priceMask(const VectorEmitter &emit,
                                 const ByteSet &set) {
  return (choosePlan(set, emit.hasShuffle()).cost + 1) * 64 /
         getRegisterBytes(emit.isa);
}

bool mlir::joinir::isWorthVectors(const VectorEmitter &emit,
                                  const ByteSet &set) {
  // A table takes about three instructions a byte, and a register holds 16.
  return choosePlan(set, emit.hasShuffle()).cost <= 48;
}

void ScalarSetTests::lower(InSetOp op) {
  Emitter emit(op);
  Value value = op.getValue(), byte = emit.resize(value, emit.getI8Type()),
        test;
  Plan plan = choosePlan(op.getSet(), /*hasShuffle=*/false);
  if (plan.cost <= 4) {
    test = emitRanges(emit, byte, plan);
  } else {
    StringAttr &name = tables[op.getBytes()];
    if (!name) {
      std::string contents;
      for (unsigned member = 0; member < 256; ++member)
        contents += char(op.getSet().contains(member));
      OpBuilder detached(op.getContext());
      auto table = LLVM::GlobalOp::create(
          detached, op.getLoc(),
          LLVM::LLVMArrayType::get(emit.getI8Type(), 256), /*isConstant=*/true,
          LLVM::Linkage::Private, "joinir.bytes", emit.getStringAttr(contents));
      if (!symbols)
        symbols.emplace(module);
      name = symbols->insert(table);
    }
    Value table = LLVM::AddressOfOp::create(
        emit, emit.loc, emit.getType<LLVM::LLVMPointerType>(), name);
    test = emit.ne(emit.load(table, emit.getI8Type(),
                             emit.resize(byte, emit.getIndexType())),
                   0);
  }
  if (value.getType().getIntOrFloatBitWidth() > 8)
    test = emit.bitAnd(test, emit.ule(value, 255));
  op.replaceAllUsesWith(test);
  op.erase();
}
