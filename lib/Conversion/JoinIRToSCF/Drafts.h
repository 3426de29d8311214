//===- Drafts.h - scf ops that can still gain results -----------*- C++ -*-===//
// An op's results are fixed when it is created, but the lowering learns only
// later which values must leave it. So it creates each op without results, lets
// a placeholder stand for each one, and builds the real op once, at the end.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_DRAFTS_H
#define JOINIR_CONVERSION_JOINIRTOSCF_DRAFTS_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

#include <deque>

namespace mlir::joinir {

/// Poison may be replaced with any value, so it marks one that nothing reads.
inline bool isPoison(Value value) {
  return value.getDefiningOp<ub::PoisonOp>() != nullptr;
}

/// The constants that the lowering adds, each once, at the start of a block.
class Constants {
public:
  explicit Constants(Block &block) : block(block) {}

  Value getBool(bool value);
  Value getCode(unsigned code);

  /// Poison, for a path on which nothing reads it. The pass replaces it last.
  Value getFiller(Type type);

  void eraseUnused();

private:
  Value get(Attribute attribute, Type type);

  Block &block;
  DenseMap<std::pair<Attribute, Type>, Value> values;
};

/// An `scf.if`, `scf.index_switch` or `scf.while` without its results, or an
/// `scf.for` whose body still uses the carriers of its source.
struct Draft {
  Operation *op;
  /// The terminators that give the results: one for each arm, or the
  /// `scf.condition`.
  SmallVector<Operation *, 2> ends;
  /// Placeholders. For an `scf.for`, the final value of each carrier.
  SmallVector<Value, 2> results;
  /// For an `scf.for`: the carriers, and what they are in its body.
  std::unique_ptr<Block> carriers;
  SmallVector<Value, 0> current;
};

class Drafts {
public:
  explicit Drafts(Constants &constants) : constants(constants) {}

  /// Takes an op with empty regions, and gives each a block that yields.
  Draft *addFork(Operation *op);
  Draft *addWhile(scf::WhileOp op);
  Draft *addFor(scf::ForOp op, std::unique_ptr<Block> carriers);

  /// A result of `draft` that is `values[i]` after arm `i`, or anything where
  /// that is null. Reuses a result if it can: beside being shorter, upstream
  /// miscompiles an `scf.condition` that passes one value twice.
  Value getResult(Draft &draft, ArrayRef<Value> values);

  /// What `value` is after `loop`, if the loop's test defines it.
  Value getFinalValue(Draft &loop, Value value);

  /// The negation of `condition`, valid before `op`.
  Value negate(Value condition, Operation *op);

  /// Has `loop` given an effect, if it turns out to have none and no use.
  void keepAlive(Operation *loop) { idleLoops.insert(loop); }

  /// Completes the ops between `begin` and `end`. A value that is used outside
  /// the region into which its definition has moved is passed out to its use.
  /// Whatever is left unused is erased.
  void finish(Operation *begin, Operation *end);

  Constants &constants;

private:
  /// A block whose values can be passed out.
  struct Arm {
    Draft *draft;
    unsigned index;
  };

  Draft *add(Operation *op);
  unsigned getResultIndex(Draft &draft, ArrayRef<Value> values);
  Value reach(Value value);
  void connect(Operation *op);
  void sweep(Operation *last, Operation *stop);
  void sweep(Region &region);
  void dropUnusedResults(Draft &draft);
  void passUsedValuesFirst(Draft &draft);
  bool simplifyIf(Draft &draft);
  Operation *build(Draft &draft);

  std::deque<Draft> drafts;
  DenseMap<Operation *, Draft *> draftOf;
  DenseMap<Block *, Arm> arms;
  SmallPtrSet<Operation *, 4> idleLoops;
  /// The positions at which a terminator passes a value.
  DenseMap<std::pair<Operation *, Value>, SmallVector<unsigned, 2>> positions;
  /// The blocks around the op that `connect` is at.
  SmallPtrSet<Block *, 16> open;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOSCF_DRAFTS_H
