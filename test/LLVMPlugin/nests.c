// What the passes see of a nest.

// RUN: env JOINIR_PRINT_NESTS=raised %{clang} -O2 -c %s -o %t.o 2> %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: joinir-opt --split-input-file %t.mlir -o /dev/null

#include <string.h>

void escape(char);

// A rare call is an opaque step, and an exit is outside the loop.
// CHECK-LABEL: nest of rare
// CHECK: joinir.loop
// CHECK-NOT: @exit
// CHECK: llvm.call @step.call
// CHECK-NOT: @exit
// CHECK: joinir.continue
// CHECK: llvm.call @exit
const char *rare(const char *p) {
  for (; *p; ++p) {
    if (*p == '"')
      return 0;
    if (*p == '\\')
      escape(p[1]);
  }
  return p;
}

// Clang makes a struct of a table that ends in zeros.
// CHECK-LABEL: nest of table
// CHECK: llvm.mlir.global internal constant @table{{.*}}dense<[0, 7, 9, 0,
// CHECK-SAME: tensor<32xi16>
const char *table(const char *p, short stop) {
  static const short kinds[32] = {0, 7, 9};
  while (kinds[*p & 31] != stop)
    ++p;
  return p;
}

// The linker may choose another definition of this one.
__attribute__((weak)) const char replaceable[256] = {1};
// CHECK-LABEL: nest of weak
// CHECK-NOT: llvm.mlir.global
const unsigned char *weak(const unsigned char *p) {
  while (!replaceable[*p])
    ++p;
  return p;
}

// CHECK-LABEL: nest of search
// CHECK: llvm.call @strchr(
const char *search(const char *p, const char *set) {
  while (!strchr(set, *p))
    ++p;
  return p;
}

__attribute__((noinline)) static int isPlain(char c) {
  if (c == '\\')
    escape(c);
  return c != ',';
}
// CHECK-LABEL: nest of helper
// CHECK: func.call @helper
// CHECK: func.func @helper
// CHECK: llvm.call @step.call
const char *helper(const char *p) {
  while (isPlain(*p))
    ++p;
  return p;
}

// CHECK-LABEL: nest of bounded
// CHECK: joinir.loop {{.*}}joinir.max_trips = 255 :
// CHECK-NOT: joinir.expected_trips
// CHECK-NOT: joinir.cold
long bounded(const char *p, unsigned char size) {
  long i = 0;
  while (i < size && p[i] != ',')
    ++i;
  return i;
}

// CHECK-LABEL: nest of unlikely
// CHECK: joinir.loop {{.*}}joinir.cold
const char *unlikely(const char *p, int isRare) {
  if (__builtin_expect(isRare, 0))
    while (*p > ',')
      ++p;
  return p;
}

// CHECK-LABEL: nest of expected
// CHECK: joinir.loop {{.*}}joinir.expected_trips = 2 :
const char *expected(const char *p) {
  while (__builtin_expect_with_probability(*p > ',', 1, 0.51))
    ++p;
  return p;
}

// Without a profile, a hint that a loop is long is not believed.
// CHECK-LABEL: nest of likely
// CHECK-NOT: joinir.expected_trips
const char *likely(const char *p) {
  while (__builtin_expect_with_probability(*p > ',', 1, 0.9))
    ++p;
  return p;
}
