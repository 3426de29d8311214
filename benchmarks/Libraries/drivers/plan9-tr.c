// Runs `tr a-z A-Z`, with its input and output in memory.

#include "driver.h"
#include <tr/tr.c>

static Checksum sum;
static const char *next, *end;

long p9write(int file, void *block, long size) {
  addBytes(&sum, block, size);
  return size;
}
ssize_t read(int file, void *block, size_t size) {
  if (size > end - next)
    size = end - next;
  memcpy(block, next, size);
  next += size;
  return size;
}

// The rest of what it needs from Plan 9's C library. It never frees its table.
char *argv0;
void __fixargv0(void) {}
void *p9malloc(ulong size) {
  static Rune table[128];
  return size <= sizeof table ? table : NULL;
}
void exits(char *message) {}
int fprint(int file, char *format, ...) { abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  sum = (Checksum){1, isThorough};
  next = text;
  end = text + size;
  // The set of characters that the last run translated.
  memset(f, 0, sizeof f);
  main(3, (char *[]){"tr", "a-z", "A-Z", NULL});
  return sum.value;
}
