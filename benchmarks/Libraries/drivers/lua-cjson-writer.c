// Writes an array of the text's lines as JSON.

#include "driver.h"
#include <strbuf.h>

// In place of Lua's stack, which would hold the current line.
typedef Line lua_State;
static const char *lua_tolstring(lua_State *line, int index, size_t *size) {
  *size = line->size;
  return line->text;
}

#include <writer.c>

// As in the module, the buffer outlives the call.
strbuf_t out;

uint64_t run(const char *text, size_t size, bool isThorough) {
  if (!out.buf)
    strbuf_init(&out, 0);
  strbuf_reset(&out);
  for (Line line = {text, text + size}; readLine(&line);) {
    strbuf_append_char(&out, line.text == text ? '[' : ',');
    json_append_string(&line, &out, -1);
  }
  strbuf_append_char(&out, ']');
  Checksum sum = {1, isThorough};
  addBytes(&sum, out.buf, out.length);
  return sum.value;
}
