//===- CountedLoop.h - Loops whose trips can be counted ---------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_COUNTEDLOOP_H
#define JOINIR_ANALYSIS_COUNTEDLOOP_H

#include "joinir/Analysis/LoopAnalysis.h"

namespace mlir::joinir {

/// A loop that runs while `counter + offset <predicate> bound`, and that can
/// become an `scf.for`.
struct CountedLoop {
  /// Whether the counter can wrap around past the bound. No program is taken
  /// to run for 2^56 trips of one loop.
  enum class Wrap : uint8_t {
    Never,
    /// Only after 2^56 trips.
    OutOfReach,
    /// The bound allows it, but the program promises to stop before then.
    StopsFirst,
    /// It can, and then the loop does not end.
    Endless,
  };

  /// What the `scf.for` counts. It counts up, to a bound that it excludes.
  enum class Form : uint8_t {
    /// The counter.
    Same,
    /// One less than the counter, up to an inclusive bound.
    Shifted,
    /// The same values as a counter that steps down by one, in reverse.
    Mirrored,
    /// Trips from zero, unsigned.
    Trips,
    /// Likewise, but the counter's type may be too narrow for their number.
    ManyTrips,
  };

  HeaderTest header;
  /// The counter's position among the carriers.
  unsigned counter = 0;
  /// Its bits; for an `index`, 64 unless the target is known to have fewer.
  unsigned width = 0;
  APInt offset = APInt();
  arith::CmpIPredicate predicate = arith::CmpIPredicate::eq;
  OpOperand *bound = nullptr;
  /// A constant, or a value whose sign is known. A trip moves the counter by
  /// its magnitude.
  APInt constantStep = APInt();
  OpOperand *runTimeStep = nullptr;
  bool isStepNegative = false, countsDown = false;
  Wrap wrap = Wrap::Never;
  Form form = Form::Same;
  /// Whether anything but the header test can end the loop.
  bool hasEarlyExits = false;
  /// Whether the counter is read once the header test has ended the loop.
  bool isUsedAfter = false;
  /// The ops that give the same values on every trip, and that must move out of
  /// the loop, in order: those before the header test, and those of the step.
  SmallVector<Operation *, 0> invariants = {};

  bool isUnsigned() const;
  bool isInclusive() const;
  bool stepsByOne() const { return !runTimeStep && constantStep.abs().isOne(); }
};

/// Describes `loop`, or says why it is not counted. With `allowEarlyExits`, it
/// must also be safe to count on to the bound after such an exit.
std::variant<CountedLoop, Missing> getCountedLoop(const LoopAnalysis &analysis,
                                                  LoopOp loop,
                                                  bool allowEarlyExits = false);

/// Whether a counter limits the trips of `loop`, whatever else may end it.
bool countsToItsEnd(const LoopAnalysis &analysis, LoopOp loop);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_COUNTEDLOOP_H
