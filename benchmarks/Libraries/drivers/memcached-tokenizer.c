// Splits each command of memcached's text protocol into its words.

#include "driver.h"
#include <assert.h>
#include <stdlib.h>
#include <tokenizer.c>

enum { MaxTokens = 24 };

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  // As in the server, a NUL replaces the end of each line.
  char *copy = memcpy(malloc(size + 1), text, size + 1);
  for (Line line = {copy, copy + size}; readLine(&line);) {
    char *command = (char *)line.text;
    command[line.size] = '\0';
    token_t tokens[MaxTokens];
    size_t count = tokenize_command(command, tokens, MaxTokens);
    for (size_t i = 0; i < count; ++i)
      addBytes(&sum, tokens[i].value, tokens[i].length);
  }
  free(copy);
  return sum.value;
}
