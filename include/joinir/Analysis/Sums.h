//===- Sums.h - How values move from trip to trip ---------------*- C++ -*-===//
// The light answer to how a carrier steps: values as sums of other values. It
// takes constant time for each op, and so suits the passes that see every loop.
// Scans need conditions and memory too, and use Analysis/Symbolic.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_ANALYSIS_SUMS_H
#define JOINIR_ANALYSIS_SUMS_H

#include "joinir/Analysis/IntegerOps.h"

namespace mlir::joinir {

/// A constant plus multiples of values, which wraps. An address counts bytes.
struct Sum {
  SmallVector<std::pair<Value, int64_t>, 1> terms;
  APInt constant;
  /// Whether this is one value plus the constant, and poison if that wraps.
  bool noSignedWrap = false, noUnsignedWrap = false;

  /// The value that this only adds a constant to, or null.
  Value getBase() const {
    return terms.size() == 1 && terms[0].second == 1 ? terms[0].first : Value();
  }
  void add(const Sum &other, int64_t factor);
  void print(raw_ostream &os) const;
};

class Sums {
public:
  enum class Reading : uint8_t {
    /// Sees through additions, and multiplications by constants.
    Straight,
    /// Also through selects and the results of control flow.
    AllPaths,
    /// For people, and not exact: also through casts, and `v << 4 | digit`. An
    /// address counts elements.
    AsMeant,
  };
  explicit Sums(Reading reading = Reading::AllPaths) : reading(reading) {}

  /// The different sums that `value` is, on one path or another. If there are
  /// many it gives only a few. They are valid until the next question.
  ArrayRef<Sum> get(Value value);

  /// The one sum that all of `values` are on every path.
  std::optional<Sum> getCommon(ValueRange values);

  /// A loop's `carrier` plus a constant, if that is its value in the next trip.
  std::optional<Sum> getStep(BlockArgument carrier);

  /// Has `value` stand for `sum`, in the questions that follow.
  void assume(Value value, Sum sum) { known[value] = {std::move(sum)}; }

private:
  SmallVector<Value> getParts(Value value) const;
  SmallVector<Sum, 1> combine(Value value, ArrayRef<Value> parts) const;

  Reading reading;
  DenseMap<Value, SmallVector<Sum, 1>> known;
};

/// An amount that is no constant, and by which every trip moves a carrier.
struct RunTimeStep {
  /// Of one of the ops that add or subtract it. It may be computed in the loop.
  OpOperand *amount = nullptr;
  bool subtracts = false;
  /// What all of those ops promise.
  bool noSignedWrap = true, noUnsignedWrap = true;

  /// Nothing unless each path applies one such op to `carrier`, on one value.
  static std::optional<RunTimeStep> of(BlockArgument carrier);
};

/// The values among which control flow or a select chooses `value`.
SmallVector<Value> getChoices(Value value);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SUMS_H
