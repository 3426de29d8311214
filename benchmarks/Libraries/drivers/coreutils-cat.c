// Runs `cat -A` and `cat -n`, with their input and output in memory.

#include "driver.h"
#include <stdlib.h>
#include <unistd.h>

enum { BlockSize = 128 * 1024 };

static Checksum sum;
static const char *next, *end;

// What it needs from gnulib. Nothing here fails.
typedef ptrdiff_t idx_t;
#define SAFE_READ_ERROR ((size_t)-1)
#define die(...) abort()
#define error(...) abort()

__attribute__((noinline)) size_t full_write(int file, void *block,
                                            size_t size) {
  addBytes(&sum, block, size);
  return size;
}

__attribute__((noinline)) size_t safe_read(int file, void *block, size_t size) {
  if (size > end - next)
    size = end - next;
  memcpy(block, next, size);
  next += size;
  return size;
}

#include <copying.c>

uint64_t run(const char *text, size_t size, bool isThorough) {
  static char in[BlockSize + 1], out[5 * BlockSize + LINE_COUNTER_BUF_LEN];
  sum = (Checksum){1, isThorough};
  // The last run's line number.
  line_num_start = line_num_end;
  line_num_print = line_buf + LINE_COUNTER_BUF_LEN - 8;
  memset(line_buf, ' ', line_num_end - line_buf);
  *line_num_end = '0';
  // As in the program, the options are unknown to the compiler.
  for (volatile int pass = 0; pass < 2; ++pass) {
    next = text;
    end = text + size;
    newlines2 = 0;
    if (!cat(in, BlockSize, out, BlockSize, pass == 0, pass == 0, pass == 1,
             pass == 2, pass == 0, pass == 2))
      return 0;
  }
  return sum.value;
}
