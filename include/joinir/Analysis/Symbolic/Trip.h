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
  struct Read {
    TermRef condition, element;
  };
  /// A trip may store one element, after all of its reads.
  struct Store {
    TermRef condition;
    /// As the operands of a `Read`.
    SmallVector<TermRef, 2> place = {};
    TermRef value = nullptr;

    bool operator==(const Store &other) const {
      return place == other.place && value == other.value;
    }
  };

  /// Runs a trip of `loop`. Calls are followed into functions inside `scope`.
  /// Gives nothing if the loop has more than `Terms::maxCarriers` carriers.
  /// A carrier in `given` is taken to start as the term that it maps to.
  static std::optional<Trip>
  run(LoopOp loop, Terms &terms, Operation *scope,
      const llvm::MapVector<TermRef, TermRef> &given = {});

  void print(raw_ostream &os) const;

  /// Any op after this many is opaque.
  static constexpr unsigned maxOps = 4096;

  SmallVector<TermRef> carriers;
  /// When the trip continues this loop, and with what carriers.
  TermRef repeats;
  SmallVector<TermRef> next;
  SmallVector<Exit> exits;
  /// When it meets a side effect, an inner loop or any other op that terms
  /// cannot express, and the first such op.
  TermRef opaque;
  Operation *firstOpaqueOp = nullptr;
  SmallVector<Read> reads;
  Store store;
};

/// The ops of the body of `loop`, before any effect, that always do nothing but
/// give results; each with what these are, if it is reached.
SmallVector<std::pair<Operation *, SmallVector<TermRef>>, 0>
findPureStatements(LoopOp loop, Terms &terms, Operation *scope);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_SYMBOLIC_TRIP_H
