// Writes the text's lines as a Tcl list, which quotes each as it needs.

#include "driver.h"
#include <limits.h>
#include <stdlib.h>

// What the writer needs from the rest of the interpreter.
#define ckalloc malloc
#define ckfree free
#define Tcl_Panic(...) abort()
char *tclEmptyStringRep = "";

#include <lists.c>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static char *copy;
  static const char **lines;
  static int count;
  if (isThorough) {
    copy = memcpy(realloc(copy, size + 1), text, size + 1);
    lines = realloc(lines, size * sizeof *lines);
    count = 0;
    for (Line line = {copy, copy + size}; readLine(&line);) {
      copy[line.text - copy + line.size] = '\0';
      lines[count++] = line.text;
    }
  }
  Checksum sum = {1, isThorough};
  char *list = Tcl_Merge(count, lines);
  addString(&sum, list);
  free(list);
  return sum.value;
}
