// What clang says about a function is still there after the C route, and limits
// what is done to it.

// REQUIRES: x86_64
// DEFINE: %{flags} =
// DEFINE: %{import} = clang -O1 -g %{flags} -S -emit-llvm %s -o - \
// DEFINE:   | mlir-translate --import-llvm --mlir-print-debuginfo
// DEFINE: %{route} = %{import} | joinir-opt --mlir-print-debuginfo \
// DEFINE:   --joinir-raise --joinir-to-llvm | mlir-translate --mlir-to-llvmir
// RUN: %{route} | FileCheck %s
// RUN: %{import} | joinir-opt --joinir-raise --joinir-explain -o %t \
// RUN:   2>&1 | FileCheck %s --check-prefix=EXPLAIN
// REDEFINE: %{flags} = -fsanitize=address
// RUN: %{import} | joinir-opt --joinir-raise --joinir-to-llvm \
// RUN:   | FileCheck %s --check-prefix=SANITIZED

// SANITIZED-NOT: llvm.inline_asm

// CHECK-LABEL: define {{.*}} @baseline(ptr noundef readonly
//  CHECK-SAME:   !dbg
//       CHECK:   #dbg_value(
//       CHECK:   asm "movups {{.*}} !dbg
const char *baseline(const char *p) {
  // EXPLAIN: what-survives.c:[[#@LINE+1]]:3
  while (*p > ' ')
    ++p;
  return p;
}

// CHECK-LABEL: define {{.*}} @ownFeatures(
//       CHECK:   <32 x i8> asm "vmovups
__attribute__((target("avx2"))) const char *ownFeatures(const char *p) {
  while (*p > ' ')
    ++p;
  return p;
}

// CHECK-LABEL: define {{.*}} @noVectors(
//   CHECK-NOT:   x i8>
__attribute__((target("general-regs-only"))) long noVectors(const char *p) {
  long i = 0;
  while (p[i] > ' ')
    ++i;
  return i;
}

// CHECK-LABEL: define {{.*}} @device(
//   CHECK-NOT:   x i8>
//       CHECK:   load volatile i8
//   CHECK-NOT:   x i8>
long device(const volatile char *p) {
  long i = 0;
  while (p[i] > ' ')
    ++i;
  return i;
}

// CHECK-LABEL: define {{.*}} @shared(
//   CHECK-NOT:   x i8>
//       CHECK:   load atomic i8
//   CHECK-NOT:   x i8>
long shared(const char *p) {
  long i = 0;
  while (__atomic_load_n(p + i, __ATOMIC_RELAXED) > ' ')
    ++i;
  return i;
}

void use(int);

// CHECK-LABEL: define {{.*}} @hinted(
//       CHECK:   br {{.*}} !llvm.loop
//       CHECK: !"llvm.loop.distribute.enable", i1 true
void hinted(int count) {
#pragma clang loop distribute(enable)
  for (int i = 0; i < count; ++i)
    use(i);
}
