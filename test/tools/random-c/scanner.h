// What a random scanner may use. The file that includes this is compiled twice:
// by plain clang with REFERENCE defined, and through JoinIR.
#ifndef JOINIR_RANDOM_C_SCANNER_H
#define JOINIR_RANDOM_C_SCANNER_H

#include <ctype.h>
#include <stddef.h>
#include <string.h>

#ifdef __cplusplus
#include <algorithm>
#include <string>
#include <string_view>
#include <vector>
extern "C" {
#endif

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long u64;

// Elements of the input. Any output may overlap them.
#define ALIASED __attribute__((may_alias))
typedef u16 ALIASED Half;
typedef u32 ALIASED Word;
typedef u64 ALIASED Long;
typedef u16 ALIASED __attribute__((aligned(1))) LooseHalf;
typedef u32 ALIASED __attribute__((aligned(1))) LooseWord;
typedef struct ALIASED {
  u8 tag, value;
} Pair;
typedef struct ALIASED {
  u16 value, tag;
} Record;
typedef struct ALIASED {
  u32 key;
  u8 tags[2], value, last;
} Cell;
typedef struct ALIASED __attribute__((packed)) {
  u8 tag;
  u32 value;
} Packed;

// Both of these give the same place in several ways, and count in elements.
typedef struct {
  const u8 *base, *next, *end;
  size_t at, size, left;
  int current;
} Input;

typedef struct {
  u8 *base, *top, *limit;
  size_t length, capacity;
} Output;

// Bit N of an entry of `table` or `kinds` marks the members of set N. The gaps
// let a text or an output run for some blocks before it meets a field.
enum { GapSize = 136 };
typedef struct State {
  struct State *inner; // Another state, or this one.
  size_t *total;       // A field of some state, or a word of its own.
  const u8 *table;
  const u8 *twin; // Mostly the same elements as the input.
  u8 gap0[GapSize];
  Input in;
  u8 gap1[GapSize];
  Output out[2]; // Only the second may have wide elements.
  u8 gap2[GapSize];
  u8 quote, mask, options, parts, last;
  int mode;
  u8 gap3[GapSize];
  u32 small[2];
  size_t count[3];
  u8 kinds[256];
} State;

typedef int (*Hook)(int);
typedef struct {
  Hook hook; // Mostly null.
} Hooks;

extern State global;

// Each call is recorded, with the states as it finds them.
void note(u64 value);
void emit(const void *bytes, size_t size);
void poke(const void *address, int byte);
// Changes an option, a counter or a table.
void meddle(State *state);
// These may move the buffer or take it away. They give 0 if there is no more.
int refill(Input *in);
int grow(Output *out, size_t elementSize);

// A definition that the reference's takes the place of. A build where symbols
// may be interposed defines this as nothing.
#ifndef REPLACEABLE
#define REPLACEABLE __attribute__((weak))
#endif

// Assembly that writes memory, and is not volatile.
#ifdef __x86_64__
#define INCREMENT(word) __asm__("incq %0" : "+m"(word) : : "cc")
#define SWAP "movzbl (%1), %0; movb %b2, (%1)"
#else
#define INCREMENT(word)                                                        \
  __asm__("ldr x9, %0; add x9, x9, 1; str x9, %0" : "+Q"(word) : : "x9")
#define SWAP "ldrb %w0, [%1]; strb %w2, [%1]"
#endif
static inline u32 swapByte(const void *address, u32 byte) {
  u32 old;
  __asm__(SWAP : "=&r"(old) : "r"(address), "r"(byte) : "memory");
  return old;
}

// C lets `memcmp` read past the first difference, so the reference does.
static inline int startsWith(const u8 *bytes, const char *word, size_t size) {
#ifdef REFERENCE
  (void)((const volatile u8 *)bytes)[size - 1];
#endif
  return !memcmp(bytes, word, size);
}

typedef u64 Scanner(State *s, const Hooks *hooks);

// A scanner, and what its inputs should be like.
typedef struct {
  u64 seed;
  Scanner *reference, *tested;
  // Bit maps of two sets of bytes, and of the bytes that it names singly.
  u64 sets[3][4];
  // Bytes that it looks for in a row, if any.
  u8 word[4];
  // An element's size and alignment, and where its value lies within it.
  u8 stride, alignment, offset, width;
  // The same for the elements of the second output.
  u8 wideSize, wideAlignment;
  u8 isBackward, needsTerminator, writesInput, checksCapacity;
} Case;

#ifdef REFERENCE
#define NAME(seed) reference##seed
#define CASE(seed, ...)                                                        \
  Scanner tested##seed;                                                        \
  __attribute__((used, section("cases"),                                       \
                 aligned(8))) static Case case##seed = {                       \
      seed, reference##seed, tested##seed, __VA_ARGS__};
#else
#define NAME(seed) tested##seed
#define CASE(seed, ...)
#endif

#ifdef __cplusplus
}
#endif

#endif // JOINIR_RANDOM_C_SCANNER_H
