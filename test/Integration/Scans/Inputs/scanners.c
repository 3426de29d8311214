// Loops for guard-pages.c, one for each path through the vector code. Each
// reads `a` and `b` only in [from, to), and writes only there in `out`.

typedef unsigned char u8;
typedef unsigned long u64;

#define KERNEL(name)                                                           \
  u64 name(const u8 *a, const u8 *b, u8 *out, u64 from, u64 to)
#define SKIP(name, Cursor, test)                                               \
  KERNEL(name) {                                                               \
    Cursor i = from;                                                           \
    while (i < (Cursor)to && (test))                                           \
      ++i;                                                                     \
    return i;                                                                  \
  }
// Goes through all tokens, so that masks are carried and walked.
#define SPLIT(name, test)                                                      \
  KERNEL(name) {                                                               \
    u64 sum = 0;                                                               \
    for (u64 i = from; i < to; ++i) {                                          \
      while (i < to && (test))                                                 \
        ++i;                                                                   \
      sum = sum * 31 + i;                                                      \
    }                                                                          \
    return sum;                                                                \
  }
#define WIDE(name, Element, test)                                              \
  KERNEL(name) {                                                               \
    const Element *w = (const Element *)(const void *)a;                       \
    u64 size = (u64)WIDTH_##Element, sum = 0;                                  \
    for (u64 i = (from + size - 1) / size; i < to / size; ++i) {               \
      while (i < to / size && (test))                                          \
        ++i;                                                                   \
      sum = sum * 31 + i;                                                      \
    }                                                                          \
    return sum;                                                                \
  }
#define WIDTH_short 2
#define WIDTH_int 4
#define WIDTH_long 8
#define WIDTH_float 4
#define WIDTH_double 8

