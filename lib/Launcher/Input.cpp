//===- Input.cpp - A program's input, between guard pages -----------------===//
#include "joinir/Launcher/Launcher.h"

#include <array>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

using namespace mlir::joinir;

GuardedBuffer::GuardedBuffer(size_t size, Flush flush) {
  size_t page = sysconf(_SC_PAGESIZE);
  size_t usable = (size + page - 1) / page * page;
  void *start = mmap(nullptr, usable + 2 * page, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED)
    return;
  mapping = start;
  mappingSize = usable + 2 * page;
  uint8_t *first = static_cast<uint8_t *>(start) + page;
  if (mprotect(first, usable, PROT_READ | PROT_WRITE) != 0)
    return;
  bytes = flush == Flush::WithStart ? first : first + usable - size;
  byteCount = size;
}

GuardedBuffer::~GuardedBuffer() {
  if (mapping)
    munmap(mapping, mappingSize);
}

static std::unique_ptr<GuardedBuffer> processInput;

const GuardedBuffer *mlir::joinir::getInput() { return processInput.get(); }

/// Reads a stream of unknown length. Returns null and sets `errno` on failure.
static std::unique_ptr<GuardedBuffer> readAll(std::FILE *file) {
  std::string contents;
  std::array<char, 1 << 16> block;
  while (size_t count = std::fread(block.data(), 1, block.size(), file))
    contents.append(block.data(), count);
  if (std::ferror(file))
    return nullptr;
  auto buffer = std::make_unique<GuardedBuffer>(contents.size());
  if (!buffer->data())
    return nullptr;
  std::memcpy(buffer->data(), contents.data(), contents.size());
  return buffer;
}

bool mlir::joinir::loadInput(const char *path) {
  std::FILE *file = std::strcmp(path, "-") ? std::fopen(path, "rb") : stdin;
  processInput = file ? readAll(file) : nullptr;
  if (!processInput)
    std::fprintf(stderr, "error: cannot read the input '%s': %s\n", path,
                 std::strerror(errno));
  if (file && file != stdin)
    std::fclose(file);
  return processInput != nullptr;
}

/// The file that was named with --input when the executable was made, if any.
extern "C" __attribute__((weak)) const char joinirDefaultInput[];

/// The file in `PROGRAM [[--input] FILE]`, or null.
static const char *findInputPath(int argc, char **argv) {
  int first = argc > 1 && std::strcmp(argv[1], "--input") == 0 ? 2 : 1;
  if (argc == first + 1)
    return argv[first];
  return argc == 1 ? joinirDefaultInput : nullptr;
}

void _mlir_ciface_joinirOpenInput(MemRefDescriptor *input, int32_t argc,
                                  char **argv, int64_t maxSize) {
  if (!processInput) {
    const char *path = findInputPath(argc, argv);
    if (!path)
      std::fprintf(stderr, "usage: %s INPUT_FILE\n", argv[0]);
    if (!path || !loadInput(path))
      std::exit(1);
  }
  auto size = static_cast<int64_t>(processInput->size());
  if (size > maxSize) {
    std::fprintf(stderr,
                 "error: the input has %" PRId64 " bytes, but the entry's size "
                 "argument holds at most %" PRId64 "\n",
                 size, maxSize);
    std::exit(1);
  }
  *input = {processInput->data(), processInput->data(), 0, size, 1};
}
