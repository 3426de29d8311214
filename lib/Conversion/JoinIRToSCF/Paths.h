//===- Paths.h - Where control goes, and with which values ------*- C++ -*-===//
// Lowered code always runs to its end. A tree of paths records where its source
// would have gone instead. Nothing is yielded for that until someone asks the
// tree a question, and then only by the ops whose arms disagree on the answer.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOSCF_PATHS_H
#define JOINIR_CONVERSION_JOINIRTOSCF_PATHS_H

#include "Drafts.h"
#include "joinir/Analysis/LoopAnalysis.h"
#include "llvm/ADT/SmallBitVector.h"

namespace mlir::joinir {

/// A name under which paths carry a value. Zero names nothing.
struct Slot {
  unsigned own = 0;
  /// Shared with the slots of other ops, where too many destinations are open
  /// for each to have its own. A tensor's two names are the same.
  unsigned pooled = 0;
};

/// The end of an op, or the start of a loop's next trip.
struct Destination {
  /// Twice the op's depth, plus one for a next trip. The open destinations of
  /// any one path thus have different numbers.
  unsigned number;
  SmallVector<Slot, 2> slots;
  /// The position in `slots` of each name.
  llvm::SmallDenseMap<unsigned, unsigned> positions;
  /// Whether control has got there, so that no one will ask for it again.
  bool isReached = false;

  void assign(unsigned position, Slot slot);
};

/// The newest version of each tensor that an enclosing loop carries.
using Tensors = SmallVector<std::pair<unsigned, Value>, 0>;

/// A null path is one that never ends.
struct Path {
  enum class Kind : uint8_t {
    /// Goes to `destination` with `values`.
    Exit,
    /// Has a child for each arm of `draft`.
    Fork,
    /// Has one child, which ran earlier, so no code can be added to it. If
    /// there is a `draft`, it is the loop that the child's values must leave.
    Past,
  };

  Kind kind;
  /// The numbers of the open destinations.
  llvm::SmallBitVector open;
  Destination *destination = nullptr;
  SmallVector<Value, 2> values;
  Draft *draft = nullptr;
  SmallVector<Path *, 2> children;
  /// At an exit, or at the start of a fork.
  Tensors tensors;
  /// For a fork: how many tensors had been created before it.
  unsigned numTensorsCreated = 0;

  /// Recomputes `open` from the children.
  void refresh();
};

bool mayGoTo(const Path *path, const Destination &destination);
bool alwaysGoesTo(const Path *path, const Destination &destination);

/// The arm of `path` that alone may go to `destination`, if there is one.
std::optional<unsigned> findOnlyArm(const Path *path,
                                    const Destination &destination);

class Paths {
public:
  explicit Paths(Drafts &drafts) : drafts(drafts) {}

  Path *exit(Destination &destination, ValueRange values, Tensors tensors);
  Path *fork(Draft *draft);
  /// `path`, less its ways to `reached`.
  Path *past(Path *path, const Destination &reached, Draft *loop = nullptr);

  /// Whether `path` went to `destination`.
  Test getFlag(Path *path, const Destination &destination);

  /// The value that `path` takes to `destination`; null if it never does, or
  /// if any value will do.
  Value getValue(Path *path, const Destination &destination, unsigned position);

  /// The newest version of a tensor at the end of `path`.
  Value getTensor(Path *path, unsigned name);

  /// `test` as a value that is valid before `op`.
  Value materialize(Test test, Operation *op);

  /// A name that is not yet in use.
  unsigned createName() { return ++numNames; }

private:
  struct Question {
    enum class Kind : uint8_t { Flag, Code, Own, Pooled, Tensor };
    Kind kind;
    /// Under which the answers are remembered.
    unsigned name;
    const Destination *destination = nullptr;
    unsigned pooledName = 0;
  };

  Test ask(Path *root, Question question);
  std::optional<Test> answerAtOnce(Path *path, Question question, Path *root);
  Test answerExit(Path *path, Question question);
  Test answerFork(Path *path, Question question, ArrayRef<Test> arms);
  Test answerPast(Path *path, Question question, Test inner);
  Question forChildren(Path *path, Question question);

  static constexpr unsigned codeName = 1;

  Drafts &drafts;
  std::deque<Path> paths;
  DenseMap<std::pair<Path *, unsigned>, Test> answers;
  unsigned numNames = codeName;
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOSCF_PATHS_H
