//===- Lowering.h - Lowering one nest of joinir ops to scf ------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_LOWERING_H
#define JOINIR_CONVERSION_JOINIRTOSCF_LOWERING_H

#include "Counting.h"
#include "Paths.h"

namespace mlir::joinir {

/// What the analysis found before the lowering began to change the IR.
struct LoopFacts {
  DenseMap<Operation *, CountedLoop> counted;
  /// The loops that may never end, and that may have no effect.
  DenseSet<Operation *> idle;
  /// The calls whose callees do not depend on which threads run them together.
  DenseSet<Operation *> sequentialCalls;
};

/// The operand of which the tensor `result` is most likely a new version.
Value findOldVersion(OpResult result);

struct LoweringCounts {
  unsigned forLoops = 0, whileLoops = 0, guards = 0;
};

/// Lowers the control flow in the regions of `op`.
void lowerRegions(Operation *op, const LoopFacts &facts,
                  LoweringCounts &counts);

/// Throughout, `end` is the op before which lowered code is put.
class Lowering {
public:
  Lowering(Constants &constants, const LoopFacts &facts, LoweringCounts &counts)
      : facts(facts), counts(counts), drafts(constants), paths(drafts) {}

  /// Replaces `op`, which is not inside any other that is being lowered.
  void run(Operation *op);

private:
  /// The destinations of one op.
  struct Scope {
    Destination done, next;
    /// How many slots of each type the two have.
    llvm::SmallDenseMap<Type, unsigned> numSlots;
  };

  // Lowering.cpp
  void lowerInPlace(Operation *op);
  void lowerInside(Operation *op);
  Scope &openScope(Operation *op, unsigned depth);
  Path *lowerOp(Operation *op, Scope &scope, Operation *end);
  Path *lowerBlock(Block &block, Scope &scope, Operation *end);
  Path *lowerArms(Operation *op, Operation *fork, Scope &scope);
  Path *lowerTerminator(Operation *op, Scope &scope);
  Path *createFork(Operation *op);
  Path *guard(Path *path, const Destination &destination, Operation *end);
  void arrive(Operation *op, Destination &done, Path *path);
  Slot createSlot(Scope &scope, const Destination &destination, Value value);
  unsigned getTensorName(Value tensor);
  void noteTensors(Operation *op);

  // Loops.cpp
  struct Body;
  Path *lowerLoop(LoopOp loop, Scope &scope, Operation *end);
  void assignCarrierSlots(LoopOp loop, Scope &scope);
  SmallVector<Value> getNextValues(Body &body, Path *path);
  bool mayMoveBelowLoop(Block &arm) const;
  Path *createFor(Body &body, const CountedLoop &counted,
                  const CounterInputs &inputs, Operation *end);
  Path *createWhile(Body &body, Operation *end);
  void inherit(LoopOp loop, Operation *lowered);

  const LoopFacts &facts;
  LoweringCounts &counts;
  Drafts drafts;
  Paths paths;
  std::deque<Scope> scopes;
  /// By the loop or join.
  DenseMap<Operation *, Scope *> labelled;
  DenseMap<std::pair<Type, unsigned>, unsigned> pooledNames;

  /// All versions of one tensor have one name, so that they travel in the same
  /// results and bufferize in place. A wrong guess costs only a copy.
  DenseMap<Value, unsigned> tensorNames;
  Tensors tensors;
  /// Counts those that are not a new version of a carrier.
  unsigned numTensorsCreated = 0;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOSCF_LOWERING_H
