// Splits a page into tags, attributes and text with Perl's HTML::Parser.

#include "driver.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

// What the tokenizer needs from Perl. The object for handlers is the checksum.
typedef Checksum SV;
typedef void HV;
typedef uint32_t U32;
typedef size_t STRLEN;
#define pTHX_
#define aTHX_
#define dTHX
#define STMT_START do
#define STMT_END while (0)
#define New(id, pointer, count, type) (pointer = malloc((count) * sizeof(type)))
#define Renew(pointer, count, type)                                            \
  (pointer = realloc(pointer, (count) * sizeof(type)))
#define Safefree free
#define isALPHA(byte) ((unsigned char)(((byte) | 0x20) - 'a') < 26)
#define toLOWER(byte)                                                          \
  ((unsigned char)((byte) - 'A') < 26 ? (byte) + 0x20 : (byte))
#define strEQ(left, right) (strcmp(left, right) == 0)
#define strNE(left, right) (strcmp(left, right) != 0)

#include <hparser.h>

struct token_pos;
static void report_event(PSTATE *parser, event_id_t event, char *start,
                         char *end, U32 isUtf8, struct token_pos *tokens,
                         int count, SV *sum);

#include <tokenizer.c>

__attribute__((noinline)) static void
report_event(PSTATE *parser, event_id_t event, char *start, char *end,
             U32 isUtf8, token_pos_t *tokens, int count, SV *sum) {
  addNumber(sum, event + count);
  if (!sum->isThorough)
    return;
  addBytes(sum, start, end - start);
  for (int i = 0; i < count; ++i)
    addBytes(sum, tokens[i].beg, tokens[i].end - tokens[i].beg);
}

// Not local, so that the options stay unknown to the compiler.
PSTATE initialState;

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  PSTATE parser = initialState;
  char *start = (char *)text;
  addNumber(&sum, parse_buf(&parser, start, start + size, 0, &sum) - start);
  return sum.value;
}
