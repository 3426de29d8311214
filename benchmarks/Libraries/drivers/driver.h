// What each driver defines, and the checksum that they share.

#ifndef JOINIR_BENCHMARKS_DRIVER_H
#define JOINIR_BENCHMARKS_DRIVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/// Reads `text`, which has a NUL after it. Returns a checksum of all that the
/// library found, or 0 if it refused the text. Unless `isThorough`, the
/// checksum leaves out what would take long beside the library's own work.
#ifdef __cplusplus
extern "C"
#endif
    uint64_t run(const char *text, size_t size, bool isThorough);

typedef struct {
  uint64_t value;
  bool isThorough;
} Checksum;

static inline void addNumber(Checksum *sum, uint64_t number) {
  sum->value = (sum->value ^ number) * 0x100000001b3 + 1;
}

static inline void addBytes(Checksum *sum, const void *bytes, size_t size) {
  addNumber(sum, size);
  for (size_t i = 0; sum->isThorough && i < size; ++i)
    addNumber(sum, ((const unsigned char *)bytes)[i]);
}

static inline void addString(Checksum *sum, const char *string) {
  if (sum->isThorough)
    addBytes(sum, string, strlen(string));
}

#endif // JOINIR_BENCHMARKS_DRIVER_H
