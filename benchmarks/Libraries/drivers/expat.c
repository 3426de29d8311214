// Reads a document in pieces of 64 KiB, with handlers for tags and text.

#include "driver.h"
#include <expat.h>

static void onTag(void *sum, const char *name, const char **attributes) {
  addString(sum, name);
  for (; *attributes; ++attributes)
    addString(sum, *attributes);
}

static void onText(void *sum, const char *text, int size) {
  addBytes(sum, text, size);
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  XML_Parser parser = XML_ParserCreate(NULL);
  XML_SetUserData(parser, &sum);
  XML_SetStartElementHandler(parser, onTag);
  XML_SetCharacterDataHandler(parser, onText);
  bool isValid = true;
  for (size_t piece; size && isValid; text += piece, size -= piece) {
    piece = size < 65536 ? size : 65536;
    isValid = XML_Parse(parser, text, piece, piece == size) == XML_STATUS_OK;
  }
  addNumber(&sum, XML_GetCurrentLineNumber(parser));
  addNumber(&sum, XML_GetCurrentColumnNumber(parser));
  XML_ParserFree(parser);
  return isValid ? sum.value : 0;
}
