// Assuming a state of this machine folds its tests into new tests, and those
// into others again. The analysis must still end.

// RUN: %{same-output} -O2 %s | FileCheck %s

#include <stdio.h>
#include <string.h>

typedef struct {
  const unsigned char *base;
  long left;
} Input;

__attribute__((noinline)) int lastState(Input *in, int state,
                                        const unsigned char *table) {
  while (in->left > 0) {
    unsigned char c = in->base[--in->left];
    switch (state) {
    case 0:
      if (c > ' ')
        state = 1;
      break;
    case 1:
      if (c > ' ')
        state = 2;
      break;
    case 2:
      if (!(table[c] & 2))
        state = 0;
      break;
    }
  }
  return state;
}

static int run(const char *text) {
  static const unsigned char table[256] = {['a'] = 2};
  Input in = {(const unsigned char *)text, strlen(text)};
  return lastState(&in, 0, table);
}

// CHECK: states: 1 2 0
int main(void) {
  printf("states: %d %d %d\n", run("                                        b"),
         run("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa b"),
         run("!aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab"));
}
