//===- LoopShape.h - A loop as its author sees it ---------------*- C++ -*-===//

#ifndef JOINIR_ANALYSIS_LOOPSHAPE_H
#define JOINIR_ANALYSIS_LOOPSHAPE_H

#include "joinir/Analysis/LoopAnalysis.h"

namespace mlir::joinir {

struct CarrierShape {
  enum class Role : uint8_t {
    /// Steps by a constant, or steps and decides when the loop ends.
    Counter,
    /// Is updated from its own value in any other way.
    Accumulator,
    /// A flag that an exit tests.
    Condition,
    /// Gets a value that does not depend on its last.
    Derived,
  };
  enum class Update : uint8_t {
    /// Every trip adds `step`.
    Constant,
    /// Paths through a trip update it differently.
    Conditional,
    /// Where it changes, it becomes `v * base + digit`.
    Number,
    /// Where it changes, a piece is appended to it.
    Append,
    Arbitrary,
  };

  BlockArgument value;
  Role role;
  Update update;
  /// The step, in elements for a pointer, or the number's base.
  int64_t amount = 0;
  bool isLiveAfter = false;
};

/// One loop, as written. docs/LoopShapes.md defines the words.
struct LoopShape {
  enum class Route : uint8_t {
    EarlyReturn,
    Continue,
    Break,
    IfJoin,
    Simple,
    Unknown
  };

  struct Step {
    enum class Kind : uint8_t { Header, Body, Break, Continue, Return, Update };
    Kind kind;
    Operation *op;
    /// Whether it breaks or continues a loop around this one.
    bool isOuter = false;
  };

  /// A body local that an exit tests.
  struct TestedLocal {
    Value value;
    StringRef name;
    /// The locals that it is computed from, nearest first.
    SmallVector<Value> chain;
  };

  LoopOp loop;
  SmallVector<Step> skeleton;
  /// The header test and the closing `continue` do not count.
  bool breaks = false, continues = false, returns = false;
  Route route = Route::Unknown;
  SmallVector<CarrierShape, 2> carriers;
  /// Outer values that the loop uses, other than constants and labels.
  SmallVector<Value> captured;
  SmallVector<TestedLocal, 1> testedLocals;
  /// The flag and the values that promoting these tests would carry.
  SmallVector<std::string, 0> promotedNames;
};

/// Whether `exit` is a `return` to its author: a jump that is named so, or
/// whose label is, or after which the function only returns.
bool isReturn(ExitOpInterface exit);

/// Describes the loops of `analysis`, in its order.
std::vector<LoopShape> describeLoops(const LoopAnalysis &analysis);

StringRef stringify(CarrierShape::Role role);
StringRef stringify(CarrierShape::Update update);
StringRef stringify(LoopShape::Route route);
StringRef stringify(LoopShape::Step::Kind kind);

} // namespace mlir::joinir

#endif // JOINIR_ANALYSIS_LOOPSHAPE_H
