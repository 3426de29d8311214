// Escapes each line for JavaScript, for XML and for a URL.

#include "driver.h"
#include <houdini.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  gh_buf out = GH_BUF_INIT;
  for (Line line = {text, text + size}; readLine(&line);) {
    const uint8_t *bytes = (const uint8_t *)line.text;
    gh_buf_clear(&out);
    houdini_escape_js(&out, bytes, line.size);
    houdini_escape_xml(&out, bytes, line.size);
    houdini_escape_url(&out, bytes, line.size);
    addBytes(&sum, out.ptr, out.size);
  }
  gh_buf_free(&out);
  return sum.value;
}
