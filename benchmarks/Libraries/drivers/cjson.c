// Parses a document into a tree.

#include "driver.h"
#include <cJSON.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  cJSON *tree = cJSON_ParseWithLength(text, size);
  if (!tree)
    return 0;
  if (isThorough) {
    char *printed = cJSON_PrintUnformatted(tree);
    addString(&sum, printed);
    cJSON_free(printed);
  }
  cJSON_Delete(tree);
  return sum.value;
}
