// RUN: clang -O1 -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | mlir-translate --import-llvm -o %t.mlir
// RUN: joinir-run %t.mlir | FileCheck %s
// RUN: joinir-opt %t.mlir --joinir-to-llvm | mlir-translate --mlir-to-llvmir \
// RUN:   | opt -O2 -S | not grep @wcslen
// CHECK: 40 41 42 43

int printf(const char *, ...);

static unsigned readWord(const unsigned char *at) {
  unsigned word;
  __builtin_memcpy(&word, at, sizeof word);
  return word;
}

__attribute__((noinline)) long countWords(const unsigned char *start) {
  long count = 0;
  while (readWord(start + 4 * count))
    ++count;
  return count;
}

_Alignas(64) unsigned char bytes[4][512];

int main(void) {
  for (int shift = 0; shift != 4; ++shift) {
    // Read in step with the alignment, some of these words are zero.
    for (int word = 0; word != 40 + shift; ++word)
      bytes[shift][shift + 4 * word + word % 2 * 3] = 1;
    printf("%ld ", countWords(bytes[shift] + shift));
  }
  printf("\n");
}
