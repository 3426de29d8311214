//===- Interpreter.h - The reference semantics ------------------*- C++ -*-===//
// Runs IR one op at a time, and reports undefined behavior as a located error.
// It shares no code with the passes, which are tested against it.
//
// The meaning of each op is a handler in a `Semantics` table. A dialect adds
// its own through `SemanticsInterface`.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_INTERPRETER_INTERPRETER_H
#define JOINIR_INTERPRETER_INTERPRETER_H

#include "joinir/Interpreter/Memory.h"
#include "joinir/Interpreter/RuntimeValue.h"
#include "mlir/IR/DialectInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringMap.h"

#include <functional>
#include <limits>

namespace mlir::joinir {

class Interpreter;

/// Where control goes after an op has run.
class [[nodiscard]] Outcome {
public:
  /// On to the next op, or nowhere after an error that has been reported.
  Outcome(LogicalResult result) : error(failed(result)) {}
  Outcome(InFlightDiagnostic &&) : error(true) {}
  Outcome(InFlightDiagnostic &) : error(true) {}
  static Outcome next() { return success(); }

  /// Out of regions, until an op takes `terminator` as its own. The values
  /// that it passes are still in the frame.
  static Outcome leave(Operation *terminator) {
    Outcome outcome = next();
    outcome.terminator = terminator;
    return outcome;
  }

  /// To another block of this region, whose arguments have been set.
  static Outcome branch(Block *successor) {
    Outcome outcome = next();
    outcome.successor = successor;
    return outcome;
  }

  bool isError() const { return error; }
  Operation *getTerminator() const { return terminator; }
  Block *getSuccessor() const { return successor; }

private:
  bool error;
  Operation *terminator = nullptr;
  Block *successor = nullptr;
};

/// The values of one call of a function.
class Frame {
public:
  explicit Frame(Interpreter &interpreter) : interpreter(interpreter) {}
  Frame(const Frame &) = delete;
  Frame &operator=(const Frame &) = delete;
  ~Frame() { releaseStack(0); }

  Interpreter &getInterpreter() const { return interpreter; }

  /// The reference lasts until the next `set`.
  const RuntimeValue &get(Value value) const { return values.at(value); }
  RuntimeValues getAll(ValueRange range) const;
  /// Like `get`, but poison is an error: "`user` `action` poison".
  FailureOr<RuntimeValue> getDefined(Value value, Operation *user,
                                     StringRef action) const;

  void set(Value value, RuntimeValue content) {
    values[value] = std::move(content);
  }
  /// Ends a handler: `content` is the one result of `op`.
  Outcome give(Operation *op, RuntimeValue content) {
    set(op->getResult(0), std::move(content));
    return Outcome::next();
  }
  /// As `give`, unless computing `content` has reported an error.
  Outcome giveOrFail(Operation *op, FailureOr<RuntimeValue> content) {
    return succeeded(content) ? give(op, std::move(*content)) : failure();
  }
  void setAll(ValueRange range, ArrayRef<RuntimeValue> contents);
  /// Copies all at once, so the two ranges may overlap.
  void forward(ValueRange from, ValueRange to) { setAll(to, getAll(from)); }

  /// Runs `op`, whose operands have been set.
  Outcome run(Operation *op);
  /// Runs `region`, whose arguments have been set, until control leaves it.
  Outcome run(Region &region);
  /// Runs `region` once. If one of its own terminators of type `YieldOp` ends
  /// it, that op's operands become the results of the region's op.
  template <typename YieldOp>
  Outcome runForResults(Region &region) {
    Outcome outcome = run(region);
    auto yield = dyn_cast_if_present<YieldOp>(outcome.getTerminator());
    if (!yield || yield->getParentRegion() != &region)
      return outcome;
    forward(yield->getOperands(), region.getParentOp()->getResults());
    return Outcome::next();
  }

