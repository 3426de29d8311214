// Five plain scanners, most of them on short tokens. Each returns a checksum of
// what it finds.

#include <stddef.h>
#include <stdint.h>

static uint64_t note(uint64_t sum, uint64_t item) { return sum * 5 + item; }
static int isDigit(unsigned char c) { return c >= '0' && c <= '9'; }
static int isWord(unsigned char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         c == '_';
}

static size_t readNumber(const unsigned char *text, size_t at, size_t size,
                         unsigned *number) {
  *number = 0;
  while (at < size && isDigit(text[at]))
    *number = *number * 10 + (text[at++] - '0');
  return at;
}

// Decodes UTF-8, and notes each character beyond ASCII with its line.
uint64_t utf8(const unsigned char *text, size_t size) {
  uint64_t sum = 0, characters = 0, line = 1;
  size_t at = 0;
  while (at < size) {
    unsigned lead = text[at++];
    ++characters;
    if (lead == '\n')
      ++line;
    if (lead < 0x80)
      continue;
    int more = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
    unsigned code = lead & (0x3F >> more);
    for (; more > 0 && at < size && (text[at] & 0xC0) == 0x80; --more)
      code = code << 6 | (text[at++] & 0x3F);
    sum = note(sum, more ? 0xFFFD : code + line);
  }
  return note(sum, characters);
}

// Lines of a date, a time, an action and its arguments.
uint64_t events(const unsigned char *text, size_t size) {
  uint64_t sum = 0;
  size_t at = 0;
  while (at < size) {
    for (int part = 0; part < 6 && at < size; ++part) {
      unsigned number;
      at = readNumber(text, at, size, &number) + 1;
      sum = note(sum, number);
    }
    size_t action = at;
    while (at < size && text[at] != ' ' && text[at] != '\n')
      ++at;
    sum = note(sum, at - action);
    while (at < size && text[at] != '\n')
      ++at;
    sum = note(sum, ++at - action);
  }
  return sum;
}

// The rules of time zones: fields of a few letters or digits.
uint64_t zones(const unsigned char *text, size_t size) {
  uint64_t sum = 0;
  size_t at = 0;
  while (at < size) {
    unsigned char c = text[at];
    if (isDigit(c)) {
      unsigned number;
      at = readNumber(text, at, size, &number);
      sum = note(sum, number);
    } else if (c > '9') {
      size_t start = at;
      while (at < size && text[at] > ' ')
        ++at;
      sum = note(sum, at - start);
    } else {
      ++at;
    }
  }
  return sum;
}

// Python's indentation, strings and comments, and a hash of each name.
uint64_t python(const unsigned char *text, size_t size) {
  uint64_t sum = 0;
  size_t at = 0;
  while (at < size) {
    unsigned char c = text[at];
    if (isWord(c)) {
      uint32_t hash = 2166136261;
      for (; at < size && isWord(text[at]); ++at)
        hash = (hash ^ text[at]) * 16777619;
      sum = note(sum, hash);
    } else if (c == '#') {
      while (at < size && text[at] != '\n')
        ++at;
    } else if (c == '\n') {
      size_t start = ++at;
      while (at < size && text[at] == ' ')
        ++at;
      sum = note(sum, at - start);
    } else if (c == '"' || c == '\'') {
      int isLong = at + 2 < size && text[at + 1] == c && text[at + 2] == c;
      at += isLong ? 3 : 1;
      for (; at < size; ++at) {
        if (text[at] == '\\')
          ++at;
        else if (text[at] == c &&
                 (!isLong ||
                  (at + 2 < size && text[at + 1] == c && text[at + 2] == c)))
          break;
      }
      at += isLong ? 3 : 1;
      sum = note(sum, at);
    } else {
      ++at;
    }
  }
  return sum;
}

// The size of a text once it is escaped for HTML, and its longest line.
uint64_t escapedSize(const unsigned char *text, size_t size) {
  uint64_t total = 0, lineStart = 0, longest = 0;
  for (size_t at = 0; at < size; ++at) {
    unsigned char c = text[at];
    if (c == '<' || c == '>') {
      total += 4;
    } else if (c == '&') {
      total += 5;
    } else if (c == '"') {
      total += 6;
    } else if (c == '\n') {
      if (total - lineStart > longest)
        longest = total - lineStart;
      lineStart = ++total;
    } else {
      ++total;
    }
  }
  return note(total, longest);
}
