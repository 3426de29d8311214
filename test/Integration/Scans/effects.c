// Loops whose scans, or whose raising, once gave a wrong result or a trap.
// RUN: %S/Inputs/compile.sh %s native > %t.ll && clang -O2 -w %t.ll -o %t
// RUN: %t | FileCheck %s --match-full-lines
// RUN: %S/Inputs/compile.sh %s haswell > %t.ll && clang -O2 -w %t.ll -o %t
// RUN: %t | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=IR < %t.ll
// REQUIRES: avx2
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define APART __attribute__((noinline))

// The assembly is not volatile and has no result, but it writes memory.
APART void addUpTo(int *total, int n) {
  for (int i = 1; i <= n; ++i)
    __asm__("addl %1, %0" : "+m"(*total) : "r"(i) : "cc");
}

// The assembly turns the byte after each bar into a letter.
APART int countBars(char *text) {
  for (long i = 0, bars = 0;; ++i) {
    while (text[i] && text[i] != '|')
      ++i;
    if (!text[i])
      return bars;
    char letter = 'z';
    __asm__("xchgb %0, (%1)" : "+q"(letter) : "r"(text + i + 1) : "memory");
    bars += letter != 0;
  }
}

// The remainder must stay under the test of its divisor.
APART long sumEnds(const char *text, unsigned long skip, unsigned long modulus,
                   const long *starts, int count) {
  long sum = 0;
  for (int k = 0; k < count; ++k) {
    if (modulus == 0 || starts[k] < 0)
      continue;
    const char *part = text + skip % modulus;
    long i = starts[k];
    while (part[i] != '|')
      ++i;
    sum += i;
  }
  return sum;
}

// The scan's positions count down from zero.
APART long trailingDots(const char *first, const char *end) {
  long dots = 0;
  for (; end > first && end[-1] != '|'; --end)
    dots += end[-1] == '.';
  return dots;
}

// Only a load that never runs is aligned.
APART long findWord(const char *bytes, long count, int log) {
  long i = 0;
  for (; i < count; ++i) {
    if (log)
      printf("%d\n", ((const int *)bytes)[i]);
    int word;
    memcpy(&word, bytes + 4 * i, sizeof word);
    if (word == 0)
      break;
  }
  return i;
}

typedef short __attribute__((aligned(1))) LooseShort;
// IR-LABEL: @copyPositive(
//   IR-NOT: store {{.*}} align {{[^1]|16}}
// IR-LABEL: @main(
APART long copyPositive(LooseShort *restrict to, const short *from, long n) {
  long i = 0;
  for (; i < n && from[i] > 0; ++i)
    to[i] = from[i];
  return i;
}

volatile int none;

int main(void) {
  int total = 0;
  addUpTo(&total, 4 + none);
  printf("%d\n", total); // CHECK: 10

  _Alignas(64) char text[64] = "ab||cd||ef";
  printf("%d\n", countBars(text)); // CHECK-NEXT: 2

  long starts[] = {0, 1};
  printf("%ld\n", sumEnds("abcd|", 7, none, starts, 2 + none)); // CHECK-NEXT: 0

  char *page =
      mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *end = page + 4096;
  mprotect(end, 4096, PROT_NONE);
  memset(page, '.', 4096);
  long dots = 0;
  for (int length = 0; length <= 100; ++length)
    dots += trailingDots(end - length, end);
  printf("%ld\n", dots); // CHECK-NEXT: 5050

  memset(page + 3 + 4 * 70, 0, 4);
  printf("%ld\n", findWord(page + 3, 500 + none, none)); // CHECK-NEXT: 70
}
