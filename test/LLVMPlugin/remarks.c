// Remarks explain each loop at its source line, and there is no other output.

// RUN: %{clang} -O2 -c %s -o %t.o 2>&1 | count 0
// RUN: %{clang} -O2 -c %s -o %t.o -Rpass=joinir -Rpass-missed=joinir \
// RUN:   -fno-caret-diagnostics 2>&1 | FileCheck %s --implicit-check-not=remark:
// RUN: %{clang} -O0 -c %s -o %t.o -Rpass=joinir 2>&1 | count 0

// RUN: %{clang} -O2 -c %s -o %t.o -fsave-optimization-record
// RUN: FileCheck %s --check-prefix=RECORD < %t.opt.yaml
// RECORD:      Pass: joinir
// RECORD-NEXT: Name: vectorized
// RECORD-NEXT: DebugLoc:
// RECORD:      Function: field

const char *field(const char *p) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: vectorized: not "\00,"
  while (*p && *p != ',')
    ++p;
  return p;
}

void put(char);
void print(const char *p) {
  // CHECK: remarks.c:[[@LINE+2]]:3: remark: not vectorized (side-effect):
  // CHECK-SAME: the call of 'put'
  while (*p)
    put(*p++);
}

struct Node {
  struct Node *next;
  int key;
};
struct Node *find(struct Node *node, int key) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: not vectorized (no-element-read)
  while (node && node->key != key)
    node = node->next;
  return node;
}

const char *declined(const char *p) {
  // CHECK: remarks.c:[[@LINE+2]]:3: remark: not vectorized (opted-out)
#pragma clang loop vectorize(disable)
  while (*p && *p != ',')
    ++p;
  return p;
}

// This one passes the plugin's filter, and the passes say why they decline.
unsigned hash(const unsigned char *p) {
  unsigned sum = 0;
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: not vectorized ({{[a-z-]+}}):
  for (; *p; ++p)
    sum = (sum ^ *p) * 16777619;
  return sum;
}

void invert(char *p, long size) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark: not vectorized (left-to-llvm)
  for (long i = 0; i < size; ++i)
    p[i] ^= 32;
}

// That also holds in a nest that goes to MLIR for another loop's sake.
void invertFields(char *p) {
  // CHECK: remarks.c:[[@LINE+1]]:3: remark:
  for (long size = 0; p[size]; p += size + 1, size = 0) {
    // CHECK: remarks.c:[[@LINE+1]]:5: remark:
    while (p[size] != ',')
      ++size;
    // CHECK: remarks.c:[[@LINE+1]]:5: remark: not vectorized (left-to-llvm)
    for (long i = 0; i < size; ++i)
      p[i] += p[i] == 'a';
  }
}
