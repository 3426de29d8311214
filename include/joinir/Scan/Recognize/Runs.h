//===- Runs.h - Runs of trips that a scan can do at once --------*- C++ -*-===//
// A trip is *common* if all it does is step a cursor over one element and
// update the other carriers in a way that can be summed up. A loop's common
// trips come in runs, and a scan does a whole run. Whatever else the loop does
// (escapes, calls, a second bound) needs no analysis: it stays in the loop.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_SCAN_RECOGNIZE_RUNS_H
#define JOINIR_SCAN_RECOGNIZE_RUNS_H

#include "joinir/Analysis/Missing.h"
#include "joinir/Analysis/Symbolic/Steps.h"
#include "joinir/Analysis/Symbolic/Trip.h"

#include <variant>

namespace mlir::joinir {

/// A loop's common trips. A trip is common if `guards`, `bounds` and `test`
/// hold.
struct Run {
  /// A `Read` of the next element in each trip.
  struct Stream {
    TermRef read;
    /// Some trips do not make this read, so nothing shows it to be in bounds.
    bool isConditional;
    bool operator==(const Stream &other) const {
      return read == other.read && isConditional == other.isConditional;
    }
  };

  /// What a common trip does to a carrier `c`.
  struct Update {
    enum Kind {
      /// `c + factor`.
      Step,
      /// `c * factor + term`.
      Accumulate,
      /// The op of `term` appends the first stream's byte to `c`.
      Append,
      /// `term`, which no common trip depends on.
      Overwrite,
    } kind;
    int64_t factor = 0;
    TermRef term = nullptr;
    bool operator==(const Update &other) const {
      return kind == other.kind && factor == other.factor && term == other.term;
    }
  };

  /// The carrier that steps through the first stream.
  TermRef cursor = nullptr;
  bool backward = false;
  SmallVector<Stream, 2> streams;
  /// Conditions that no common trip changes.
  SmallVector<TermRef> guards;
  SmallVector<Bound> bounds;
  /// Whether the loop itself might not evaluate a guard or bound, which could
  /// then be poison.
  bool hoistsTests = false;
  /// A condition on the streams' elements.
  TermRef test = nullptr;
  /// One for each carrier.
  SmallVector<Update> updates;
  /// If `value` is set, each common trip stores it to the next element.
  Trip::Store store = {};
  /// Likewise to one address, as for a cursor that lives in a struct.
  Trip::Store fixedStore = {};

  /// If every trip that fails `test` does nothing but take one exit: that exit.
  std::optional<Trip::Exit> exit;
  /// Whether the trip after a run always leaves the loop.
  bool endsLoop = false;
  /// Whether that trip always does nothing but take `exit`, with no read.
  bool isWholeLoop = false;

  /// The values of the first stream's byte that can pass `test`.
  ByteSet bytes;
  /// Those that fail it, and that the loop may still step over.
  ByteSet handled;

  void print(raw_ostream &os) const;

  /// The terms of the test, the updates and the store.
  SmallVector<TermRef> getComputedTerms() const;
};

/// One kind of run, or for a state machine one for each state.
using Runs = SmallVector<Run, 1>;
using FoundRuns = std::variant<Runs, Missing>;

/// The common trips of `loop`, or why it has none. Calls are followed into
/// functions inside `scope`.
FoundRuns findRuns(LoopOp loop, Terms &terms, Operation *scope);

/// Has a scan do each `run` of `loop`. Erases the loop if that leaves it
/// nothing to do.
void formScan(LoopOp loop, const Run &run, Terms &terms);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_RUNS_H
