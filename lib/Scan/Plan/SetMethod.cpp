//===- SetMethod.cpp - The cheapest test for a byte set -------------------===//
// Each method is priced for the set and for its complement, in instructions:
//   - ranges: compares, after setting any bit that the set does not depend on,
//     as the case bit for letters;
//   - one shuffle: if no two members share a low nibble, `table[low] == byte`;
//   - two shuffles: `columns[low] & rows[high]`, with a bit for each distinct
//     row of the set's 16 by 16 grid, and a second round past eight.
//===----------------------------------------------------------------------===//

#include "joinir/Scan/Plan/SetMethod.h"

using namespace mlir;
using namespace mlir::joinir;

static unsigned priceRanges(const ByteSet &set) {
  unsigned cost = 0;
  for (ByteSet::Range range : set.ranges())
    cost += range.size() == 1 ? 2 : 3;
  return cost;
}

SmallVector<uint16_t> SetMethod::getRows(const ByteSet &set) {
  SmallVector<uint16_t> rows(16);
  for (uint8_t byte : set.members())
    rows[byte >> 4] |= 1 << (byte & 15);
  return rows;
}

SetVector<uint32_t> SetMethod::getDistinctRows(const ByteSet &set) {
  SetVector<uint32_t> distinct;
  for (uint16_t row : getRows(set))
    if (row)
      distinct.insert(row);
  return distinct;
}

SetMethod SetMethod::choose(const ByteSet &wanted, bool hasShuffle) {
  SetMethod best = {Ranges, priceRanges(wanted), wanted};
  auto consider = [&](const SetMethod &method) {
    if (method.instructions < best.instructions)
      best = method;
  };
  for (bool negated : {false, true}) {
    ByteSet set = negated ? ~wanted : wanted;
    consider({Ranges, priceRanges(set), set, negated});
    for (unsigned bit = 1; bit < 256; bit *= 2) {
      if (set != ByteSet::where(
                     [&](unsigned byte) { return set.contains(byte | bit); }))
        continue;
      ByteSet half =
          set & ByteSet::where([&](unsigned byte) { return byte & bit; });
      consider({Ranges, priceRanges(half) + 1, half, negated, uint8_t(bit)});
    }
    if (!hasShuffle)
      continue;
    uint16_t columns = 0;
    for (uint16_t row : getRows(set))
      columns |= row;
    if (unsigned(llvm::popcount(columns)) == set.size())
      consider({OneShuffle, 3u + !set.isAscii(), set, negated});
    consider({TwoShuffles,
              3u + !set.isAscii() + (getDistinctRows(set).size() > 8 ? 8 : 4),
              set, negated});
  }
  return best;
}
