//===- Generator.h - The parts of the program generator ---------*- C++ -*-===//
#ifndef JOINIR_FUZZ_GENERATOR_H
#define JOINIR_FUZZ_GENERATOR_H

#include "Program.h"
#include "Writer.h"

#include <functional>

namespace mlir::joinir::fuzz {

/// Element values from 0 to 255 that a program tests for, and that its inputs
/// hold in runs.
struct ElementClass {
  struct Range {
    int64_t first, last;
  };
  /// Ascending and apart.
  std::vector<Range> ranges;

  static ElementClass choose(Random &random);
  bool contains(int64_t value) const;
  /// Mostly a member, or mostly not one, and often at the edge of a range.
  int64_t sample(Random &random, bool isMember) const;
};

/// What the functions of one program share.
struct ModuleGenerator {
  ModuleGenerator(uint64_t seed, Random &random);

  /// A fresh symbol, with its `@`.
  std::string makeSymbol();
  /// A global, and the text that gets it.
  std::string addTable(Scalar type, ArrayRef<int64_t> values,
                       bool isConstant = true);
  Input makeInput();

  Random &random;
  std::string prefix;
  std::string text;
  Scalar element;
  Scalar cursorType;
  bool isCursorSigned;
  bool isStrided;
  /// Whether cursors, bounds and counters tend to be fields or globals.
  bool hasStateInMemory;
  bool hasScopes;
  std::vector<ElementClass> classes;
  /// Constants that the program compares its buffer with.
  std::vector<std::vector<int64_t>> literals;
  /// Helpers that scan, which several places may call.
  std::vector<std::string> scanHelpers;
  /// How many more statements the program may have.
  int64_t budget = 0;
  unsigned symbolCount = 0;
  int64_t fieldsUsed = 0;
  bool usesTable = false;
};

/// Writes one function, `(%a, %b, %x, %y, %z, %s, %t)`, whose `%x` and `%y`
/// have the cursor's type if it is a helper. A helper returns its cursor and
/// its hash.
class FunctionGenerator {
public:
  FunctionGenerator(ModuleGenerator &module, bool isHelper);

  /// Adds the function to the module, with `body` inside a join to return by.
  /// A body of several blocks cannot have one.
  void write(StringRef symbol, function_ref<void()> body,
             bool hasBlocks = false);

  // Any control flow.
  void writeStatements(int64_t most);
  // Loops over the buffers.
  void writeScanner();

private:
  /// A label that an exit may name, and what must precede a `continue` to it.
  struct Enclosing {
    Label label;
    bool isLoop;
    std::function<void()> step;
  };
  struct ScanPlan;
  using ElementAction = std::function<void(const Val &element, const Val &at)>;

  // Generator.cpp
  std::string getBufferType() const;
  Val getSize(StringRef buffer);
  Val load(StringRef buffer, const Val &at);
  void store(StringRef buffer, const Val &at, const Val &value);
  Val isInside(StringRef buffer, const Val &at);
  void ifInside(StringRef buffer, const Val &at, Writer::Body body);
  Val toInteger(const Val &value, Scalar type);
  void mix(const Val &value);
  void trace(const Val &value);
  std::string writeHelper(function_ref<void(FunctionGenerator &)> body,
                          bool hasBlocks = false);
  void callHelper(StringRef symbol, const Val &bound);

  // Expressions.cpp
  Scalar chooseType();
  Val writeLeaf(Scalar type);
  Val writeExpression(Scalar type, int depth = 2);
  Val writeGuarded(Scalar type);
  Val writeSmall(Scalar type);
  Val writeCondition();

  // Statements.cpp
  void writeStatement();
  void writeEffect();
  void writeArm();
  void writeExit();
  void writeSwitch();
  void writeInside(Enclosing target, Writer::Body body);
  void writeFreeLoop();
  void writeCountedLoop();
  void writeForeignRegion();
  void writeLateVariable();

  // Scopes.cpp
  bool wantsScope(int percent);
  void writeScope(Writer::Body body);
  void writeScopeStatement();

  // ElementTests.cpp
  Val testClass(const ElementClass &members, const Val &element);
  Val testByTable(const ElementClass &members, const Val &element);
  Val testBySwitch(const ElementClass &members, const Val &element);
  Val testByHelper(const ElementClass &members, const Val &element);
  std::function<Val(const Val &, const Val &)> chooseTest(ScanPlan &plan);

  // Hazards.cpp
  Val divide(const Operands &operands);
  Val divideByElement(const Val &element, int64_t trapsAt);
  void writeScanUnderGuard(const Val &bound);
  Val hideInAssembly(const Val &value);
  void swapInAssembly(StringRef buffer, const Val &at, int64_t byte);

  // State.cpp
  Var declareState(const Val &initial);
  Val lookUp(const Val &element);
  Val testByRunTimeTable(const ElementClass &members, const Val &element);
  void disturbState();
  Val testOption();
  ElementAction chooseAppend(ScanPlan &plan);
  ElementAction chooseTextCount(ScanPlan &plan);

  // GotoMachines.cpp
  void writeGotoMachine();

  // ScanLoops.cpp
  Val getPosition(const ScanPlan &plan);
  void writeUnrolledShape(ScanPlan &plan);
  void writeScanLoop(const Val &bound, bool isBackward);
  void writeScanShape(ScanPlan &plan);
  Val testInRange(const ScanPlan &plan);
  ElementAction chooseAction(ScanPlan &plan);
  void writeRarePath(const ScanPlan &plan, const Val &element, Label loop);

  // Scanners.cpp
  void writeScanStep(const Val &bound, int depth);
  void writeScanOp(const Val &bound);
  void writeTokenLoop(const Val &bound, int depth);
  void writeLine(const Val &bound, int depth);
  void writeDisturbance();
  void moveCursor(int64_t amount);
  Val isBefore(const Operands &positions);

  ModuleGenerator &module;
  Random &random;
  Writer out;
  bool isHelper;
  Val x, y, z;
  Var cursor = 0;
  Var hash = 0;
  /// How many more times the cursor may move back.
  Var fuel = 0;
  /// Variables that statements may assign, and those that they may only read.
  std::vector<Var> assignable, readOnly;
  std::vector<Enclosing> enclosing;
};

/// One loop over a run of elements.
struct FunctionGenerator::ScanPlan {
  Val bound;
  bool isBackward;
  /// The variable that the loop steps, and the distance from it to the element.
  Var counter;
  std::optional<Val> base = std::nullopt;
  /// A further bound on the counter.
  std::optional<Val> limit = std::nullopt;
  /// Where each trip reads `bound` again.
  std::optional<Var> storedBound = std::nullopt;
  std::function<Val(const Val &element, const Val &at)> test = nullptr;
  std::vector<ElementAction> actions = {};
  std::vector<Var> results = {};
};

/// Compares with each range of `members`, in one of many spellings.
Val testByComparing(Writer &out, Random &random, const ElementClass &members,
                    Val element);

} // namespace mlir::joinir::fuzz

#endif // JOINIR_FUZZ_GENERATOR_H
