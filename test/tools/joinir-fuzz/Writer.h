//===- Writer.h - Write a function's body as text ---------------*- C++ -*-===//
// The generator thinks in mutable variables. The writer keeps each one in a
// `joinir.var`, in memory, or in SSA values that it threads through carriers
// and results, and picks among the spellings of a test. It uses nothing of
// JoinIR's, so that a fault there cannot shape the programs.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_FUZZ_WRITER_H
#define JOINIR_FUZZ_WRITER_H

#include "Random.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"

#include <string>
#include <vector>

namespace mlir::joinir::fuzz {

struct Scalar {
  enum Kind : uint8_t { Integer, Index, Float } kind;
  unsigned width;

  bool isFloat() const { return kind == Float; }
  bool operator==(Scalar other) const {
    return kind == other.kind && width == other.width;
  }
  std::string str() const;
};

constexpr Scalar i1{Scalar::Integer, 1}, i8{Scalar::Integer, 8},
    i16{Scalar::Integer, 16}, i32{Scalar::Integer, 32},
    i64{Scalar::Integer, 64}, indexType{Scalar::Index, 64},
    f32{Scalar::Float, 32}, f64{Scalar::Float, 64};

/// An SSA value.
struct Val {
  std::string name;
  Scalar type;
};

/// Braces evaluate the two in order, as a call's arguments would not.
struct Operands {
  Val lhs, rhs;
};

enum class Relation : uint8_t { Eq, Ne, Lt, Ge, Gt, Le };
enum class Exit : uint8_t { Break, Continue, Jump };

using Var = size_t;
using Label = size_t;

class Writer {
public:
  using Body = function_ref<void()>;

  explicit Writer(Random &random);

  std::string getText() const;
  /// Whether the block has had its exit. What is written then is dropped.
  bool hasEnded() const { return ended; }

  void line(const Twine &text);
  std::string makeName(StringRef prefix = "v");
  /// Writes `%name = text`.
  Val op(Scalar type, const Twine &text);

  Val constant(Scalar type, int64_t value);
  /// An op of `arith`, such as "addi".
  Val binary(StringRef name, const Operands &operands, StringRef flags = "");
  Val add(const Val &value, int64_t amount);
  Val compare(Relation relation, bool isSigned, const Operands &operands);
  Val negate(const Val &condition);
  Val select(const Val &condition, const Operands &choices);
  /// Between integers, or from an integer to a float.
  Val cast(const Val &value, Scalar type, bool isSigned);

  /// A variable that lasts to the end of the current block.
  Var declare(const Val &initial);
  Var declareUnset(Scalar type);
  /// One that is always a `joinir.var`.
  Var declareVariable(const Val &initial);
  /// A variable that is kept at `place`, such as `%m[%i] : memref<4xi32>`.
  Var declareAt(const Twine &place, const Val &initial);
  Scalar getType(Var var) const { return variables[var].current.type; }
  Val get(Var var);
  void set(Var var, const Val &value);
  /// Ends the variable that was declared last, and gives its value.
  Val takeLast();
  /// Gives a function that takes the SSA variables back to their values now.
  auto checkpoint() {
    return [this, saved = variables] { variables = saved; };
  }

  void ifElse(const Val &condition, Body then, Body otherwise = nullptr);
  /// `first && second()`, which runs `second` only if it matters.
  Val andThen(const Val &first, function_ref<Val()> second);
  Val orElse(const Val &first, function_ref<Val()> second);
  /// `arm` gets the index of each case in turn, then `cases.size()`.
  void switchOn(const Val &value, ArrayRef<std::vector<int64_t>> cases,
                function_ref<void(size_t)> arm);
  /// A body that reaches its end continues, or jumps.
  void loop(function_ref<void(Label)> body);
  void join(function_ref<void(Label)> body);
  /// The cleanup sees SSA variables as they were before the scope, and what it
  /// assigns to them is lost. No exit may leave it.
  void scope(Body body, Body cleanup);
  void exit(Exit kind, Label label);
  void exitIf(const Val &condition, Exit kind, Label label);
  void unreachable();

  /// No exit may leave these bodies, and `condition` assigns nothing.
  void scfIf(const Val &condition, Body then, Body otherwise);
  void scfFor(const Operands &bounds, function_ref<void(const Val &)> body);
  void scfWhile(function_ref<Val()> condition, Body body);

private:
  enum class Storage : uint8_t { SSA, Variable, Memory };
  struct Variable {
    Storage storage;
    /// In SSA, its value now; otherwise, where it is kept.
    Val current;
  };
  using State = std::vector<Variable>;
  /// A terminator, whose operands are filled in once all of its kind are known.
  struct Edge {
    size_t line;
    State state;
  };
  struct Target {
    std::string name;
    std::vector<Edge> repeats, leaves;
  };

  Var declareIn(Storage storage, Scalar type);
  size_t append(const Twine &text);
  std::string resolve(std::string name) const;
  void endBlock(const Twine &terminator, std::vector<Edge> &edges);
  void writeBlock(Body body);
  void writeArms(const Twine &header, ArrayRef<std::string> openers,
                 StringRef yield, function_ref<void(size_t)> arm);
  std::vector<Var> findChanged(ArrayRef<Edge> edges, const State &before);
  std::vector<Var> getSSAVariables() const;
  void rename(ArrayRef<Var> vars);
  std::string listValues(ArrayRef<Var> vars, const State &state) const;
  std::string listTypes(ArrayRef<Var> vars) const;
  std::string listInits(ArrayRef<Var> vars, const State &inits,
                        bool withTypes) const;
  void passValues(ArrayRef<Edge> edges, ArrayRef<Var> vars, bool isExit);
  void defineResults(size_t header, ArrayRef<Var> vars);
  void mergeAt(size_t header, ArrayRef<Edge> edges, bool isExit);

  Random &random;
  /// Where most variables of this function are kept.
  Storage usualStorage;
  std::vector<std::string> lines;
  State variables;
  std::vector<Target> targets;
  /// Carriers that turned out not to be needed, and what stands for them.
  llvm::StringMap<std::string> aliases;
  unsigned depth = 1;
  unsigned nextName = 0;
  bool ended = false;
};

} // namespace mlir::joinir::fuzz

#endif // JOINIR_FUZZ_WRITER_H
