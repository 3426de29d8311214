// Escapes each line for XML, a log and a URL, and undoes the last.

#include "driver.h"
#include <buffer.h>
#include <stdlib.h>

// What the buffers need from the rest of the server.
void *ck_calloc(size_t count, size_t size) { return calloc(count, size); }
void ck_assert_failed(const char *file, unsigned line, const char *message) {
  abort();
}

static void take(Checksum *sum, buffer *out) {
  addBytes(sum, out->ptr, buffer_clen(out));
  buffer_clear(out);
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  buffer *out = buffer_init();
  for (Line line = {text, text + size}; readLine(&line);) {
    if (!line.size)
      continue;
    buffer_append_string_encoded(out, line.text, line.size,
                                 ENCODING_MINIMAL_XML);
    take(&sum, out);
    buffer_append_string_c_escaped(out, line.text, line.size);
    take(&sum, out);
    buffer_append_string_encoded(out, line.text, line.size, ENCODING_REL_URI);
    addBytes(&sum, out->ptr, buffer_clen(out));
    buffer_urldecode_path(out);
    take(&sum, out);
  }
  buffer_free(out);
  return sum.value;
}
