// Checks each line's UTF-8, escapes it for HTML, and undoes that.

#include "driver.h"
#include <houdini.h>
#include <stdlib.h>
#include <utf8.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static cmark_mem memory = {calloc, realloc, free};
  Checksum sum = {1, isThorough};
  cmark_strbuf valid = CMARK_BUF_INIT(&memory), html = valid, plain = valid;
  for (Line line = {text, text + size}; readLine(&line);) {
    cmark_strbuf_clear(&valid);
    cmark_strbuf_clear(&html);
    cmark_utf8proc_check(&valid, (const uint8_t *)line.text, line.size);
    houdini_escape_html0(&html, valid.ptr, valid.size, false);
    houdini_unescape_html_f(&plain, html.ptr, html.size);
    addBytes(&sum, html.ptr, html.size);
  }
  addBytes(&sum, plain.ptr, plain.size);
  cmark_strbuf_free(&valid);
  cmark_strbuf_free(&html);
  cmark_strbuf_free(&plain);
  return sum.value;
}
