// Writes the unified diff of a file and a copy with a few changed bytes, as Git
// does, once exactly and once ignoring changes in white space.

#include "driver.h"
#include <xinclude.h>

static int onLine(void *sum, mmbuffer_t *pieces, int count) {
  for (int i = 0; i < count; ++i)
    addBytes(sum, pieces[i].ptr, pieces[i].size);
  return 0;
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  mmfile_t before = {(char *)text, size};
  mmfile_t after = {memcpy(malloc(size), text, size), size};
  for (size_t i = 0; i < size; i += 10000)
    after.ptr[i] = '~';
  xpparam_t exact = {0}, loose = {.flags = XDF_IGNORE_WHITESPACE_CHANGE};
  xdemitconf_t format = {.ctxlen = 3};
  xdemitcb_t output = {.priv = &sum, .out_line = onLine};
  bool isDone = xdl_diff(&before, &after, &exact, &format, &output) == 0 &&
                xdl_diff(&before, &after, &loose, &format, &output) == 0;
  free(after.ptr);
  return isDone ? sum.value : 0;
}
