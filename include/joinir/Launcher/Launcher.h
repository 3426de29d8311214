//===- Launcher.h - What surrounds a running program ------------*- C++ -*-===//
// Input and results of programs, the same for the interpreter, the JIT and
// executables. It is linked into executables, so it uses nothing of LLVM.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LAUNCHER_LAUNCHER_H
#define JOINIR_LAUNCHER_LAUNCHER_H

#include <cstddef>
#include <cstdint>

namespace mlir::joinir {

/// Zeroed memory between two pages that cannot be read or written.
class GuardedBuffer {
public:
  /// The guard that the bytes touch. Unless their size is a whole number of
  /// pages, they can touch only one.
  enum class Flush : uint8_t { WithStart, WithEnd };

  /// `data()` is null if there is no room.
  explicit GuardedBuffer(size_t size, Flush flush = Flush::WithEnd);
  GuardedBuffer(const GuardedBuffer &) = delete;
  GuardedBuffer &operator=(const GuardedBuffer &) = delete;
  ~GuardedBuffer();

  uint8_t *data() const { return bytes; }
  size_t size() const { return byteCount; }

private:
  void *mapping = nullptr;
  size_t mappingSize = 0;
  uint8_t *bytes = nullptr;
  size_t byteCount = 0;
};

/// How compiled code sees a memref of rank 1.
struct MemRefDescriptor {
  uint8_t *allocated;
  uint8_t *aligned;
  int64_t offset;
  int64_t size;
  int64_t stride;
};

/// Reads `path` (`-` is standard input) as this process's input, which ends
/// against an unreadable page. Prints the error and returns false if it cannot.
bool loadInput(const char *path);

/// What `loadInput` read, or null.
const GuardedBuffer *getInput();

/// Returns `status`, or 1 after an error if standard output cannot be flushed.
int finishOutput(int status);

} // namespace mlir::joinir

// What the code around an .mlir program's entry calls.
extern "C" {

/// Gives the input, reading it first if need be from the file that the
/// arguments name. Exits with 1 if there is none or it is above `maxSize`.
// NOLINTNEXTLINE(readability-identifier-naming): MLIR fixes the prefix.
void _mlir_ciface_joinirOpenInput(mlir::joinir::MemRefDescriptor *input,
                                  int32_t argc, char **argv, int64_t maxSize);

/// Prints a line with a signed integer of any width. It comes in 64-bit words,
/// lowest first, each with the number of words that are still to come.
void joinirPrintResult(uint64_t word, int64_t wordsToCome);

/// Print a line with the shortest text that reads back as the same number.
void joinirPrintResultF32(float number);
void joinirPrintResultF64(double number);
}

#endif // JOINIR_LAUNCHER_LAUNCHER_H
