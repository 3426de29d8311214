// Finds the encoding of each 64 KiB of the text, which is as much of a file as
// `file` looks at.

#include "driver.h"
#include <file.h>
#include <stdlib.h>

void file_oomem(struct magic_set *settings, size_t size) { abort(); }

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  struct magic_set settings = {.encoding_max = FILE_ENCODING_MAX};
  for (size_t start = 0; start < size; start += FILE_ENCODING_MAX) {
    // A file does not start in the middle of a character.
    while ((text[start] & 0xc0) == 0x80)
      ++start;
    struct buffer file = {.fbuf = text + start, .flen = size - start};
    file_unichar_t *characters;
    size_t count;
    const char *name, *mimeName, *type;
    addNumber(&sum, file_encoding(&settings, &file, &characters, &count, &name,
                                  &mimeName, &type));
    addString(&sum, mimeName);
    addBytes(&sum, characters, count * sizeof *characters);
    free(characters);
  }
  return sum.value;
}
