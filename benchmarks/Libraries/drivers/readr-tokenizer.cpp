// Splits CSV into fields, as R's `read_csv` does.

#include "driver.h"
#include <TokenizerDelim.h>
#include <cstdlib>

// What the tokenizer needs from R.
void cpp11::check_user_interrupt() {}
void cpp11::warning(const char *format, ...) {}
void cpp11::stop(const char *message) { abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  TokenizerDelim tokenizer;
  tokenizer.tokenize(text, text + size);
  for (Token token; (token = tokenizer.nextToken()).type() != TOKEN_EOF;) {
    addNumber(&sum, token.type() + token.col());
    if (token.type() != TOKEN_STRING)
      continue;
    std::string buffer;
    SourceIterators field = token.getString(&buffer);
    addBytes(&sum, field.first, field.second - field.first);
  }
  return sum.value;
}
