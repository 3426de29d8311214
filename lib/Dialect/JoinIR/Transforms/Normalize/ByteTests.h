//===- ByteTests.h - Conditions as sets of bytes ----------------*- C++ -*-===//

#ifndef JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_BYTETESTS_H
#define JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_BYTETESTS_H

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"

namespace mlir::joinir {

/// A condition that one integer decides. The factories give only those that are
/// the same for all of its values that are no byte.
struct ByteTest {
  Value subject;
  /// Where the condition holds.
  ByteSet bytes;
  bool holdsAbove = false, holdsBelow = false;
  /// How many ranges a set may have and still be no dearer than its source.
  unsigned numRanges = 0;
  /// Of the last local in the chain from the subject, for people.
  StringRef name = {};

  /// The test that `condition` is, unless that is a lone comparison.
  static std::optional<ByteTest> ofCompound(Value condition);

  /// The test that both conditions have these truths, if it is one.
  static std::optional<ByteTest> ofBoth(Value a, bool aHolds, Value b,
                                        bool bHolds);

  ByteTest operator!() const {
    return {subject, ~bytes, !holdsAbove, !holdsBelow, numRanges, name};
  }

  Value create(OpBuilder &builder, Location loc) const;
};

} // namespace mlir::joinir

#endif // JOINIR_LIB_DIALECT_JOINIR_TRANSFORMS_NORMALIZE_BYTETESTS_H
