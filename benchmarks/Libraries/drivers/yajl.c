// Reads a document, with callbacks for keys, strings and numbers.

#include "driver.h"
#include <yajl/yajl_parse.h>

static int onString(void *sum, const unsigned char *string, size_t size) {
  addBytes(sum, string, size);
  return 1;
}

static int onNumber(void *sum, const char *digits, size_t size) {
  addBytes(sum, digits, size);
  return 1;
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  static const yajl_callbacks callbacks = {.yajl_number = onNumber,
                                           .yajl_string = onString,
                                           .yajl_map_key = onString};
  Checksum sum = {1, isThorough};
  yajl_handle parser = yajl_alloc(&callbacks, NULL, &sum);
  bool isValid =
      yajl_parse(parser, (const unsigned char *)text, size) == yajl_status_ok &&
      yajl_complete_parse(parser) == yajl_status_ok;
  yajl_free(parser);
  return isValid ? sum.value : 0;
}
