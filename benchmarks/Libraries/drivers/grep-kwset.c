// Finds the usual marks of unfinished work, as `grep -F` does.

#include "driver.h"
#include <kwset.h>
#include <stdlib.h>

// Only the search for a single word reaches this.
void *memchr2(const void *text, int first, int second, size_t size) { abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  static const char *const words[] = {"TODO", "FIXME", "XXX", "HACK"};
  Checksum sum = {1, isThorough};
  kwset_t set = kwsalloc(NULL);
  for (size_t i = 0; i < sizeof words / sizeof *words; ++i)
    kwsincr(set, words[i], strlen(words[i]));
  kwsprep(set);
  struct kwsmatch match;
  for (size_t start = 0;
       kwsexec(set, text + start, size - start, &match, false) >= 0;) {
    start += match.offset + match.size;
    addNumber(&sum, start);
    addNumber(&sum, match.index);
  }
  kwsfree(set);
  return sum.value;
}
