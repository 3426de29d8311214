//===- Runs.h - Runs of trips that a scan can do at once --------*- C++ -*-===//
// A trip is *common* if all that it does is step a cursor over one element, and
// update the other carriers and memory in a way that can be summed up. A loop's
// common trips come in runs, and a scan does a whole run. Whatever else the
// loop does (escapes, refills, calls) needs no analysis: it stays in the loop.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_SCAN_RECOGNIZE_RUNS_H
#define JOINIR_SCAN_RECOGNIZE_RUNS_H

#include "joinir/Analysis/Missing.h"
#include "joinir/Analysis/Symbolic/Steps.h"
#include "joinir/Analysis/Symbolic/Trip.h"

#include <variant>

namespace mlir::joinir {

/// A loop's common trips. A trip is common if `entry` and `test` hold.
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

  /// A `Read` of the byte at `offset + byte` in a table that stays put. Each
  /// trip makes it if `byte`, a stream's element, is in `bytes`.
  struct Lookup {
    TermRef read, table, offset, byte;
    ByteSet bytes;
  };

  /// What a common trip does to a carrier `c`.
  struct Update {
    enum Kind {
      /// `c + factor`.
      Step,
      /// `c * factor + term`. If `factor` is 1, `term` may use what the trip
      /// before overwrote a carrier with.
      Accumulate,
      /// The op of `term` appends the first stream's byte to `c`.
      Append,
      /// `term`, whatever `c` was.
      Overwrite,
    } kind;
    int64_t factor = 0;
    TermRef term = nullptr;
    /// If set, a trip for which `restarts` holds sets `c` to `restart` instead,
    /// as a line break does to a column.
    TermRef restarts = nullptr, restart = nullptr;

    bool operator==(const Update &other) const {
      return std::tie(kind, factor, term, restarts, restart) ==
             std::tie(other.kind, other.factor, other.term, other.restarts,
                      other.restart);
    }
  };

  /// Each common trip stores `value` to the next element of a buffer.
  struct Store {
    TermRef location, value;
    /// The next trip stores over it, as over a string's terminator.
    bool isOverwritten = false;
    bool operator==(const Store &other) const {
      return location == other.location && value == other.value;
    }
  };

  /// A carrier in memory, and an op that accesses it.
  struct Cell {
    TermRef carrier, location;
    Operation *op;
  };

  /// The bytes `[begin, end)` from the address of `location` in the first trip.
  /// They move by `stride` bytes, in the run's direction, in each trip.
  struct Extent {
    TermRef location;
    int64_t begin, end, stride;
  };

  // The steps of `entry`. A `Bound` is one too, and a `Cell` is loaded.
  /// A condition that the first trip must meet.
  struct Guard {
    TermRef condition;
  };
  /// Two extents that must not meet, of which `written` is written.
  struct Apart {
    Extent other, written;
    /// How far `written` must stay behind the start of `other`, if it may
    /// follow it closely, as when text is rewritten in place.
    std::optional<int64_t> trails;
  };
  using EntryStep = std::variant<Guard, Bound, Cell, Apart>;

  /// Where an optional scan goes: at the end of the trips that take one of
  /// `ways` to `destination`. For the loop itself, no ways means all trips.
  struct Site {
    Operation *destination = nullptr;
    SmallVector<Operation *, 2> ways = {};
    /// Tests that the trip has made, and that the entry would make only late.
    /// With each is the outcome without which the run is not worth a try.
    SmallVector<std::pair<Value, bool>, 0> filters = {};
    bool operator==(const Site &other) const { return ways == other.ways; }
  };

  void print(raw_ostream &os) const;

  /// Whether the loop goes on from wherever the scan stops.
  bool isOptional() const { return !exit && !endsLoop; }

  /// The terms of the test, the updates and the stores.
  SmallVector<TermRef> getComputedTerms() const;

  /// Whether the sum `update` uses a carrier that each trip overwrites.
  bool looksBack(const Update &update) const;

  /// Whether one scan does all of the run's work on elements. Otherwise it only
  /// finds the run's end, and other scans go over the run again.
  bool isOneScan() const;

  /// Of the loop's own carriers, and then of its cells.
  SmallVector<TermRef> carriers;
  /// The carrier that steps through the first stream.
  TermRef cursor = nullptr;
  bool backward = false;
  /// How many elements of the first stream a trip takes.
  unsigned unrolled = 1;
  /// How many elements apart those of its trips lie, if it skips any.
  unsigned stride = 1;
  SmallVector<Stream, 2> streams;
  SmallVector<Lookup, 0> lookups;
  /// What must be checked and loaded before the run. In this order, nothing is
  /// read that the loop would not read.
  SmallVector<EntryStep, 0> entry;
  /// Whether the loop itself might not evaluate a guard or bound, which could
  /// then be poison.
  bool hoistsTests = false;
  /// A condition on the streams' elements.
  TermRef test = nullptr;
  /// Whether `test` may use a value that the loop would not, and that could be
  /// poison.
  bool freezesInputs = false;
  /// One for each carrier.
  SmallVector<Update> updates;
  SmallVector<Store, 1> stores;
  /// The cells that each common trip stores to. No other cell is written.
  SmallVector<Cell, 0> writtenCells;
  /// Whether `entry` keeps the stores apart from the streams.
  bool storesAreApart = false;

  /// If every trip that fails `test` does nothing but take one exit: that exit.
  std::optional<Trip::Exit> exit;
  /// Whether the trip after a run always leaves the loop.
  bool endsLoop = false;
  /// Whether that trip always does nothing but take `exit`, with no read.
  bool isWholeLoop = false;

  /// If set, a trip starts and ends at this op of the body, as `Trip` explains.
  Operation *cut = nullptr;
  Site site;
  /// As in `Trip`.
  uint64_t frozenCarriers = 0;

  /// The values of the first stream's byte that can pass `test`.
  ByteSet bytes;
  /// Those that fail it, and that the loop may still step over.
  ByteSet handled;
  /// The most values of a table's entry of which the same is true.
  unsigned handledEntries = 0;
};

/// One kind of run, or for a state machine one for each state.
using Runs = SmallVector<Run, 1>;
using FoundRuns = std::variant<Runs, Missing>;

/// The common trips of `loop`, or why it has none. Calls are followed into
/// functions inside `scope`.
FoundRuns findRuns(LoopOp loop, Terms &terms, Operation *scope);

/// Has a scan do each of the `runs` of `loop`. Erases the loop if that leaves
/// it nothing to do.
void formScans(LoopOp loop, ArrayRef<Run> runs, Terms &terms);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_RECOGNIZE_RUNS_H
