// Five more plain scanners. Each returns a checksum of what it finds.

#include <stddef.h>
#include <stdint.h>

static uint64_t note(uint64_t sum, uint64_t item) { return sum * 3 + item; }
static int isDigit(char c) { return c >= '0' && c <= '9'; }
static int isLetter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
static int isGap(char c) { return c == ' ' || c == '\t'; }

static size_t lineEnd(const char *text, size_t at, size_t size) {
  while (at < size && text[at] != '\n')
    ++at;
  return at;
}

// The tokens of C or C++.
uint64_t lexer(const char *text, size_t size) {
  uint64_t sum = 0, line = 1;
  size_t at = 0;
  while (at < size) {
    size_t start = at;
    char c = text[at++];
    if (c == '\n') {
      ++line;
    } else if (isGap(c)) {
      while (at < size && isGap(text[at]))
        ++at;
    } else if (isLetter(c) || c == '_') {
      while (at < size &&
             (isLetter(text[at]) || isDigit(text[at]) || text[at] == '_'))
        ++at;
      sum = note(sum, at - start);
    } else if (isDigit(c)) {
      uint64_t value = c - '0';
      for (; at < size && isDigit(text[at]); ++at)
        value = value * 10 + (text[at] - '0');
      sum = note(sum, value);
    } else if (c == '"' || c == '\'') {
      while (at < size && text[at] != c && text[at] != '\n')
        at += text[at] == '\\' ? 2 : 1;
      sum = note(sum, ++at - start);
    } else if (c == '/' && at < size && text[at] == '/') {
      at = lineEnd(text, at, size);
    } else if (c == '/' && at < size && text[at] == '*') {
      for (++at; at + 1 < size; ++at) {
        if (text[at] == '*' && text[at + 1] == '/')
          break;
        if (text[at] == '\n')
          ++line;
      }
      at += 2;
    } else {
      sum = note(sum, c + line);
    }
  }
  return sum;
}

// `Name: value` fields with folded lines, as in HTTP and mail.
uint64_t headers(const char *text, size_t size) {
  const char *p = text, *end = text + size;
  uint64_t sum = 0;
  while (p < end) {
    if (*p == '\n') {
      sum = note(sum, p++ - text);
      continue;
    }
    const char *name = p;
    while (p < end && *p > ' ' && *p != ':' && *p != 127)
      ++p;
    sum = note(sum, p - name);
    if (p < end && *p == ':')
      ++p;
    while (p < end && isGap(*p))
      ++p;
    const char *value = p;
    for (; p < end; ++p)
      if (*p == '\n' && (p + 1 == end || !isGap(p[1])))
        break;
    sum = note(sum, p - value);
    if (p < end)
      ++p;
  }
  return sum;
}

// Sections, keys and trimmed values.
uint64_t ini(const char *text, size_t size) {
  uint64_t sum = 0;
  for (size_t at = 0; at < size; ++at) {
    while (at < size && (isGap(text[at]) || text[at] == '\n'))
      ++at;
    if (at == size)
      break;
    if (text[at] == '#' || text[at] == ';') {
      at = lineEnd(text, at, size);
      continue;
    }
    size_t start = at;
    char closer = text[at] == '[' ? ']' : '=';
    while (at < size && text[at] != closer && text[at] != '\n')
      ++at;
    sum = note(sum, at - start);
    start = at;
    at = lineEnd(text, at, size);
    size_t last = at;
    while (last > start && isGap(text[last - 1]))
      --last;
    sum = note(sum, last - start);
  }
  return sum;
}

// One path on each line: its segments, its extension and its query.
uint64_t urls(const char *text, size_t size) {
  uint64_t sum = 0;
  int length = (int)size, at = 0;
  while (at < length) {
    int start = at;
    for (; at < length; ++at) {
      char c = text[at];
      if (c == '/' || c == '?' || c == '#' || c == '\n')
        break;
      if (c == '%')
        sum = note(sum, at);
    }
    sum = note(sum, at - start);
    if (at < length && text[at] != '/') {
      int dot = at;
      while (dot > start && text[dot - 1] != '.')
        --dot;
      sum = note(sum, at - dot);
      while (at < length && text[at] != '\n')
        ++at;
    }
    ++at;
  }
  return sum;
}

// Each sequence's name, length and count of G and C.
uint64_t fasta(const char *text, size_t size) {
  uint64_t sum = 0;
  size_t at = 0;
  while (at < size) {
    size_t start = at;
    while (at < size && text[at] != ' ' && text[at] != '\n')
      ++at;
    sum = note(sum, at - start);
    uint64_t bases = 0, strong = 0;
    for (at = lineEnd(text, at, size); at < size && text[at] != '>'; ++at) {
      if (text[at] == '\n')
        continue;
      ++bases;
      if (text[at] == 'G' || text[at] == 'C')
        ++strong;
    }
    sum = note(note(sum, bases), strong);
  }
  return sum;
}
