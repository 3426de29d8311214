// Reads a stream of requests with the state machine that Ragel made for Puma.

#include "driver.h"
#include <http11_parser.h>
#include <stdlib.h>

static void onElement(puma_parser *parser, const char *text, size_t size) {
  addBytes(parser->request, text, size);
}

static void onField(puma_parser *parser, const char *name, size_t nameSize,
                    const char *value, size_t valueSize) {
  onElement(parser, name, nameSize);
  onElement(parser, value, valueSize);
}

static void onEnd(puma_parser *parser, const char *rest, size_t size) {}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  puma_parser parser = {.http_field = onField,
                        .request_method = onElement,
                        .request_uri = onElement,
                        .fragment = onElement,
                        .request_path = onElement,
                        .query_string = onElement,
                        .http_version = onElement,
                        .header_done = onEnd};
  // The parser puts the names of headers in capitals, in place.
  char *copy = memcpy(malloc(size), text, size);
  bool isValid = true;
  for (size_t taken = 0; isValid && taken < size;) {
    puma_parser_init(&parser);
    parser.request = &sum;
    taken += puma_parser_execute(&parser, copy + taken, size - taken, 0);
    isValid = puma_parser_is_finished(&parser);
  }
  free(copy);
  return isValid ? sum.value : 0;
}
