// Where in its loop an optional scan goes.

// RUN: %{source}/test/tools/c_to_joinir.py %s \
// RUN:   | joinir-opt --joinir-infer-carriers --joinir-form-scans \
// RUN:   | FileCheck %s --implicit-check-not=joinir.scan

typedef unsigned char u8;

// A trip that reads a token goes on without trying the scan.
// CHECK-LABEL: func @afterBlanksOnly(
//       CHECK:   joinir.yield %false
//       CHECK:   joinir.join %[[TOKEN:[a-z_0-9]+]] -> i64 {
//  CHECK-NEXT:     joinir.join %[[BLANK:[a-z_0-9]+]] -> i64 {
//  CHECK-NEXT:       %[[END:.*]] = joinir.if
//       CHECK:         memref.load %arg1[
//       CHECK:         joinir.jump %[[BLANK]](
//       CHECK:       joinir.jump %[[TOKEN]](%[[END]] : i64)
//       CHECK:     joinir.scan {{.*}}joinir.optional
//       CHECK:     joinir.continue
//       CHECK:   joinir.continue
long afterBlanksOnly(const u8 *text, const long *ends, long size) {
  long i = 0;
  for (; i < size; ++i)
    if (text[i] != ' ' && text[i] != '\n')
      i = ends[i];
  return i;
}

// The first byte is not from the text, so the scan goes between the store and
// the read for the next trip.
// CHECK-LABEL: func @readsAhead(
//       CHECK:   memref.store %c, %arg1[
//       CHECK:   joinir.scan {{.*}} store(%arg1[{{.*}}joinir.optional
//       CHECK:   %[[NEXT:.*]] = memref.load %arg0[
//       CHECK:   joinir.continue %{{.*}}(%[[NEXT]],
long readsAhead(const u8 *text, u8 *out, u8 c) {
  long i = 0;
  for (; c != '"'; c = text[i]) {
    out[i++] = c;
  }
  return i;
}

// The old byte is used after the next is read, so a trip cannot start there.
// CHECK-LABEL: func @usesBothBytes(
long usesBothBytes(const u8 *text, u8 *out, u8 c) {
  long i = 0;
  while (c != '"') {
    u8 next = text[i];
    out[i++] = c ^ next;
    c = next;
  }
  return i;
}
