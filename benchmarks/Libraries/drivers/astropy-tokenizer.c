// Splits a CSV file into its columns, with Astropy's fast reader of tables.

#include "driver.h"
#include <tokenizer.h>

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  int columns = 1;
  for (const char *header = text; *header && *header != '\n'; ++header)
    columns += *header == ',';
  tokenizer_t *reader =
      create_tokenizer(',', 0, '"', 'E', true, true, true, false);
  reader->source = (char *)text;
  reader->source_len = size;
  bool isValid = tokenize(reader, -1, false, columns) == NO_ERROR;
  addNumber(&sum, reader->num_rows);
  for (int i = 0; i < columns; ++i)
    addBytes(&sum, reader->output_cols[i],
             reader->col_ptrs[i] - reader->output_cols[i]);
  delete_tokenizer(reader);
  return isValid ? sum.value : 0;
}
