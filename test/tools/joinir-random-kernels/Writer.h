//===- Writer.h - The parts of the generator --------------------*- C++ -*-===//
#ifndef JOINIR_RANDOM_KERNELS_WRITER_H
#define JOINIR_RANDOM_KERNELS_WRITER_H

#include "../joinir-fuzz/Random.h"
#include "Generator.h"
#include "mlir/Support/LLVM.h"
#include "llvm/Support/FormatVariadic.h"

#include <functional>
#include <vector>

namespace mlir::joinir::kernels {

/// The text of an SSA value, or of a `joinir.var`.
using Name = std::string;

enum class Sort : uint8_t { Number, Tensor, DynamicTensor, Buffer };

class Writer {
public:
  Writer(uint64_t seed, Kind kind) : random(seed), kind(kind), seed(seed) {}

  std::string writeModule();

private:
  struct Variable {
    Name name;
    Sort sort;
  };
  struct Target {
    Name label;
    std::vector<Sort> results;
    bool isLoop;
    /// What must precede a `continue`.
    std::function<void()> step = nullptr;
  };
  /// A buffer that its block frees, and how many targets are outside that.
  struct Temporary {
    Name buffer;
    size_t numTargets;
  };
  using Body = function_ref<void()>;

  template <typename... Args>
  void line(const char *format, const Args &...args) {
    text += llvm::formatv(format, args...).str() + "\n";
  }
  /// Writes an op with one result, and names that.
  template <typename... Args>
  Name op(const char *format, const Args &...args) {
    Name name = makeName();
    text += name + " = ";
    line(format, args...);
    return name;
  }
  Name makeName() { return "%v" + std::to_string(numNames++); }
  static const char *getType(Sort sort);

  // Values.cpp
  Sort chooseSort();
  Variable declare(Sort sort, const Name &value);
  Name get(const Variable &variable);
  void set(const Variable &variable, const Name &value);
  Variable pickVariable(Sort sort);
  Name constant(int64_t value);
  Name binary(const char *name, const Name &a, const Name &b);
  Name compare(const char *predicate, const Name &a, const Name &b);
  Name writeValue(Sort sort);
  Name writeNumber(int depth = 2);
  Name writeBelow(int64_t limit);
  Name writeCondition();
  Name writeIndex(Sort sort, const Name &whole);
  Name writeElement(Sort sort, const Name &whole, const Name &index);
  Name writeFresh(Sort sort);
  Name writeUpdated(Sort sort, const Name &old);
  Name writeSubgroupOp(const Name &operand);
  void mix(const Name &number);
  void mixAll(Sort sort, const Name &value);

  // Generator.cpp
  void writeBlock(Body body);
  void writeStatements(int64_t most);
  void writeStatement();
  void writeEffect();
  void writeArm();
  void writeIf(const Name &condition, Body body, Body otherwise = nullptr);
  void writeSwitch();
  void writeExit();
  void writeLeave(size_t target);
  void writeLabelled(bool isLoop, Body body);
  void writeCountedLoop();
  void writeFreeLoop();
  void writeTemporary();
  void writeBody(const std::vector<Sort> &results);

  fuzz::Random random;
  Kind kind;
  uint64_t seed;
  std::string text;
  unsigned numNames = 0;
  /// How many more statements the program may have.
  int64_t budget = 0;
  /// Whether the block being written has its terminator.
  bool hasEnded = false;
  Variable hash;
  std::vector<Variable> variables;
  /// Numbers that statements may read but not assign.
  std::vector<Name> readable;
  std::vector<Target> targets;
  std::vector<Temporary> temporaries;
};

} // namespace mlir::joinir::kernels

#endif // JOINIR_RANDOM_KERNELS_WRITER_H
