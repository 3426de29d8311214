//===- joinir-random-graphs.cpp - Print functions made of random gotos ----===//
// The graphs are of any shape, irreducible ones included. State is kept in
// allocas, so that upstream's mem2reg can make SSA form without our help. Each
// backward edge needs fuel, so every function ends. `main` prints the results.
//===----------------------------------------------------------------------===//

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

#include <random>

using namespace llvm;

static cl::opt<unsigned>
    firstSeed("seed", cl::desc("The first function's seed"), cl::init(0));
static cl::opt<unsigned> functionCount("count", cl::desc("How many functions"),
                                       cl::init(100));

namespace {
class GraphPrinter {
public:
  explicit GraphPrinter(unsigned seed)
      : random(seed), blockCount(2 + pick(24)), backwardOdds(pick(5)) {
    outs() << formatv("func.func private @seed{0}(%x: i32) -> i32 {{\n", seed);
    for (StringRef name : {"n0", "n1", "n2", "fuel"})
      line("%{0} = memref.alloca() : memref<i32>", name);
    for (StringRef name : {"n0", "n1", "n2"})
      store(name, value("arith.addi %x, {0} : i32", constant(pick(9))), "i32");
    store("fuel", constant(24), "i32");
    for (StringRef name : {"f0", "f1"}) {
      line("%{0} = memref.alloca() : memref<i1>", name);
      store(name, randomBoolean(), "i1");
    }
    line("cf.br ^b0");
    for (block = 0; block != blockCount; ++block) {
      outs() << "^b" << block << ":\n";
      for (unsigned count = pick(4); count != 0; --count)
        printStatement();
      printTerminator();
    }
    outs() << "}\n";
  }

private:
  unsigned pick(unsigned bound) { return random() % bound; }

  template <typename... Ts>
  void line(const char *format, Ts... parts) {
    outs() << "  " << formatv(format, parts...) << '\n';
  }
  template <typename... Ts>
  std::string value(const char *format, Ts... parts) {
    std::string name = "%" + std::to_string(valueCount++);
    outs() << "  " << name << " = " << formatv(format, parts...) << '\n';
    return name;
  }
  std::string constant(unsigned number) {
    return value("arith.constant {0} : i32", number);
  }
  std::string load(StringRef name, StringRef type) {
    return value("memref.load %{0}[] : memref<{1}>", name, type);
  }
  void store(StringRef name, StringRef stored, StringRef type) {
    line("memref.store {0}, %{1}[] : memref<{2}>", stored, name, type);
  }
  std::string numberName() { return "n" + std::to_string(pick(3)); }
  std::string flagName() { return "f" + std::to_string(pick(2)); }
  std::string randomBoolean() {
    return value("arith.constant {0}", pick(2) ? "true" : "false");
  }

  std::string remainder(unsigned divisor) {
    std::string number = load(numberName(), "i32");
    return value("arith.remui {0}, {1} : i32", number, constant(divisor));
  }

  std::string condition() {
    unsigned kind = pick(6);
    if (kind < 2)
      return load(flagName(), "i1");
    if (kind == 2) {
      std::string flag = load(flagName(), "i1"), other = condition();
      const char *ops[] = {"andi", "ori", "xori"};
      return value("arith.{0} {1}, {2} : i1", ops[pick(3)], flag, other);
    }
    std::string number = remainder(5);
    return value("arith.cmpi ult, {0}, {1} : i32", number,
                 constant(1 + pick(4)));
  }

  void printStatement() {
    unsigned kind = pick(8);
    if (kind < 3) {
      std::string flag = kind == 0 ? condition() : randomBoolean();
      return store(flagName(), flag, "i1");
    }
    std::string a = load(numberName(), "i32"), b = load(numberName(), "i32");
    if (kind == 3)
      return line("func.call @record({0}) : (i32) -> ()", a);
    std::string next =
        value("arith.muli {0}, {1} : i32", a, constant(3 + 2 * pick(9)));
    next = kind == 4
               ? value("arith.select {0}, {1}, {2} : i32", condition(), next, b)
               : value("arith.addi {0}, {1} : i32", next, b);
    store(numberName(), next, "i32");
  }

  unsigned forwardTarget() {
    unsigned left = blockCount - block - 1;
    return block + 1 + pick(pick(4) ? std::min(left, 3U) : left);
  }
  unsigned anyTarget() {
    return pick(8) < backwardOdds ? block - pick(std::min(block + 1, 6U))
                                  : forwardTarget();
  }

  std::string burnFuel() {
    std::string fuel = load("fuel", "i32"), one = constant(1);
    store("fuel", value("arith.subi {0}, {1} : i32", fuel, one), "i32");
    return value("arith.cmpi sgt, {0}, {1} : i32", fuel, one);
  }

  void printTerminator() {
    unsigned kind = pick(16);
    if (block + 1 == blockCount || kind == 0)
      return line("return {0} : i32", load(numberName(), "i32"));
    unsigned otherwise = forwardTarget();
    if (kind < 4)
      return line("cf.br ^b{0}", otherwise);
    if (kind < 6) {
      std::string number = remainder(6), hasFuel = burnFuel();
      number = value("arith.select {0}, {1}, {2} : i32", hasFuel, number,
                     constant(6));
      outs() << formatv("  cf.switch {0} : i32, [default: ^b{1}", number,
                        otherwise);
      for (unsigned index = 0, count = 1 + pick(5); index != count; ++index)
        outs() << formatv(", {0}: ^b{1}", index, anyTarget());
      outs() << "]\n";
      return;
    }
    unsigned target = anyTarget();
    std::string test = condition();
    if (target <= block)
      test = value("arith.andi {0}, {1} : i1", test, burnFuel());
    line("cf.cond_br {0}, ^b{1}, ^b{2}", test, target, otherwise);
  }

  std::mt19937 random;
  unsigned blockCount, backwardOdds, block = 0, valueCount = 0;
};
} // namespace

int main(int argc, char **argv) {
  cl::ParseCommandLineOptions(argc, argv,
                              "Prints random control-flow graphs\n");
  outs() << R"(memref.global "private" @trace : memref<i32> = dense<0>
func.func private @record(%x: i32) {
  %trace = memref.get_global @trace : memref<i32>
  %old = memref.load %trace[] : memref<i32>
  %factor = arith.constant 31 : i32
  %shifted = arith.muli %old, %factor : i32
  %new = arith.addi %shifted, %x : i32
  memref.store %new, %trace[] : memref<i32>
  return
}
)";
  unsigned endSeed = firstSeed + functionCount;
  for (unsigned seed = firstSeed; seed != endSeed; ++seed)
    GraphPrinter{seed};

  outs() << R"(func.func @main() {
  %trace = memref.get_global @trace : memref<i32>
  %first = arith.constant 0 : i32
  %end = arith.constant 12 : i32
  %step = arith.constant 1 : i32
)";
  for (unsigned seed = firstSeed; seed != endSeed; ++seed)
    outs() << formatv(R"(  memref.store %first, %trace[] : memref<i32>
  scf.for %x = %first to %end step %step : i32 {{
    %result = func.call @seed{0}(%x) : (i32) -> i32
    func.call @record(%result) : (i32) -> ()
  }
  %trace{0} = memref.load %trace[] : memref<i32>
  vector.print %trace{0} : i32
)",
                      seed);
  outs() << "  return\n}\n";
}
