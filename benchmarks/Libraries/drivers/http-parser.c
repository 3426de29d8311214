// Reads a stream of requests, with callbacks for the URL and each header.

#include "driver.h"
#include <http_parser.h>

static int onText(http_parser *parser, const char *text, size_t size) {
  addBytes(parser->data, text, size);
  return 0;
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  static const http_parser_settings settings = {
      .on_url = onText, .on_header_field = onText, .on_header_value = onText};
  Checksum sum = {1, isThorough};
  http_parser parser;
  http_parser_init(&parser, HTTP_REQUEST);
  parser.data = &sum;
  size_t taken = http_parser_execute(&parser, &settings, text, size);
  return taken == size ? sum.value : 0;
}
