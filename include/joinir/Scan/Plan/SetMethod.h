//===- SetMethod.h - The cheapest test for a byte set -----------*- C++ -*-===//

#ifndef JOINIR_SCAN_PLAN_SETMETHOD_H
#define JOINIR_SCAN_PLAN_SETMETHOD_H

#include "joinir/Support/ByteSet.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::joinir {

struct SetMethod {
  static SetMethod choose(const ByteSet &wanted, bool hasShuffle);

  /// The rows of the set's 16 by 16 grid, as masks of low nibbles.
  static SmallVector<uint16_t> getRows(const ByteSet &set);
  /// Each of those that is not empty, once.
  static SetVector<uint32_t> getDistinctRows(const ByteSet &set);

  /// For one byte: whether this is no slower than a load from a table.
  bool beatsScalarTable() const { return instructions <= 4; }

  enum Kind { Ranges, OneShuffle, TwoShuffles } kind;
  /// For one register.
  unsigned instructions;
  /// The set that is tested, which is the complement if `negated`.
  ByteSet set;
  bool negated = false;
  /// For `Ranges`: a bit to set first.
  uint8_t ignoredBit = 0;
};

} // namespace mlir::joinir

#endif // JOINIR_SCAN_PLAN_SETMETHOD_H
