// Loops for guard-pages.c, as real parsers spell them. Beside most kinds is one
// that must stay scalar.

typedef unsigned char u8;
typedef unsigned long u64;

#define KERNEL(name)                                                           \
  u64 name(const u8 *a, const u8 *b, u8 *out, u64 from, u64 to)
#define LOOSE __attribute__((packed, may_alias))

// A generated machine can resume in the middle of each state.
KERNEL(resumable) {
  const u8 *p = a + from, *end = a + to;
  u64 marks = 0;
  if (from >= to)
    return 0;
  if (to & 1)
    goto inValue;
  goto inName;
nameGoesOn:
  if (++p == end)
    return marks;
inName:
  if (*p != ',')
    goto nameGoesOn;
  marks = marks * 31 + (p - a);
valueGoesOn:
  if (++p == end)
    return ~marks;
inValue:
  if (*p != '\n')
    goto valueGoesOn;
  marks = marks * 37 + (p - a);
  goto nameGoesOn;
}

// Each trip reads the next one's byte, and the first byte is from elsewhere.
KERNEL(readsAhead) {
  if (from >= to)
    return 0;
  u64 length = 0;
  for (u8 c = b[0]; c != '"'; c = a[from]) {
    out[length++] = c == '\\' ? '/' : c;
    if (++from == to)
      break;
  }
  return length;
}

// Only the trips over a comment's text are followed by a scan.
KERNEL(tokens) {
  u64 hash = 0;
  for (u64 i = from; i < to; ++i) {
    switch (a[i]) {
    case '\n':
      hash = hash * hash + i;
      break;
    case '"':
      hash ^= hash >> 3 | 1;
      break;
    case '\\':
      hash += i++;
      break;
    }
  }
  return hash;
}

static inline u64 decode(u8 asciiEnd, const u8 *a, u8 *out, u64 i, u64 to) {
  u64 length = 0;
  while (i < to) {
    u8 c = a[i];
    u64 width = c < asciiEnd ? 1 : c < 0xe0 ? 2 : 3;
    if (to - i < width)
      break;
    unsigned point = c;
    if (width > 1 && (a[i + 1] & 0xc0) == 0x40)
      break;
    if (width > 1)
      point = point << 6 ^ a[i + 1];
    if (width > 2 && (a[i + 2] & 0xc0) == 0x40)
      break;
    if (width > 2)
      point = point << 6 ^ a[i + 2];
    out[length++] = point;
    i += width;
  }
  return i << 20 | length;
}
KERNEL(decoder) { return decode(0x80, a, out, from, to); }
KERNEL(decoderWithoutAscii) { return decode(0, a, out, from, to); }

// Most bytes set no flag.
KERNEL(flags) {
  u64 flags = 0;
  for (; from < to && a[from]; ++from)
    flags |= a[from] == '"' ? 1 : a[from] == '\\' ? 2 : a[from] == ',' ? 4 : 0;
  return from << 8 | flags;
}
KERNEL(everyByteFlags) {
  u64 flags = 0;
  for (; from < to && a[from]; ++from)
    flags |= 1ul << a[from] % 64;
  return from ^ flags;
}

// What the flag becomes depends on a setting, which may be off.
KERNEL(wordsOrLines) {
  u64 starts = 0;
  int inside = from % 3, splitsWords = to & 1;
  for (u64 i = from; i < to && a[i]; ++i) {
    starts += !inside;
    if (a[i] == '\n' || (splitsWords && a[i] == ' '))
      inside = 0;
    else
      inside |= 1;
  }
  return starts;
}

typedef struct LOOSE {
  u64 offset, line, column;
} Position;

KERNEL(copiesPosition) {
  if (to < 100)
    return 0;
  Position *now = (Position *)(out + to - 24),
           *last = (Position *)(out + to - 24 - from % 40);
  u64 i = 0;
  for (; i < to - 64 && a[i] != '\n'; ++i) {
    __builtin_memmove(last, now, sizeof *now);
    ++now->offset;
    ++now->column;
  }
  return i;
}
KERNEL(copiesMuch) {
  if (to < 200)
    return 0;
  u64 i = 0;
  for (; i < to - 160 && a[i] != '\n'; ++i)
    __builtin_memmove(out + to - 160, b + to - 80, 80);
  return i;
}

// The field of the last struct may be the last readable byte.
#define FIELD(name, size, offset, Type, stop)                                  \
  KERNEL(name) {                                                               \
    typedef struct LOOSE {                                                     \
      u8 before[offset];                                                       \
      Type value;                                                              \
      u8 after[size - offset - sizeof(Type)];                                  \
    } Item;                                                                    \
    const Item *items = (const Item *)(a + to % size);                         \
    u64 i = from / size;                                                       \
    while (i < to / size && items[i].value != stop)                            \
      ++i;                                                                     \
    return i;                                                                  \
  }
FIELD(fieldOfTwo, 2, 1, u8, ',')
FIELD(fieldOfFour, 4, 0, u8, '\n')
FIELD(fieldOfEight, 8, 5, unsigned short, 0x2c20)
FIELD(fieldOfSixteen, 16, 12, unsigned, 0x2020202c)
FIELD(fieldOfThree, 3, 1, u8, ',')

KERNEL(fieldBackward) {
  u64 i = to / 4;
  while (i && a[4 * i - 3] != '"')
    --i;
  return i;
}
