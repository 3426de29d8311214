// AArch64 ignores the top byte of an address, so two pointers that differ there
// can lead to the same bytes. This output is one byte ahead of the text.

// REQUIRES: qemu-aarch64, debian-mlir
// RUN: clang --target=aarch64-linux-gnu -O2 -static -fuse-ld=lld %s -o %t \
// RUN:   -fpass-plugin=%{llvm-plugin} -Rpass=joinir 2>&1 | grep copying
// RUN: qemu-aarch64 %t | FileCheck %s --match-full-lines

#include <stdint.h>
#include <stdio.h>

__attribute__((noinline)) long copy(const char *text, char *out, long size) {
  long i = 0;
  for (; i < size && text[i] != '"'; ++i)
    out[i] = text[i];
  return i;
}

// CHECK: 40 aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
int main(void) {
  static char text[64] = "abcdefghijklmnopqrstuvwxyz\"0123456789ABCD";
  char *out = (char *)((uintptr_t)(text + 1) | (uintptr_t)0x5a << 56);
  long size = copy(text, out, 40);
  printf("%ld %s\n", size, text);
}
