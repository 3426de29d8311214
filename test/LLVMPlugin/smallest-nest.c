// An outer loop that carries no masks stays in LLVM.

// RUN: env JOINIR_PRINT_NESTS=lowered %{clang} -O2 -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s

void put(const char *);

// The call would drop a mask on each trip, so the inner loop goes alone.
// CHECK-LABEL: lowered nest of fields
// CHECK-NOT: @step
// CHECK: -----
// CHECK-NOT: lowered nest of fields
void fields(const char *text, long size) {
  for (long i = 0; i < size; ++i) {
    while (text[i] != ',')
      ++i;
    put(text + i);
  }
}
