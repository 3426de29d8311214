// More loops for guard-pages.c: state in memory, several stores and tables.
// When `out` is `a`, the state and the output lie in the text itself.

#include <string.h>

typedef unsigned char u8;
typedef unsigned long u64;
typedef unsigned short __attribute__((aligned(1))) u16;
typedef unsigned __attribute__((aligned(1))) u32;

#define KERNEL(name)                                                           \
  u64 name(const u8 *a, const u8 *b, u8 *out, u64 from, u64 to)

// The two cells may be apart, overlap by a few bytes, or be one.
KERNEL(overlappingCells) {
  if (to < 12)
    return 0;
  u32 *count = (u32 *)(out + to - 12), *sum = (u32 *)(out + to - 12 + from % 8);
  for (u64 i = 0; i < to && a[i] != ','; ++i) {
    u8 c = a[i];
    ++*count;
    *sum += c;
  }
  return 1;
}

// The output may run into the cell that holds the quote.
KERNEL(copyOverSetting) {
  u64 i = 0;
  for (const u8 *quote = out + to / 2; i < to && a[i] != *quote; ++i)
    out[i] = a[i];
  return i;
}

KERNEL(terminator) {
  u64 length = 0;
  for (u64 i = from; i + 1 < to && a[i] != '"'; ++i) {
    out[length++] = a[i];
    out[length] = 0;
  }
  return length;
}

KERNEL(terminatorBackward) {
  u64 i = to;
  for (; i > 1 && a[i - 1] != '"'; --i) {
    out[i - 1] = a[i - 1] + 1;
    out[i - 2] = 0;
  }
  return i;
}

// The first output runs into the second.
KERNEL(twoOutputs) {
  u8 *second = out + to / 3;
  u64 i = 0;
  for (; i < to / 2 && a[i] != '\\'; ++i) {
    u8 c = a[i];
    out[i] = c;
    second[i] = c ^ 32;
  }
  return i;
}

KERNEL(codePoints) {
  u64 i = 0;
  for (u16 *units = (u16 *)out; i < to / 2 && a[i] < 128; ++i)
    units[i] = a[i];
  return i;
}

// The store is a few bytes behind, at or ahead of what is read.
KERNEL(inPlace) {
  if (to < 8)
    return 0;
  u8 *q = out + from % 7;
  u64 i = 0;
  for (; i < to - 7 && a[i + 3] != (a[i + 4] ^ 2); ++i)
    q[i] = a[i + 3] + 1;
  return i;
}

KERNEL(inPlaceWithLast) {
  if (to < 8)
    return 0;
  u8 *q = out + from % 7, last = 7;
  for (u64 i = 0; i < to - 7; ++i) {
    u8 c = a[i + 3];
    if (c == '"')
      return last + 256;
    q[i] = c + 1;
    last = c;
  }
  return last;
}

// The table has only as many entries as the buffer, and may be the output.
KERNEL(shortTable) {
  if (to < 100)
    return 0;
  u64 i = from;
  while (i < to && a[i] < 100 && b[to - 100 + a[i]] != '\n')
    ++i;
  return i;
}

KERNEL(signedIndex) {
  if (to < 256)
    return 0;
  const u8 *middle = b + to - 128;
  u64 i = from;
  while (i < to && middle[(signed char)a[i]] != '\n')
    ++i;
  return i;
}

KERNEL(translateOverTable) {
  if (to < 256)
    return 0;
  const u8 *table = out + to - 256;
  u64 i = from;
  for (; i < to && b[i] != '"'; ++i)
    out[i] = table[b[i]];
  return i;
}

KERNEL(constantSet) {
  while (from < to && !memchr("\",\\\n", a[from], 4))
    ++from;
  return from;
}

// A byte wraps around, in either direction, long before the run ends.
KERNEL(ring) {
  if (to < 256)
    return 0;
  const u8 *ring = a + to - 256;
  u8 i = from;
  u64 left = to;
  for (; left && ring[i] != '"'; --left)
    ++i;
  for (; left && ring[i] != ','; --left)
    --i;
  return left * 256 + i;
}

// The count moves away from its limit, and fails the test only as it wraps.
KERNEL(recedingBound) {
  u64 i = from;
  for (u8 count = to; count >= 5 && i < to && a[i] != '"'; ++count)
    ++i;
  return i;
}

KERNEL(columns) {
  u64 lines = 0, column = from, start = 0;
  for (u64 i = from; i < to && a[i]; ++i) {
    if (a[i] == '\n')
      ++lines, column = 0, start = i;
    else
      column += (a[i] & 0xc0) != 0x80;
  }
  return lines << 40 | column << 20 | start;
}

KERNEL(words) {
  u64 words = 0;
  int inside = from & 1;
  for (u64 i = from; i < to && a[i]; ++i) {
    if (a[i] == ' ')
      words += inside;
    inside = a[i] != ' ';
  }
  return words * 2 + inside;
}

KERNEL(changes) {
  u64 changes = 0;
  u8 last = from;
  for (u64 i = from; i < to && a[i]; ++i) {
    changes += a[i] != last;
    last = a[i];
  }
  return changes * 256 + last;
}
