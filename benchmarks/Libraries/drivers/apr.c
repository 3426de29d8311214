// Escapes each line for XML, for a URL's query and for a shell.

#include "driver.h"
#include <apr_escape.h>
#include <stdlib.h>

// The escapers reach these only when given a pool, or told to write ASCII.
void *apr_palloc(apr_pool_t *pool, apr_size_t size) { abort(); }
int apr_snprintf(char *out, apr_size_t size, const char *format, ...) {
  abort();
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  char *out = malloc(6 * size + 1);
  for (Line line = {text, text + size}; readLine(&line);) {
    apr_size_t written;
    apr_escape_entity(out, line.text, line.size, false, &written);
    addBytes(&sum, out, written);
    apr_escape_urlencoded(out, line.text, line.size, &written);
    addBytes(&sum, out, written);
    apr_escape_shell(out, line.text, line.size, &written);
    addBytes(&sum, out, written);
  }
  free(out);
  return sum.value;
}
