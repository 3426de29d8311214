// Writes an array of the text's lines as JSON.

#include "driver.h"
#include <json_object.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static json_object *lines;
  if (isThorough) {
    json_object_put(lines);
    lines = json_object_new_array();
    for (Line line = {text, text + size}; readLine(&line);)
      json_object_array_add(lines,
                            json_object_new_string_len(line.text, line.size));
  }
  Checksum sum = {1, isThorough};
  addString(&sum, json_object_to_json_string(lines));
  return sum.value;
}
