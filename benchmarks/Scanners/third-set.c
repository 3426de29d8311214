// Five plain scanners in other styles. Each returns a checksum of what it
// finds.

#include <stddef.h>
#include <stdint.h>

static uint64_t note(uint64_t sum, uint64_t item) {
  return (sum << 1 | sum >> 63) ^ item;
}

// Lines of a digest in hexadecimal, blanks and a name.
uint64_t digests(const char *text, size_t size) {
  uint64_t sum = 0;
  size_t at = 0;
  while (at < size) {
    uint64_t digest = 0;
    for (; at < size; ++at) {
      char c = text[at];
      if (c >= '0' && c <= '9')
        digest = digest * 16 + (c - '0');
      else if (c >= 'a' && c <= 'f')
        digest = digest * 16 + (c - 'a' + 10);
      else
        break;
    }
    while (at < size && text[at] == ' ')
      ++at;
    size_t name = at;
    while (at < size)
      if (text[at++] == '\n')
        break;
    sum = note(note(sum, digest), at - name);
  }
  return sum;
}

// Inline markup in reStructuredText, and the indentation of each line.
uint64_t markup(const char *text, size_t size) {
  uint64_t sum = 0;
  for (size_t at = 0; at < size; ++at) {
    char c = text[at];
    if (c == '\n') {
      size_t start = at;
      while (at + 1 < size && text[at + 1] == ' ')
        ++at;
      sum = note(sum, at - start);
    } else if (c == '`' || c == '*') {
      size_t start = at;
      do
        ++at;
      while (at < size && text[at] == c);
      while (at < size && text[at] != c && text[at] != '\n')
        ++at;
      sum = note(sum, at - start);
    }
  }
  return sum;
}

// The arguments of CMake commands, with a flag for being in quotes.
uint64_t arguments(const char *text, size_t size) {
  uint64_t sum = 0;
  size_t start = 0;
  int inQuotes = 0;
  for (size_t at = 0; at < size; ++at) {
    char c = text[at];
    if (c == '\\') {
      ++at;
    } else if (c == '"') {
      inQuotes = !inQuotes;
    } else if (inQuotes) {
      continue;
    } else if (c == '#') {
      while (at < size && text[at] != '\n')
        ++at;
      start = at + 1;
    } else if (c == ' ' || c == '\n' || c == '(' || c == ')') {
      if (at > start)
        sum = note(sum, at - start);
      start = at + 1;
    }
  }
  return sum;
}

// Lines, words and the longest line, by a state machine.
uint64_t wordCount(const char *text, size_t size) {
  uint64_t lines = 0, words = 0, longest = 0, column = 0;
  int inWord = 0;
  for (size_t at = 0; at < size; ++at) {
    char c = text[at];
    if (c == '\n') {
      ++lines;
      if (column > longest)
        longest = column;
      column = 0;
    } else {
      ++column;
    }
    if (c == ' ' || c == '\n' || c == '\t') {
      inWord = 0;
    } else if (!inWord) {
      inWord = 1;
      ++words;
    }
  }
  return note(note(lines, words), longest);
}

// The lines that hold a word.
uint64_t grep(const char *text, size_t size) {
  const char *word = "constexpr";
  uint64_t sum = 0, line = 1;
  for (size_t at = 0; at + 9 <= size; ++at) {
    if (text[at] == '\n')
      ++line;
    size_t matched = 0;
    while (matched < 9 && text[at + matched] == word[matched])
      ++matched;
    if (matched == 9)
      sum = note(sum, line);
  }
  return sum;
}
