// Puts a text in Unicode's composed normal form.

#include "driver.h"
#include <stdlib.h>
#include <utf8proc.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  uint8_t *out;
  utf8proc_ssize_t written = utf8proc_map((const uint8_t *)text, size, &out,
                                          UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  if (written < 0)
    return 0;
  addBytes(&sum, out, written);
  free(out);
  return sum.value;
}
