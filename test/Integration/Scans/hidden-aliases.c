// Two names for one place, and places that only seem to be neighbours.
// RUN: %S/Inputs/compile.sh %s native -fno-strict-aliasing > %t.ll
// RUN: clang -O2 -w %t.ll -o %t && %t | FileCheck %s --match-full-lines
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define APART __attribute__((noinline))
typedef unsigned char u8;

struct State {
  const long *weight;
  const u8 *other;
  long isOn;
};

// The pointer is null but for the time between the two rare stores.
APART long rareStoreMakesPointer(const u8 *p, struct State *state,
                                 const long **alias, const long *valid) {
  long sum = 0;
  for (; *p; ++p) {
    u8 c = *p;
    if (c == '#')
      *alias = valid;
    sum += *state->weight;
    if (c == '#')
      *alias = 0;
  }
  return sum;
}

// The second text ends just where the first one says to switch to another.
APART long rareStoreSwitchesText(const u8 *p, struct State *state,
                                 const u8 **alias, const u8 *longer) {
  for (long i = 0;; ++i) {
    u8 c = p[i];
    if (c == '#')
      *alias = longer;
    if (state->other[i] != c)
      return i;
  }
}

// Likewise, but the store is one that other trips make to the output.
APART long divertedStoreSwitchesText(const u8 *p, struct State *state,
                                     long *alias, long longer, long *out) {
  for (long i = 0;; ++i) {
    u8 c = p[i];
    *(c == '#' ? alias : out + i) = longer;
    if ((state->other[i] != c) | (c == '#'))
      return i;
  }
}

// Each trip makes the pointer before it is sure to follow it.
APART long commonStoreMakesPointer(const u8 *p, struct State *state,
                                   const long **alias, const long *valid) {
  long sum = 0;
  for (; *p; ++p) {
    u8 c = *p;
    if (c == '!')
      sum += 2 * *state->weight;
    *alias = valid;
    sum += *state->weight;
    if (c == '#')
      state->weight = 0;
  }
  return sum;
}

int main(void) {
  enum { page = 65536 };
  const long three = 3;
  struct State state = {0};
  // CHECK: 12
  printf("%ld\n", rareStoreMakesPointer((const u8 *)"####", &state,
                                        &state.weight, &three));
  // CHECK-NEXT: 18
  printf("%ld\n", commonStoreMakesPointer((const u8 *)"a#a#aa", &state,
                                          &state.weight, &three));

  static u8 text[200], longer[200];
  memset(text, 'a', 200);
  text[100] = '#';
  memcpy(longer, text, 150);
  u8 *pages = mmap(0, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, page, PROT_READ | PROT_WRITE);
  state.other = memset(pages + page - 100, 'a', 100);
  // CHECK-NEXT: 150
  printf("%ld\n", rareStoreSwitchesText(text, &state, &state.other, longer));
  static long out[200];
  state.other = pages + page - 100;
  // CHECK-NEXT: 100
  printf("%ld\n", divertedStoreSwitchesText(text, &state, (long *)&state.other,
                                            (long)longer, out));
}
