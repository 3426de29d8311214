// Decodes, checks and normalizes the path of each link, as Suricata does with
// that of a request.

#include "driver.h"
#include <htp_private.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  htp_cfg_t settings = {0};
  bstr *path = bstr_alloc(size);
  htp_tx_t request = {.cfg = &settings};
  for (Line line = {text, text + size}; readLine(&line);) {
    const char *end = line.text + line.size;
    const char *host = line.text + strlen("https://");
    const char *start = host < end ? memchr(host, '/', end - host) : NULL;
    if (!start)
      continue;
    bstr_adjust_len(path, 0);
    bstr_add_mem_noex(path, start, end - start);
    request.flags = 0;
    htp_decode_path_inplace(&request, path);
    htp_utf8_validate_path(&request, path);
    htp_normalize_uri_path_inplace(path);
    addNumber(&sum, request.flags);
    addBytes(&sum, bstr_ptr(path), bstr_len(path));
  }
  bstr_free(path);
  return sum.value;
}