static int isBlank(u8 c) { return c == ' ' || c == '\t' || c == '\n'; }
static int isDigit(u8 c) { return c >= '0' && c <= '9'; }
static int isLetter(u8 c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

SKIP(blanks, u64, isBlank(a[i]))
SKIP(signedCursor, int, isDigit(a[i]))
SKIP(unsignedCursor, unsigned, a[i] != 0)
SKIP(narrowCursor, short, a[i] >= 64)
SKIP(name, long, isLetter(a[i]) || isDigit(a[i]) || a[i] == '_' || a[i] == 255)
SKIP(mismatch, u64, a[i] == b[i])
SKIP(likeFirst, u64, a[i] == a[from])
SPLIT(fields, a[i] != ',' && a[i] != '\n')
SPLIT(gaps, isBlank(a[i]))
SPLIT(mismatches, a[i] == b[i])
SPLIT(unlikeSize, a[i] != (u8)(to % 2 ? ' ' : 'a'))
WIDE(wide16, short, w[i] != 0x2020)
WIDE(wide32, int, w[i] > 0x30000000)
WIDE(wide64, long, w[i] >= 0)
WIDE(wideFloats, float, w[i] < 1.0f)
WIDE(wideDoubles, double, w[i] > 0.0)

KERNEL(pointers) {
  const u8 *p = a + from, *end = a + to;
  u64 sum = 0;
  while (p < end) {
    while (p < end && !isLetter(*p))
      ++p;
    const u8 *word = p;
    while (p < end && isLetter(*p))
      ++p;
    sum = sum * 31 + (p - word);
  }
  return sum;
}

KERNEL(backward) {
  u64 sum = 0;
  for (u64 i = to; i > from; --i) {
    while (i > from && !isBlank(a[i - 1]))
      --i;
    sum = sum * 31 + i;
    if (i == from)
      break;
  }
  return sum;
}

KERNEL(trim) {
  long last = (long)to - 1;
  while (last >= (long)from && isBlank(a[last]))
    --last;
  return last;
}

// The cursor goes back over what a mask has seen.
KERNEL(lines) {
  u64 sum = 0;
  for (u64 i = from; i < to; ++i) {
    u64 word = i;
    while (i < to && a[i] != '\n')
      ++i;
    while (word < i && isLetter(a[word]))
      ++word;
    sum = sum * 31 + i + 7 * word;
  }
  return sum;
}

// One scan of a mask starts at the last stop, and the other just past it.
KERNEL(initials) {
  u64 sum = 0;
  for (u64 i = from; i < to; ++i) {
    while (i < to && isLetter(a[i]))
      ++i;
    sum = sum * 31 + i;
    while (i < to && !isLetter(a[i]))
      ++i;
    sum = sum * 31 + i;
  }
  return sum;
}

// The loop itself steps over what lies between words.
KERNEL(dispatch) {
  u64 sum = 0;
  for (u64 i = from; i < to;) {
    if (!isLetter(a[i])) {
      ++i;
      continue;
    }
    for (; i < to && isLetter(a[i]); ++i)
      sum = (sum ^ a[i]) * 31 + i;
  }
  return sum;
}

// If the last byte is NUL, the bound can be anything, or missing.
KERNEL(farBound) {
  u64 i = from;
  if (from < to && a[to - 1] == 0)
    while (i < to + 100000 && a[i] != 0)
      ++i;
  return i;
}

KERNEL(noBound) {
  const u8 *p = a + from;
  if (from < to && a[to - 1] == 0)
    while (*p && *p != ',')
      ++p;
  return p - a;
}

KERNEL(escapes) {
  u64 sum = 0, i = from;
  while (i < to && a[i] != '"') {
    if (a[i] == '\\')
      sum = sum * 31 + i++;
    ++i;
  }
  return sum + i;
}

KERNEL(twoBytes) {
  u64 i = from, lines = 0;
  for (; i + 1 < to; ++i) {
    if (a[i] == ',' && a[i + 1] == ' ')
      break;
    lines += a[i] == '\n';
  }
  return i * 1000 + lines;
}

KERNEL(decimal) {
  u64 sum = 0;
  for (u64 i = from; i < to; ++i) {
    u64 value = sum;
    for (; i < to && isDigit(a[i]); ++i)
      value = value * 10 + (a[i] - '0');
    sum = value + i;
  }
  return sum;
}

KERNEL(hexadecimal) {
  unsigned value = 7;
  for (u64 i = from; i < to; ++i) {
    if (isDigit(a[i]))
      value = value * 16 + (a[i] - '0');
    else if (a[i] >= 'a' && a[i] <= 'f')
      value = value * 16 + (a[i] - 'a' + 10);
    else
      break;
  }
  return value;
}

KERNEL(hash) {
  u64 value = 5381;
  for (u64 i = from; i < to && a[i] != '\n'; ++i)
    value = value * 33 + a[i];
  return value;
}

KERNEL(counts) {
  u64 blanks = 0, sum = 0;
  for (u64 i = from; i < to; ++i) {
    if (isBlank(a[i])) {
      ++blanks;
      continue;
    }
    sum += a[i];
  }
  return sum * 4096 + blanks;
}

KERNEL(literal) {
  const char *word = "11111";
  u64 k = 0;
  while (k < 5 && from + k < to && a[from + k] == word[k])
    ++k;
  return k;
}

// `out` is sometimes `a`.
KERNEL(copy) {
  u64 i = from;
  for (; i + 1 < to && a[i] != '"'; ++i)
    out[i + 1] = a[i] ^ 1;
  return i;
}

// In place, the store destroys the element whose value is kept.
KERNEL(wipe) {
  u64 last = 256;
  for (u64 i = from; i < to && a[i] != '"'; ++i) {
    last = a[i];
    out[i] = 1;
  }
  return last;
}

KERNEL(writeAhead) {
  u64 sum = 0;
  for (u64 i = from; i < to; ++i) {
    while (i < to && !isBlank(a[i]))
      ++i;
    if (i + 3 < to)
      out[i + 3] = i % 3 ? 'x' : ' ';
    sum = sum * 31 + i;
  }
  return sum;
}
