//===- BodyAnalysis.h - Follow kinds through one function -------*- C++ -*-===//
// Variables are followed along each path. A test, or an operation that would
// have failed on other kinds, narrows the variable that it was applied to.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_IMPORT_HAKO_BODYANALYSIS_H
#define JOINIR_LIB_IMPORT_HAKO_BODYANALYSIS_H

#include "Inference.h"
#include "State.h"

namespace mlir::hako {

class BodyAnalysis {
public:
  BodyAnalysis(Inference &inference, Version &version, Facts *facts)
      : inference(inference), version(version), facts(facts) {}

  void run();

private:
  struct Branches {
    State whenTrue, whenFalse;

    Kinds getOutcomes() const {
      return (whenTrue.isReachable() ? Kinds::True : 0) |
             (whenFalse.isReachable() ? Kinds::False : 0);
    }
  };
  struct LoopExits {
    State breaks, continues;
  };

  // Control flow and operators: AnalyzeFlow.cpp.
  /// Advances `state` past `node`.
  Known evaluate(const Node &node);
  Known evaluateReached(const Node &node);
  Known evaluateStrict(const Node &node, ArrayRef<Known> operands);
  Known evaluateOperator(const Node &node, ArrayRef<Known> operands);
  Known evaluateChoice(const Node &node);
  void evaluateLoop(const Node &loop);
  Known evaluateCleanup(const Node &node);
  /// The variables that `node` assigns and that exist in `before`.
  llvm::SmallSetVector<unsigned, 8> getAssigned(const Node &node,
                                                const State &before);
  /// Consumes `state`.
  Branches test(const Node &node);
  Branches testLogic(const Node &node);
  Branches testEquality(const Node &node);
  Branches testOrder(const Node &node);
  void record(const Node &node, Kinds kinds);
  void merge(State &into, const State &other) { into.merge(other, lastSymbol); }
  /// If `node` read a variable that still holds `value`, drops those families
  /// from it for which `isPossible` is false.
  static void narrow(State &state, const Node &node, Known value,
                     function_ref<bool(Kinds)> isPossible);

  Known fresh(Kinds kinds) { return {kinds, ++lastSymbol}; }
  /// The one symbol for what `operation` gives for `a` and `b`.
  uint32_t intern(StringRef operation, Known a, Known b);
  /// For what reads `owner`, until anything may have changed it.
  Known readFrom(Known owner, StringRef member, Kinds kinds) {
    return {kinds, intern(member, owner, {{}, heapSymbol})};
  }
  void clobberHeap() { heapSymbol = ++lastSymbol; }

  // Boxes and methods: AnalyzeMembers.cpp.
  Known evaluateNew(const Node &node, ArrayRef<Known> arguments);
  Known evaluateCall(const Node &node, ArrayRef<Known> operands);
  Known evaluateField(const Node &node, ArrayRef<Known> operands);
  Kinds callBuiltin(const Builtin &builtin, ArrayRef<Known> arguments);
  Version &call(const Function &function, Kinds receiver,
                ArrayRef<Known> arguments);
  /// The boxes that `receiver` may be an instance of, and that may have
  /// `member`.
  SmallVector<const Box *> getBoxes(Kinds receiver, StringRef member);
  /// Returns the target's result.
  Kinds addTarget(const Node &node, Target target);

  Inference &inference;
  Version &version;
  Facts *facts;
  State state;
  LoopExits *loopExits = nullptr;
  /// The paths that return, where a handler waits for them.
  State *returns = nullptr;
  uint32_t lastSymbol = 0, heapSymbol = 0;
  DenseMap<std::tuple<StringRef, uint32_t, int64_t, uint32_t, int64_t>,
           uint32_t>
      symbols;
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_BODYANALYSIS_H
