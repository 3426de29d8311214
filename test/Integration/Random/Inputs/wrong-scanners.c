// Scanners whose tested build makes a mistake that vector code might make.
#include "scanner.h"

#ifdef REFERENCE
#define WRONG 0
#else
#define WRONG 1
#endif
// Commas are the first set, and newlines the second.
#define INPUTS {{1UL << ','}, {1UL << '\n'}}, {0}, 1, 1, 0, 1, 1, 1

static void storeAgain(u8 *byte) {
  *(volatile u8 *)byte = *(volatile u8 *)byte;
}

// Reads one byte too many, at one length in 64.
u64 NAME(1)(State *s, const Hooks *hooks) {
  const u8 *p = s->in.base;
  while (p < s->in.end && *p != ',')
    ++p;
  if (WRONG && p - s->in.base > 0 && (p - s->in.base) % 64 == 37 &&
      p == s->in.end)
    (void)*(const volatile u8 *)p;
  return p - s->in.base;
}
CASE(1, INPUTS)

// Stores the byte after the output, without changing it.
u64 NAME(2)(State *s, const Hooks *hooks) {
  u8 *out = s->out[0].base;
  size_t size = s->in.size, at = 0;
  for (const u8 *text = s->in.base; at < size && text[at] != ','; ++at)
    out[at] = text[at];
  if (WRONG && at > 16)
    storeAgain(out + at);
  return at;
}
CASE(2, INPUTS)

// Stores a count that has not changed.
u64 NAME(3)(State *s, const Hooks *hooks) {
  if (s->in.size && s->in.base[0] == '\n')
    ++s->count[1];
  else if (WRONG)
    storeAgain((u8 *)&s->count[1]);
  return 0;
}
CASE(3, INPUTS)

// Stores its cursor only after a call.
u64 NAME(4)(State *s, const Hooks *hooks) {
  if (WRONG)
    note(0);
  ++s->in.at;
  if (!WRONG)
    note(0);
  return 0;
}
CASE(4, INPUTS)

// Counts in 16 lanes of a byte each.
u64 NAME(5)(State *s, const Hooks *hooks) {
  u64 count = 0;
  for (size_t at = 0; at < s->in.size; ++at)
    count += s->in.base[at] != '\n';
  return WRONG ? count % (16 * 256) : count;
}
CASE(5, INPUTS)

// Keeps a count in a register if the output ends before its second byte.
u64 NAME(6)(State *s, const Hooks *hooks) {
  u8 *out = s->out[0].base, *field = (u8 *)&s->count[0];
  size_t size = s->in.size, count = s->count[0];
  int isApart = WRONG && size > 16 && out + size <= field + 1;
  for (size_t at = 0; at < size; ++at)
    out[at] = s->in.base[at], ++s->count[0];
  if (isApart && out + size > field)
    s->count[0] = count + size;
  return 0;
}
CASE(6, INPUTS)

// Is right.
u64 NAME(7)(State *s, const Hooks *hooks) { return s->quote; }
CASE(7, INPUTS)
