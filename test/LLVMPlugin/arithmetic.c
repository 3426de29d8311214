// Intrinsics that only compute do not keep a loop from carrying masks.

// RUN: %{same-output} -O2 %s | FileCheck %s
// RUN: env JOINIR_PRINT_NESTS=raised %{clang} -O2 -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NEST

#include <stdio.h>
#include <string.h>

// NEST-LABEL: raised nest of fields
// NEST-DAG: llvm.intr.fshl
// NEST-DAG: llvm.intr.usub.sat
// NEST-DAG: llvm.intr.ctpop
// NEST-DAG: llvm.intr.bswap
// NEST-DAG: llvm.intr.bitreverse
__attribute__((noinline)) unsigned long fields(const char *text,
                                               unsigned long size) {
  unsigned long sum = 0;
  for (unsigned long i = 0; i < size; ++i) {
    unsigned long start = i;
    while (i < size && text[i] != ',')
      ++i;
    sum = __builtin_rotateleft64(sum, 8) +
          __builtin_elementwise_sub_sat(i - start, 2UL) +
          __builtin_popcountl(i);
    sum ^= __builtin_bswap64(start) + __builtin_bitreverse64(i);
  }
  return sum;
}

// CHECK: sum: bc00000003c151fc
int main(void) {
  const char *text = "one,,a field that is longer than the others are,x";
  printf("sum: %lx\n", fields(text, strlen(text)));
}
