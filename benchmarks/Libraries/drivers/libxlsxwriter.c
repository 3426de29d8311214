// Escapes each line as the text of a cell: its control characters, if it has
// any, and then XML's special characters.

#include "driver.h"
#include <xlsxwriter/xmlwriter.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  char *copy = memcpy(malloc(size + 1), text, size + 1);
  for (Line line = {copy, copy + size}; readLine(&line);) {
    copy[line.text - copy + line.size] = '\0';
    char *printable = lxw_has_control_characters(line.text)
                          ? lxw_escape_control_characters(line.text)
                          : NULL;
    char *escaped = lxw_escape_data(printable ? printable : line.text);
    addString(&sum, escaped);
    free(escaped);
    free(printable);
  }
  free(copy);
  return sum.value;
}
