// Checks UTF-8, and converts it to UTF-16 and back.

#include "driver.h"
#include <stdlib.h>
#include <unistr.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  const uint8_t *bytes = (const uint8_t *)text;
  if (u8_check(bytes, size))
    return 0;
  Checksum sum = {1, isThorough};
  size_t wideSize, narrowSize;
  uint16_t *wide = u8_to_u16(bytes, size, NULL, &wideSize);
  uint8_t *narrow = u16_to_u8(wide, wideSize, NULL, &narrowSize);
  addBytes(&sum, wide, wideSize * sizeof *wide);
  addBytes(&sum, narrow, narrowSize);
  free(wide);
  free(narrow);
  return sum.value;
}
