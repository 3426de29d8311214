// Writes each line as a field of COPY TO, in the text format and as CSV.

#include "driver.h"
#include <stdarg.h>
#include <stdlib.h>

// What the writers need from the rest of the server. The buffer has room for
// any row, and the client's encoding is the server's.
#define pg_attribute_printf(format, first)
#include <lib/stringinfo.h>

#define Assert(condition)
#define IS_HIGHBIT_SET(byte) ((unsigned char)(byte) & 0x80)

typedef struct {
  StringInfo fe_msgbuf;
  int file_encoding;
  bool need_transcoding, encoding_embeds_ascii;
  struct {
    const char *delim, *quote, *escape, *null_print;
  } opts;
} CopyToStateData, *CopyToState;

// Being weak, these stay calls that the compiler knows nothing about.
#define OPAQUE __attribute__((weak))
OPAQUE void enlargeStringInfo(StringInfo row, int needed) {
  if (needed >= row->maxlen - row->len)
    abort();
}
OPAQUE char *pg_server_to_any(const char *text, int size, int encoding) {
  abort();
}
OPAQUE int pg_encoding_mblen(int encoding, const char *text) { abort(); }

#include <writers.c>

CopyToStateData textFormat = {.opts = {"\t", NULL, NULL, "\\N"}};
CopyToStateData csvFormat = {.opts = {",", "\"", "\"", ""}};

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  StringInfoData row = {malloc(4 * size + 8), 0, 4 * size + 8};
  textFormat.fe_msgbuf = csvFormat.fe_msgbuf = &row;
  char *copy = memcpy(malloc(size + 1), text, size + 1);
  for (Line line = {copy, copy + size}; readLine(&line); row.len = 0) {
    copy[line.text - copy + line.size] = '\0';
    CopyAttributeOutText(&textFormat, line.text);
    CopyAttributeOutCSV(&csvFormat, line.text, false, false);
    addBytes(&sum, row.data, row.len);
  }
  free(copy);
  free(row.data);
  return sum.value;
}
