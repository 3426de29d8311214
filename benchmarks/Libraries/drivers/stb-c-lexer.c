// Splits C source into tokens.

#include "driver.h"
#define STB_C_LEXER_IMPLEMENTATION
#include <stb_c_lexer.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static char strings[1 << 16];
  Checksum sum = {1, isThorough};
  stb_lexer lexer;
  stb_c_lexer_init(&lexer, text, text + size, strings, sizeof strings);
  while (stb_c_lexer_get_token(&lexer)) {
    addNumber(&sum, lexer.token);
    if (lexer.token == CLEX_id || lexer.token == CLEX_dqstring)
      addString(&sum, lexer.string);
  }
  return sum.value;
}
