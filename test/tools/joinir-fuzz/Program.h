//===- Program.h - A random program and its inputs --------------*- C++ -*-===//
#ifndef JOINIR_FUZZ_PROGRAM_H
#define JOINIR_FUZZ_PROGRAM_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <string>
#include <vector>

namespace mlir::joinir::fuzz {

/// Buffers lie in arenas of this size, each between guard pages.
constexpr int64_t arenaSize = 8192;
constexpr size_t arenaCount = 3;

/// The bytes of `%s` are room for wide output, and then fields of 8 bytes.
constexpr int64_t wideOutputSize = 768;
constexpr int64_t fieldCount = 32;
constexpr int64_t stateSize = wideOutputSize + 8 * fieldCount;

/// Fields count from the end, which is the part that a buffer tends to overlap.
constexpr int64_t getFieldOffset(int64_t field) {
  return stateSize - 8 * (field + 1);
}

/// A memref of rank 1 in an arena.
struct View {
  unsigned arena;
  /// In bytes. The other three count elements.
  int64_t origin;
  int64_t offset, size, stride;
};

/// The arguments of one call.
struct Input {
  std::array<std::vector<uint8_t>, arenaCount> arenas;
  View a, b;
  /// The bytes of `%s`, and of `%t`, where bit N marks the members of class N.
  View state, table;
  /// Where to start, where to stop, and an element worth looking for.
  int64_t x, y, z;
};

/// What programs may call. `@trace` records a value and all of `%s`. Behind the
/// compiler's back, `@poke` overwrites the first byte of an element of `%a`,
/// and `@bump` adds one to the first byte of a field.
constexpr llvm::StringLiteral declarations =
    "func.func private @trace(i64)\n"
    "func.func private @bump(i64)\n"
    "func.func private @poke(i64, i64)\n";

struct RandomProgram {
  uint64_t seed;
  /// Defines `@p<seed>(%a: memref, %b: memref, %x, %y, %z: i64, %s, %t:
  /// memref<?xi8>) -> i64`. Its other symbols begin alike, so that programs can
  /// share a module.
  std::string text;
  int64_t elementSize;
  std::vector<Input> inputs;

  std::string getName() const { return "p" + std::to_string(seed); }
};

enum class ProgramKind : uint8_t { Any, Control, Scanner };

/// The program of `seed`. It may be undefined, or never end, on some inputs.
RandomProgram generateProgram(uint64_t seed, ProgramKind kind);

} // namespace mlir::joinir::fuzz

#endif // JOINIR_FUZZ_PROGRAM_H
