// Finds the tags of a page and their attributes, as `wget -r` does to look for
// links.

#include "driver.h"
#include <html-parse.h>
#include <stdlib.h>

// Only a filter of tags or attributes reaches this.
void *hash_table_get(const struct hash_table *table, const void *key) {
  abort();
}

static void addTag(struct taginfo *tag, void *sum) {
  addNumber(sum, tag->end_position - tag->start_position);
  addString(sum, tag->name);
  for (int i = 0; i < tag->nattrs; ++i) {
    addString(sum, tag->attrs[i].name);
    addString(sum, tag->attrs[i].value);
  }
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  map_html_tags(text, size, addTag, &sum, MHT_TRIM_VALUES, NULL, NULL);
  return sum.value;
}
