// Turns Markdown into HTML.

#include "driver.h"
#include <mkdio.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  MMIOT *document = mkd_string(text, size, 0);
  if (!mkd_compile(document, MKD_FENCEDCODE))
    return 0;
  char *html;
  int htmlSize = mkd_document(document, &html);
  Checksum sum = {1, isThorough};
  addBytes(&sum, html, htmlSize);
  mkd_cleanup(document);
  return sum.value;
}
