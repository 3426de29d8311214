// What MLIR could not express stays in LLVM, and hides no loop.

// RUN: %{same-output} -O2 %s | FileCheck %s --check-prefixes=SCANS,CHECK
// RUN: env EVERY_LOOP=1 %{same-output} -O2 -g %s | FileCheck %s

#include <setjmp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline))

static const char *volatile text =
    "0123456789012345678901234567890123456789012345678901234567890123456789"
    "\\a23456789\\b23456789";

// A computed goto and an `asm goto` on the rare path, which then goes on.
APART static long jumps(const char *p) {
  static void *const targets[] = {&&even, &&odd};
  long sum = 0;
  // SCANS-DAG: unusual-code.c:[[@LINE+1]]:3: remark: vectorized
  for (long i = 0; p[i]; ++i) {
    if (p[i] != '\\')
      continue;
    goto *targets[p[i + 1] & 1];
  odd:
    asm goto("" :: ::even);
    sum += 1000;
  even:
    sum += i;
  }
  return sum;
}

static _Atomic int escapes;
static __thread volatile long where;
APART static void fill(char *to, long size) { memset(to, 1, size); }

// Atomics, thread-local and volatile data, wide types, and arrays on the stack.
APART static long steps(const char *p) {
  long double total = 0;
  // SCANS-DAG: unusual-code.c:[[@LINE+1]]:3: remark: vectorized
  for (long i = 0; p[i]; ++i) {
    if (p[i] != '\\')
      continue;
    char fixed[8], sized[i];
    fill(fixed, 8);
    fill(sized, i);
    atomic_fetch_add(&escapes, fixed[7] + sized[i - 1]);
    where = i;
    total += (long double)i / 4;
  }
  return total * 4 + escapes * 1000 + where * 10000;
}

static jmp_buf start;
APART static long returnsTwice(const char *p) {
  volatile long at = 0;
  setjmp(start);
  long i = at;
  // SCANS-DAG: unusual-code.c:[[@LINE+1]]:3: remark: vectorized
  while (p[i] && p[i] != '\\')
    ++i;
  at = i + 1;
  if (p[i])
    longjmp(start, 1);
  return i;
}

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
long cloned(const char *p) {
  long i = 0;
  // SCANS-DAG: unusual-code.c:[[@LINE+1]]:3: remark: vectorized
  while (p[i] && p[i] != 'b')
    ++i;
  return i;
}

int main(void) {
  // CHECK: 1150 804150 90 81
  printf("%ld %ld %ld %ld\n", jumps(text), steps(text), returnsTwice(text),
         cloned(text));
}
