// What only raw pointers have, and beside each kind a loop that gets less.

// RUN: clang -O1 -S -emit-llvm %s -o - | mlir-translate --import-llvm \
// RUN:   | joinir-opt --joinir-raise --joinir-infer-carriers \
// RUN:       --joinir-form-scans \
// RUN:   | FileCheck %s --implicit-check-not=joinir.scan

#include <string.h>

typedef unsigned char u8;

// CHECK-LABEL: @inSet(
//       CHECK:   joinir.scan
//       CHECK:     joinir.in_set %{{.*}}, <"\09\0A\0D ,;\FF">
//   CHECK-NOT:   llvm.call
const char *inSet(const char *p) {
  while (memchr(" \t\r\n,;\xff", *p, 7))
    ++p;
  return p;
}

// `strchr` finds the terminator too.
// CHECK-LABEL: @notInString(
//       CHECK:   joinir.scan
//       CHECK:     joinir.in_set %{{.*}}, <not "\00&<>\FE">
//   CHECK-NOT:   llvm.call
const char *notInString(const char *p) {
  while (!strchr("<>&\xfe", *p))
    ++p;
  return p;
}

// CHECK-LABEL: @runTimeSet(
const char *runTimeSet(const char *p, const char *set) {
  while (!strchr(set, *p))
    ++p;
  return p;
}

// CHECK-LABEL: @mismatch(
//       CHECK:   joinir.scan {{.*}} (%[[P:.*]]: i8 = {{.*}}, %[[Q:.*]]: i8 =
//       CHECK:     arith.cmpi eq, %[[P]], %[[Q]]
const u8 *mismatch(const u8 *p, const u8 *q, const u8 *end) {
  for (; p != end && *p == *q; ++p)
    ++q;
  return p;
}

// Nothing shows that `q` can be read in the other trips.
// CHECK-LABEL: @secondReadIsRare(
//       CHECK:   joinir.scan {{.*}} (%[[P:[^:]*]]: i8 = %{{[^ ]*}} : !llvm.ptr)
//       CHECK:     joinir.in_set %[[P]], <not "*">
const u8 *secondReadIsRare(const u8 *p, const u8 *q) {
  for (; *p != '*' || *q != '/'; ++p)
    ++q;
  return p;
}
