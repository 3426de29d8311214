// More loops for guard-pages.c, that have no counterpart on memrefs.

#include <ctype.h>

typedef unsigned char u8;
typedef unsigned long u64;

#define KERNEL(name)                                                           \
  u64 name(const u8 *a, const u8 *b, u8 *out, u64 from, u64 to)

KERNEL(classes) {
  u64 sum = 0;
  for (u64 i = from; i < to; ++i) {
    while (i < to && isspace(a[i]))
      ++i;
    while (i < to && (isalnum(a[i]) || a[i] == '_'))
      ++i;
    sum = sum * 31 + i;
  }
  return sum;
}

KERNEL(notInClass) {
  while (from < to && !isspace(a[from]))
    ++from;
  return from;
}

KERNEL(table) {
  static const u8 isMark[256] = {['"'] = 1, [','] = 2, [0] = 1, [255] = 1};
  while (from < to && !isMark[a[from]])
    ++from;
  return from;
}

KERNEL(switched) {
  for (; from < to; ++from) {
    switch (a[from]) {
    case ' ':
    case '\t':
    case '1':
    case '9':
      continue;
    case '"':
      return 0;
    }
    break;
  }
  return from;
}

// The cursor is in memory, and when `out` is `a`, in the text itself.
KERNEL(wideStoredCursor) {
  if (to < 8)
    return 0;
  unsigned *cursor = (unsigned *)(out + (to - 4) / 8 * 4);
  for (*cursor = from; *cursor < to && a[*cursor] != ','; ++*cursor)
    ;
  return 1;
}

// When `out` is `a`, the copy runs into its source, or away from it.
#define COPY(name, source, destination)                                        \
  KERNEL(name) {                                                               \
    const u8 *p = a + (source);                                                \
    u8 *q = out + (destination);                                               \
    for (u64 left = to / 2; left && *p != '"'; --left)                         \
      *q++ = *p++ + 2;                                                         \
    return p - a;                                                              \
  }
COPY(copyUp, 0, from / 2 < to / 2 ? from / 2 : to / 4)
COPY(copyDown, to / 4, 0)
