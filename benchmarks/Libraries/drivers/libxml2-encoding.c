// Converts UTF-8 to UTF-16 and back, with libxml2's built-in converters.

#include "driver.h"
#include <libxml/encoding.h>
#include <libxml/xmlmemory.h>
#include <stdlib.h>

xmlFreeFunc xmlFree = free;
xmlMallocFunc xmlMalloc = malloc;
xmlReallocFunc xmlRealloc = realloc;
xmlStrdupFunc xmlMemStrdup = strdup;

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  xmlCharEncodingHandler *utf16 =
      xmlGetCharEncodingHandler(XML_CHAR_ENCODING_UTF16LE);
  int taken = size, wideSize = 2 * size + 8, narrowSize = size + 8;
  unsigned char *wide = malloc(wideSize), *narrow = malloc(narrowSize);
  utf16->output(wide, &wideSize, (const unsigned char *)text, &taken);
  utf16->input(narrow, &narrowSize, wide, &wideSize);
  addBytes(&sum, wide, wideSize);
  addBytes(&sum, narrow, narrowSize);
  free(wide);
  free(narrow);
  return narrowSize == size ? sum.value : 0;
}
