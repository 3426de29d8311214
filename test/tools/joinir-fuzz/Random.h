//===- Random.h - Seeded choices --------------------------------*- C++ -*-===//
#ifndef JOINIR_FUZZ_RANDOM_H
#define JOINIR_FUZZ_RANDOM_H

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <random>

namespace mlir::joinir::fuzz {

/// The standard fixes the engine's numbers but not its distributions', so these
/// are our own: a seed means the same with every library.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t bits() { return engine(); }
  /// From `low` to `high`, both included.
  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(bits() % (high - low + 1));
  }
  bool percent(int chance) { return between(0, 99) < chance; }

  template <typename Range>
  auto &pick(Range &range) {
    return *std::next(std::begin(range), bits() % std::size(range));
  }
  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return pick(choices);
  }

private:
  std::mt19937_64 engine;
};

} // namespace mlir::joinir::fuzz

#endif // JOINIR_FUZZ_RANDOM_H
