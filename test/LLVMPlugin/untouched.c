// A function without a scan is exactly what clang alone makes, even beside one
// that has a scan.

// DEFINE: %{flags} = -O2
// DEFINE: %{same} = clang %{flags} -S -emit-llvm %s -o %t.plain.ll \
// DEFINE:   && %{clang} %{flags} -S -emit-llvm %s -o %t.ours.ll \
// DEFINE:   && diff %t.plain.ll %t.ours.ll
// RUN: %{same}
// REDEFINE: %{flags} = -O3 -g -fPIC
// RUN: %{same}

// DEFINE: %{code} = -O2 -DSCAN -S %s -o - | sed '/^.Lfunc_end2:/q'
// RUN: clang %{code} > %t.plain.s
// RUN: %{clang} %{code} > %t.ours.s
// RUN: diff %t.plain.s %t.ours.s
// RUN: %{clang} -O2 -DSCAN -Rpass=joinir -c %s -o %t.o 2>&1 | grep vectorized

__attribute__((tls_model("initial-exec"))) __thread unsigned seed;

// This goes to MLIR, and does not come back.
unsigned hash(const unsigned char *p) {
  unsigned sum = seed++;
  for (; *p; ++p)
    sum = (sum ^ *p) * 16777619;
  return sum;
}

// LLVM vectorizes this by itself.
void scale(int *restrict out, const int *in, long count) {
  for (long i = 0; i < count; ++i)
    out[i] = in[i] * 3;
}

int jump(void) {
  asm goto("" :: ::taken);
  return 0;
taken:
  return 1;
}

#ifdef SCAN
const char *scan(const char *p) {
  while (*p && *p != ',')
    ++p;
  return p;
}
#endif
