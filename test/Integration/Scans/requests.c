// clang-format off
// What a function or a loop asks for is kept.
// DEFINE: %{compile} = %S/Inputs/compile.sh %s
// DEFINE: %{x86} = %{compile} znver4 --target=x86_64-linux-gnu
// RUN: %{x86} | FileCheck %s
// RUN: %{x86} -mno-implicit-float | FileCheck %s --check-prefix=SCALAR
// RUN: %{x86} -Xclang -msoft-float | FileCheck %s --check-prefix=SCALAR
// RUN: %{x86} -Os | FileCheck %s --check-prefix=SCALAR
// RUN: %{x86} -mprefer-vector-width=128 | llc -O2 -o %t.s
// RUN: FileCheck %s --check-prefix=NARROW --implicit-check-not={{[yz]mm}} <%t.s
// RUN: %{compile} '' --target=aarch64-linux-gnu -march=armv9-a+sme > %t.ll
// RUN: FileCheck %s --check-prefix=ARM < %t.ll

// SCALAR-NOT: x i8>
// NARROW: xmm

#define FIELD(name)                                                            \
  long name(const char *s) STREAMING {                                         \
    long i = 0;                                                                \
    while (s[i] && s[i] != ';')                                                \
      ++i;                                                                     \
    return i;                                                                  \
  }
#define STREAMING

// CHECK-LABEL: @plain(
//       CHECK: x i8>
// A tag covers 16 bytes, so no block is larger.
//   ARM-LABEL: @plain(
//     ARM-NOT: <{{32|64}} x i8>
//         ARM: <16 x i8>
//     ARM-NOT: {{<(32|64) x i8>|\[\$1, 16\]}}
//   ARM-LABEL: @small(
FIELD(plain)

// CHECK-LABEL: @small(
//   CHECK-NOT: x i8>
__attribute__((minsize)) FIELD(small)

    // CHECK-LABEL: @untouched(
    //   CHECK-NOT: x i8>
    __attribute__((optnone, noinline)) FIELD(untouched)

    // CHECK-LABEL: @pragma(
    //   CHECK-NOT: x i8>
    long pragma(const char *s, long n) {
  long i = 0;
#pragma clang loop vectorize(disable)
  while (i < n && s[i] != ';')
    ++i;
  return i;
}

#ifdef __x86_64__
// CHECK-LABEL: @oldest(
//  CHECK-SAME: #[[OLDEST:[0-9]+]]
//       CHECK: "movups
//       CHECK: attributes #[[OLDEST]] = {{.*}} "target-cpu"="x86-64"
__attribute__((target("arch=x86-64"))) FIELD(oldest)
#else
#undef STREAMING
#define STREAMING __arm_streaming_compatible
// ARM-LABEL: @streaming(
//   ARM-NOT: x i8>
//       ARM: ret i64
FIELD(streaming)
#endif
