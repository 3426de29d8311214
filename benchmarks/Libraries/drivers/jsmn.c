// Splits a document into an array of tokens.

#include "driver.h"
#include <jsmn.h>
#include <stdlib.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  size_t capacity = size / 4;
  jsmntok_t *tokens = malloc(capacity * sizeof *tokens);
  jsmn_parser parser;
  jsmn_init(&parser);
  int count = jsmn_parse(&parser, text, size, tokens, capacity);
  if (count > 0)
    addBytes(&sum, tokens, count * sizeof *tokens);
  free(tokens);
  return count > 0 ? sum.value : 0;
}
