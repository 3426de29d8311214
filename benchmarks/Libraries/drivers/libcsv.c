// Reads a table, with a callback for each field and row.

#include "driver.h"
#include <csv.h>

static void onField(void *field, size_t size, void *sum) {
  addBytes(sum, field, size);
}

static void onRow(int terminator, void *sum) { addNumber(sum, terminator); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  struct csv_parser parser;
  csv_init(&parser, 0);
  size_t taken = csv_parse(&parser, text, size, onField, onRow, &sum);
  csv_fini(&parser, onField, onRow, &sum);
  csv_free(&parser);
  return taken == size ? sum.value : 0;
}
