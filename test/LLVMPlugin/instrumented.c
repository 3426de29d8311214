// Sanitizers and profiles work as they do without the plugin.

// REQUIRES: compiler-rt

// Under a sanitizer nothing is read ahead, so only a real overrun is reported.
// RUN: %{clang} -O2 -fsanitize=address,undefined %s -o %t \
// RUN:   -Rpass-missed=joinir 2>&1 | FileCheck %s --check-prefix=SANITIZED
// RUN: %t | grep -x 44850
// RUN: not %t unterminated 2>&1 | grep heap-buffer-overflow
// RUN: %{clang} -O2 -fsanitize=memory -S -emit-llvm %s -o - | not grep 'x i8>'
// RUN: %{clang} -O2 -fsanitize=thread -S -emit-llvm %s -o - | not grep 'x i8>'

// The counts are the same, although a scan skips the trips that count them.
// RUN: clang -O2 -fprofile-generate %s -o %t
// RUN: env LLVM_PROFILE_FILE=%t.plain.raw %t
// RUN: %{clang} -O2 -fprofile-generate %s -o %t
// RUN: env LLVM_PROFILE_FILE=%t.raw %t
// RUN: llvm-profdata merge --text %t.plain.raw -o %t.plain.counts
// RUN: llvm-profdata merge --text %t.raw -o %t.counts
// RUN: diff %t.plain.counts %t.counts

// The plan is told how many trips the profile saw.
// RUN: llvm-profdata merge %t.raw -o %t.profile
// RUN: env JOINIR_PRINT_NESTS=raised %{clang} -O2 -fprofile-use=%t.profile %s \
// RUN:   -o %t 2>&1 | FileCheck %s --check-prefix=PROFILE
// RUN: %t | grep -x 44850
// PROFILE: nest of field
// PROFILE: joinir.expected_trips = {{1[45][0-9]}} :

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) size_t field(const char *text) {
  const char *p = text;
  // SANITIZED: instrumented.c:[[@LINE+1]]:3: remark: not vectorized
  while (*p && *p != ',')
    ++p;
  return p - text;
}

int main(int argc, char **argv) {
  size_t total = 0;
  for (size_t size = 0; size < 300; ++size) {
    char *text = malloc(size + 1);
    memset(text, 'a', size + 1);
    if (argc == 1)
      text[size] = 0;
    total += field(text);
    free(text);
  }
  printf("%zu\n", total);
}
