//===- FunctionEmitter.h - Emit one version of a function -------*- C++ -*-===//
// A source variable has one `joinir.var` for each form that it is read in, and
// an assignment sets all that could hold its value. So a read costs nothing
// whatever its kinds, paths join without conversions, and inferring carriers
// drops what is not live.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_IMPORT_HAKO_FUNCTIONEMITTER_H
#define JOINIR_LIB_IMPORT_HAKO_FUNCTIONEMITTER_H

#include "Plan.h"
#include "ValueBuilder.h"

namespace mlir::hako {

class FunctionEmitter {
public:
  FunctionEmitter(ValueBuilder &b, const Program &program, const Plan &plan,
                  const PlannedFunction &function)
      : b(b), program(program), plan(plan), function(function),
        facts(function.facts), source(function.version.function),
        slots(source.variables.size()) {}

  void emitFunction();
  /// Emits the program's entry as a C `main` called `name`.
  void emitEntry(StringRef name);

private:
  // EmitFlow.cpp.
  /// Gives a value of the node's inferred kinds, or ends the block.
  Typed emit(const Node &node);
  Typed emitReached(const Node &node, Kinds kinds);
  Typed emitStrict(const Node &node, ArrayRef<Typed> operands, Kinds kinds);
  Value emitCondition(const Node &node);
  Typed emitLogic(const Node &node);
  Typed emitChoice(const Node &node, Kinds kinds);
  Typed emitNestedArms(ArrayRef<Node *> parts, Kinds kinds);
  Typed emitFlatArms(ArrayRef<Node *> parts, Kinds kinds);
  void emitLoop(const Node &node);
  Typed emitCleanup(const Node &node, Kinds kinds);
  void declare(unsigned variable);
  void assign(unsigned variable, Typed value);

  // EmitFunctions.cpp.
  SmallVector<Type, 1> getResultTypes(const Version &version);
  void emitBody(ArrayRef<Typed> parameters);
  void emitReturn(Typed value);
  Typed emitCall(const Target &target, Typed receiver,
                 ArrayRef<Typed> arguments);

  // EmitMembers.cpp.
  Typed emitCollection(const Node &node, ArrayRef<Typed> parts);
  Typed emitBox(const Box &box);
  Typed emitInstance(const Node &node, ArrayRef<Typed> arguments);
  Typed emitMember(const Node &node, ArrayRef<Typed> operands, Kinds kinds);
  Typed emitTarget(const Node &node, const Target &target,
                   ArrayRef<Typed> operands);
  Typed readField(Value box, const Target &target, StringRef name);
  void writeField(Value box, const Target &target, Typed value);
  Typed emitNoTarget(const Node &node, Typed receiver);

  ValueBuilder &b;
  const Program &program;
  const Plan &plan;
  const PlannedFunction &function;
  const Facts &facts;
  const Function &source;
  std::vector<std::array<Value, numForms>> slots;
  /// How many recursive calls are active, if the function takes that.
  Value depth;
  bool isEntry = false;
  /// The regions that are open only because they follow an `else`.
  unsigned elseDepth = 0;
};

/// Whether values of `kinds` say anything that the kinds do not.
inline bool needsValue(Kinds kinds) { return kinds.mayBe(~Kinds::Null); }

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_FUNCTIONEMITTER_H
