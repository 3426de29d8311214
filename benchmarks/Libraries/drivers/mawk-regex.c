// Finds the first match of a few regular expressions in each line.

#include "driver.h"
#include <regexp.h>
#include <stdlib.h>

void mawk_exit(int status) { abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  static char *const patterns[] = {"[0-9]+", "[A-Z][a-z]+ [A-Z][a-z]+",
                                   "\"[^\"]*\"", "[ \t]+$"};
  static void *machines[4];
  Checksum sum = {1, isThorough};
  for (int i = 0; i < 4; ++i) {
    if (!machines[i])
      machines[i] = REcompile(patterns[i], strlen(patterns[i]));
    for (Line line = {text, text + size}; readLine(&line);) {
      size_t length;
      char *match =
          REmatch((char *)line.text, line.size, machines[i], &length, false);
      if (match)
        addBytes(&sum, match, length);
    }
  }
  return sum.value;
}
