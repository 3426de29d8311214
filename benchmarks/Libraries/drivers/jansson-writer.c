// Writes an array of the text's lines as JSON.

#include "driver.h"
#include <jansson.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static json_t *lines;
  if (isThorough) {
    json_decref(lines);
    lines = json_array();
    for (Line line = {text, text + size}; readLine(&line);)
      json_array_append_new(lines, json_stringn(line.text, line.size));
  }
  Checksum sum = {1, isThorough};
  char *out = json_dumps(lines, JSON_COMPACT);
  if (!out)
    return 0;
  addString(&sum, out);
  free(out);
  return sum.value;
}
