// Escapes each line for HTML, JSON and a URL, and undoes the last. As in nginx,
// a first pass counts the bytes that need an escape.

#include "driver.h"
#include <ngx_config.h>
#include <ngx_core.h>

// The escapers do not reach these.
volatile ngx_cycle_t *ngx_cycle;
void *ngx_alloc(size_t size, ngx_log_t *log) { abort(); }
void *ngx_pnalloc(ngx_pool_t *pool, size_t size) { abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  u_char *out = malloc(6 * size);
  for (Line line = {text, text + size}; readLine(&line);) {
    u_char *in = (u_char *)line.text, *end;
    if (ngx_escape_html(NULL, in, line.size)) {
      end = (u_char *)ngx_escape_html(out, in, line.size);
      addBytes(&sum, out, end - out);
    }
    if (ngx_escape_json(NULL, in, line.size)) {
      end = (u_char *)ngx_escape_json(out, in, line.size);
      addBytes(&sum, out, end - out);
    }
    if (ngx_escape_uri(NULL, in, line.size, NGX_ESCAPE_ARGS)) {
      end = (u_char *)ngx_escape_uri(out, in, line.size, NGX_ESCAPE_ARGS);
      addBytes(&sum, out, end - out);
      u_char *from = out, *to = out;
      ngx_unescape_uri(&to, &from, end - out, 0);
      addBytes(&sum, out, to - out);
    }
  }
  free(out);
  return sum.value;
}
