// Reads the records of a FASTQ file.

#include "driver.h"
#include <kseq.h>
#include <stdio.h>

static int readBlock(FILE *file, void *block, int size) {
  return fread(block, 1, size, file);
}

KSEQ_INIT(FILE *, readBlock)

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  FILE *file = fmemopen((char *)text, size, "r");
  kseq_t *record = kseq_init(file);
  int length;
  while ((length = kseq_read(record)) >= 0) {
    addBytes(&sum, record->name.s, record->name.l);
    addBytes(&sum, record->seq.s, record->seq.l);
    addBytes(&sum, record->qual.s, record->qual.l);
  }
  kseq_destroy(record);
  fclose(file);
  return length == -1 ? sum.value : 0;
}
