//===- Inference.h - Infer kinds across a whole program ---------*- C++ -*-===//
// A function has a *version* for each pattern of arguments that it is called
// with. What crosses between functions (results, fields, the contents of all
// arrays and of all maps) lives in *cells*, which only grow. A version is
// analysed again whenever a cell that it read has grown, until none does.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_IMPORT_HAKO_INFERENCE_H
#define JOINIR_LIB_IMPORT_HAKO_INFERENCE_H

#include "Builtins.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <map>

namespace mlir::hako {

struct Version;

struct Cell {
  Kinds kinds;
  llvm::SmallSetVector<Version *, 2> readers;
};

struct Version {
  Version(const Function &function, ArrayRef<Kinds> parameters)
      : function(function), parameters(parameters) {}

  const Function &function;
  SmallVector<Kinds> parameters;
  Cell result;
  /// What each loop's back edges bring to the variables that it assigns.
  DenseMap<std::pair<const Node *, unsigned>, Kinds> backEdges;
  bool isQueued = false;
};

/// What a call or a field access does for receivers of one tag.
struct Target {
  Kinds receiver;
  /// For a field, what it may hold.
  Kinds result;
  const Builtin *builtin = nullptr;
  Version *callee = nullptr;
  unsigned field = 0;
};

/// All that emitting one version needs.
struct Facts {
  /// Each node that is reached.
  DenseMap<const Node *, Kinds> kinds;
  /// For calls, field accesses and constructors.
  DenseMap<const Node *, SmallVector<Target, 1>> targets;
  /// Bit `f` is set if the variable is ever read in form `f`.
  SmallVector<uint8_t> forms;
  llvm::SetVector<Version *> callees;
};

class Inference {
public:
  /// Unless `isPrecise`, any value is taken to be of any kind.
  Inference(const Program &program, bool isPrecise);

  /// Takes fields and collections to hold anything, and any box to exist.
  void openWorld();
  /// The version that runs for these arguments, once all is stable.
  Version &solve(const Function &function, ArrayRef<Kinds> arguments);
  Facts getFacts(Version &version);

  // For the analysis of one version.
  Version &getVersion(const Function &function, ArrayRef<Kinds> arguments);
  Kinds read(Cell &cell, Version &reader);
  void write(Cell &cell, Kinds kinds);
  Cell &getField(const Box &box, unsigned field) {
    return boxes[box.number].fields[field];
  }
  /// Holds the box's instances, once there can be any.
  Cell &getInstances(const Box &box) { return boxes[box.number].instances; }

  const Program &program;
  const bool isPrecise;
  Cell elements, mapValues;

private:
  struct BoxCells {
    Cell instances;
    std::vector<Cell> fields;
  };
  using Pattern = SmallVector<uint64_t>;

  void analyze(Version &version);
  void enqueue(Version &version);

  std::vector<BoxCells> boxes;
  std::deque<Version> versions;
  DenseMap<const Function *, std::map<Pattern, Version *>> byPattern;
  std::deque<Version *> queue;
  /// The heights of the trees that are being walked, added up.
  unsigned activeHeight = 0;
};

/// Walks the body of `version` once, and fills in `facts` if they are given.
void analyzeBody(Inference &inference, Version &version, Facts *facts);

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_INFERENCE_H
