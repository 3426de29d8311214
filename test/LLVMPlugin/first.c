// One flag turns a loop into a scan, and the program prints what it should.

// RUN: %{clang} -O2 -Rpass=joinir %s -o %t 2>&1 | FileCheck %s
// RUN: %t "a field that is longer than one block of sixty-four bytes, or two" \
// RUN:   | grep -x 57

#include <stdio.h>

int main(int argc, char **argv) {
  const char *p = argv[1];
  // CHECK: first.c:[[@LINE+1]]:3: remark: vectorized: not "\00,"
  while (*p && *p != ',')
    ++p;
  printf("%td\n", p - argv[1]);
}
