//===- Trip.h - One trip of a loop, run symbolically ------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_SYMBOLIC_TRIP_H
#define JOINIR_ANALYSIS_SYMBOLIC_TRIP_H

#include "joinir/Analysis/Symbolic/Terms.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::joinir {

/// What one trip of a loop does, in terms of the carriers and the memory as it
/// starts. All paths are followed at once, and each ends in one of three ways:
/// it repeats, it takes an exit, or it meets an op that is opaque.
///
/// A read sees the trip's earlier stores to the same term for a place. The trip
/// takes for granted that places with different terms do not overlap, so
/// whoever acts on it must check that.
struct Trip {
  struct Exit {
    TermRef condition;
    ExitOpInterface op;
    SmallVector<TermRef> values;

    bool hasSameEffect(const Exit &other) const {
      return op->getName() == other.op->getName() &&
             op->getOperand(0) == other.op->getOperand(0) &&
             values == other.values;
    }
  };
  struct Access {
    TermRef condition;
    /// A `Read` of what is accessed.
    TermRef location;
    /// Null for a read.
    TermRef stored;
    /// The carrier that stands for the location, if it is a cell.
    TermRef cell;
    Operation *op;
  };
  /// A side effect, an inner loop or any other op that terms cannot express.
  struct Obstacle {
    TermRef condition;
    Operation *op;
  };

  /// One way to the end of `destination`, or to the next trip if that is the
  /// loop.
  struct Way {
    TermRef condition;
    Operation *destination;
  };

  /// Runs a trip of `loop`. Calls are followed into functions inside `scope`.
  /// Gives nothing if the loop has more than `Terms::maxCarriers` carriers.
  ///
  /// If `cut`, an op of the body, is given, the trip goes from there round to
  /// there, and its carriers are the values that are live at it.
  static std::optional<Trip> run(LoopOp loop, Terms &terms, Operation *scope,
                                 Operation *cut = nullptr);

  void print(raw_ostream &os) const;

  bool isCell(TermRef carrier) const {
    return carrier->number >= carriers.size() - cells.size();
  }
  /// The first access to the cell `carrier`.
  const Access &getAccess(TermRef carrier) const {
    return accesses[cells[carrier->number - (carriers.size() - cells.size())]];
  }

  /// Any op after this many is opaque.
  static constexpr unsigned maxOps = 4096;

  /// The loop's own, and then its *cells*: the locations whose address does not
  /// seem to move from trip to trip, such as the fields of a parser's state.
  SmallVector<TermRef> carriers;
  /// When the trip continues this loop, and with what carriers.
  TermRef repeats;
  SmallVector<TermRef> next;
  /// When it does so by continuing an inner loop that is its first step.
  TermRef repeatsInside;
  SmallVector<Exit> exits;
  /// When it meets any of the obstacles.
  TermRef opaque;
  SmallVector<Obstacle> obstacles;
  /// In the order in which any one path makes them.
  SmallVector<Access> accesses;
  /// For each cell, the index of its first access.
  SmallVector<unsigned> cells;
  /// By terminator, or by `if` for a missing arm. The ops of inner loops and
  /// callees, and those after a cut, are no destinations.
  llvm::MapVector<Operation *, Way> ways;
  Operation *cut = nullptr;
  /// The terms take these carriers for their own frozen values. That is right
  /// once they have been frozen before the first trip.
  uint64_t frozenCarriers = 0;
  /// For a test on the state, the results in the loop that are that test.
  DenseMap<TermRef, SmallVector<Value, 1>> testValues;
};

/// The values of a loop that its body uses from `cut` on, and defines before
/// it. Ops without operands, such as constants, do not count.
SmallVector<Value> getLiveValues(Operation *cut);

/// The ops of the body of `loop`, before any effect, that always do nothing but
/// give results; each with what these are, if it is reached.
SmallVector<std::pair<Operation *, SmallVector<TermRef>>, 0>
findPureStatements(LoopOp loop, Terms &terms, Operation *scope);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_TRIP_H
