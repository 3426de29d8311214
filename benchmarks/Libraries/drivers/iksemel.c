// Reads the tags, attributes and text of an XML document.

#include "driver.h"
#include <iksemel.h>

static int addTag(void *sum, char *name, char **attributes, int type) {
  addNumber(sum, type);
  addString(sum, name);
  for (; attributes && *attributes; ++attributes)
    addString(sum, *attributes);
  return IKS_OK;
}

static int addText(void *sum, char *text, size_t size) {
  addBytes(sum, text, size);
  return IKS_OK;
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  iksparser *parser = iks_sax_new(&sum, addTag, addText);
  int status = iks_parse(parser, text, size, true);
  iks_parser_delete(parser);
  return status == IKS_OK ? sum.value : 0;
}