  /// Stack buffers live until the frame ends or is cut back to a smaller size.
  void addStackBuffer(std::shared_ptr<Buffer> buffer) {
    stack.push_back(std::move(buffer));
  }
  size_t getStackSize() const { return stack.size(); }
  void releaseStack(size_t newSize);

private:
  Interpreter &interpreter;
  DenseMap<Value, RuntimeValue> values;
  SmallVector<std::shared_ptr<Buffer>, 0> stack;
};

/// What each op means, and what each function without a body does.
class Semantics {
public:
  using Handler = std::function<Outcome(Operation *, Frame &)>;
  using Function = std::function<FailureOr<RuntimeValues>(
      Operation *call, ArrayRef<RuntimeValue> arguments)>;

  /// Adds a handler, such as `[](MyOp op, Frame &frame) -> Outcome {...}`. It
  /// never sees a poison operand: an op without effects then gives poison, and
  /// any other op is an error. A terminator that only hands its operands to an
  /// enclosing op needs no handler.
  template <typename Fn>
  void add(Fn handler) {
    addTyped(std::move(handler), /*seesPoison=*/false);
  }
  void add(StringRef opName, Handler handler) {
    rules[opName] = {std::move(handler), /*seesPoison=*/false};
  }
  /// Adds a handler that deals with poison operands itself.
  template <typename Fn>
  void addPoisonAware(Fn handler) {
    addTyped(std::move(handler), /*seesPoison=*/true);
  }

  /// Gives a meaning to the declaration of the function `name`.
  void addFunction(StringRef name, Function function) {
    functions[name] = std::move(function);
  }
  bool hasFunction(StringRef name) const { return functions.contains(name); }

private:
  friend class Interpreter;

  struct Rule {
    Handler handler;
    bool seesPoison = false;
  };

  template <typename Fn>
  void addTyped(Fn handler, bool seesPoison) {
    using OpType = typename llvm::function_traits<Fn>::template arg_t<0>;
    rules[OpType::getOperationName()] = {
        [handler](Operation *op, Frame &frame) -> Outcome {
          return handler(cast<OpType>(op), frame);
        },
        seesPoison};
  }

  llvm::StringMap<Rule> rules;
  llvm::StringMap<Function> functions;
};

/// Implemented by a dialect whose ops the interpreter should run.
class SemanticsInterface : public DialectInterface::Base<SemanticsInterface> {
public:
  SemanticsInterface(Dialect *dialect) : Base(dialect) {}
  virtual void populate(Semantics &semantics) const = 0;
};

/// Knows `joinir`, `func`, `cf`, `scf`, `ub`, `memref`, the scalar ops of
/// `arith` and `index`, the basic ops of `tensor`, `vector.print` of scalars,
/// and every loaded dialect that has a `SemanticsInterface`. Globals keep their
/// contents between calls.
class Interpreter {
public:
  /// `output` receives what the program prints.
  Interpreter(MLIRContext *context, raw_ostream &output);

  Semantics &getSemantics() { return semantics; }
  raw_ostream &getOutput() { return output; }
  SymbolTableCollection &getSymbolTables() { return symbolTables; }

  /// Makes it an error to run more than `steps` further ops.
  void setStepLimit(uint64_t steps) { stepsLeft = steps; }

  /// Calls `function`. An error is reported through the context's diagnostics.
  /// `site` is the calling op, if there is one.
  FailureOr<RuntimeValues> call(FunctionOpInterface function,
                                ArrayRef<RuntimeValue> arguments,
                                Operation *site = nullptr);

  /// The memory of a `memref.global`.
  FailureOr<MemRef> getGlobal(Operation *global);

  /// How many buffers `memref.alloc` has given that have not been freed.
  int64_t numHeapBuffers = 0;

private:
  friend class Frame;

  Outcome execute(Operation *op, Frame &frame);

  Semantics semantics;
  raw_ostream &output;
  SymbolTableCollection symbolTables;
  DenseMap<OperationName, const Semantics::Rule *> ruleCache;
  DenseMap<Operation *, MemRef> globals;
  uint64_t stepsLeft = std::numeric_limits<uint64_t>::max();
  /// The interpreter recurses as the program does, down to this address.
  uintptr_t stackFloor = 0;
};

} // namespace mlir::joinir

MLIR_DECLARE_EXPLICIT_TYPE_ID(mlir::joinir::SemanticsInterface)

#endif // JOINIR_INTERPRETER_INTERPRETER_H
