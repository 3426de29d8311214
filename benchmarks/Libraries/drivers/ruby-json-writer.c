// Writes an array of the text's lines as JSON.

#include "driver.h"
#include <stdlib.h>

// In place of Ruby's strings, which remember whether they are all ASCII.
typedef struct {
  const char *text;
  size_t size;
  bool isAscii;
} String;
typedef const String *VALUE;
#define RSTRING_PTR(string) (string)->text
#define RSTRING_LEN(string) (string)->size
#define rb_enc_str_asciionly_p(string) (string)->isAscii
#define rb_raise(...) abort()
#define ALLOC_N(type, count) malloc(sizeof(type) * (count))
#define REALLOC_N(pointer, type, count)                                        \
  (pointer = realloc(pointer, sizeof(type) * (count)))
#define MEMCPY(to, from, type, count) memcpy(to, from, sizeof(type) * (count))

#include <writer.c>

// Not local, so that the option stays unknown to the compiler.
char escapesSlash;

uint64_t run(const char *text, size_t size, bool isThorough) {
  static String *lines;
  static size_t count;
  if (isThorough) {
    lines = realloc(lines, size * sizeof *lines);
    count = 0;
    for (Line line = {text, text + size}; readLine(&line);) {
      bool isAscii = true;
      for (size_t i = 0; i < line.size; ++i)
        isAscii &= !(line.text[i] & 0x80);
      lines[count++] = (String){line.text, line.size, isAscii};
    }
  }
  FBuffer out = {.initial_length = 1024};
  for (size_t i = 0; i < count; ++i) {
    fbuffer_append_char(&out, i ? ',' : '[');
    fbuffer_append_char(&out, '"');
    convert_UTF8_to_JSON(&out, &lines[i], escapesSlash);
    fbuffer_append_char(&out, '"');
  }
  fbuffer_append_char(&out, ']');
  Checksum sum = {1, isThorough};
  addBytes(&sum, out.ptr, out.len);
  free(out.ptr);
  return sum.value;
}
