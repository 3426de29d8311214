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
/// The first call with each text is thorough and is not timed, so a driver that
/// times a writer makes its tree then, and keeps it.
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

/// A cursor for libraries that take one short string at a time. It starts as
/// `{text, text + size}`.
typedef struct {
  const char *next, *end;
  /// The current line, without its line feed.
  const char *text;
  size_t size;
} Line;

static inline bool readLine(Line *line) {
  if (line->next >= line->end)
    return false;
  line->text = line->next;
  size_t left = line->end - line->text;
  const char *feed = (const char *)memchr(line->text, '\n', left);
  line->size = feed ? feed - line->text : left;
  line->next += line->size + 1;
  return true;
}

#endif // JOINIR_BENCHMARKS_DRIVER_H
