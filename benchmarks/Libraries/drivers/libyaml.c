// Reads a stream as events.

#include "driver.h"
#include <yaml.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  yaml_parser_t parser;
  yaml_parser_initialize(&parser);
  yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
  yaml_event_t event;
  while (yaml_parser_parse(&parser, &event) && event.type != YAML_NO_EVENT) {
    addNumber(&sum, event.type);
    addNumber(&sum, event.start_mark.line << 16 | event.start_mark.column);
    if (event.type == YAML_SCALAR_EVENT)
      addBytes(&sum, event.data.scalar.value, event.data.scalar.length);
    yaml_event_delete(&event);
  }
  bool isValid = parser.error == YAML_NO_ERROR;
  yaml_parser_delete(&parser);
  return isValid ? sum.value : 0;
}
