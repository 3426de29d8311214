// Converts each line from UTF-8 to UTF-32 and back, as `fribidi` does before
// and after it reorders the line.

#include "driver.h"
#include <fribidi-char-sets-utf8.h>
#include <stdlib.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  FriBidiChar *wide = malloc(size * sizeof *wide);
  char *narrow = malloc(size + 1);
  for (Line line = {text, text + size}; readLine(&line);) {
    FriBidiStrIndex count = fribidi_utf8_to_unicode(line.text, line.size, wide);
    addBytes(&sum, wide, count * sizeof *wide);
    addBytes(&sum, narrow, fribidi_unicode_to_utf8(wide, count, narrow));
  }
  free(narrow);
  free(wide);
  return sum.value;
}
