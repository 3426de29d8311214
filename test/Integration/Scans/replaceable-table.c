// A table that another shared object may replace is not taken as constant.
// RUN: rm -rf %t && mkdir %t
// RUN: %S/Inputs/compile.sh %s native -fPIC > %t/library.ll
// RUN: clang -O2 -w -fPIC -shared %t/library.ll -o %t/library.so
// RUN: clang -DMAIN %s %t/library.so -o %t/main && %t/main | FileCheck %s
// CHECK: {{^}}40{{$}}
#include <stdio.h>

long span(const unsigned char *text);

#ifdef MAIN
const char wanted[256] = {['x'] = 1};

int main(void) {
  printf(
      "%ld\n",
      span((
          const unsigned char *)"xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxyyy"));
}
#else
const char wanted[256] = {['x'] = 1, ['y'] = 1, [255] = 1};

long span(const unsigned char *text) {
  long i = 0;
  while (wanted[text[i]])
    ++i;
  return i;
}
#endif
