// Checks that the text is valid UTF-8, as `isutf8` does with a mapped file.

#include "driver.h"
#include <is_utf8.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  char *message = NULL;
  int faultyBytes = 0;
  addNumber(&sum, is_utf8((unsigned char *)text, size, &message, &faultyBytes));
  return message ? 0 : sum.value;
}
