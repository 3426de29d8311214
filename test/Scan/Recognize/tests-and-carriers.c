// Tables, several reads in a trip, and carriers that depend on other trips.
// Beside each kind is a loop that must not get a scan.

// RUN: %{source}/test/tools/c_to_joinir.py %s \
// RUN:   | joinir-opt --joinir-infer-carriers --joinir-form-scans \
// RUN:   | FileCheck %s --implicit-check-not=joinir.scan

typedef unsigned char u8;

// CHECK-LABEL: func @maskedTable(
//       CHECK:   joinir.scan
//       CHECK:     %[[CLASS:.*]] = joinir.lookup %arg1[{{.*}}], <not "">
//       CHECK:     arith.andi %[[CLASS]], %{{.*}} : i8
long maskedTable(const u8 *text, const u8 *classes, u8 mask) {
  long i = 0;
  while (classes[text[i]] & mask)
    ++i;
  return i;
}

// The entries of negative bytes come before the others.
// CHECK-LABEL: func @signedIndex(
//       CHECK:   joinir.scan {{.*}}joinir.passing = #joinir.bytes<"\00-\7F">
//       CHECK:     joinir.lookup %arg1[%c128 + %{{.*}}], <"\00-\7F">
long signedIndex(const signed char *text, const u8 *classes) {
  long i = 0;
  while (classes[text[i] + 128])
    ++i;
  return i;
}

// CHECK-LABEL: func @guardedTable(
//       CHECK:   joinir.scan
//       CHECK:     joinir.lookup %arg1[{{.*}}], <"\00-c">
long guardedTable(const u8 *text, const u8 *classes) {
  long i = 0;
  while (text[i] < 100 && classes[text[i]])
    ++i;
  return i;
}

// CHECK-LABEL: func @movingTable(
long movingTable(const u8 *text, const u8 *classes) {
  long i = 0;
  while (classes[text[i] + i])
    ++i;
  return i;
}

// CHECK-LABEL: func @wideTable(
long wideTable(const u8 *text, const int *classes) {
  long i = 0;
  while (classes[text[i]])
    ++i;
  return i;
}

// CHECK-LABEL: func @neighbours(
//       CHECK:   joinir.scan {{.*}} = %arg0 : memref<?xi8>, %{{.*}} = %arg0[
long neighbours(const u8 *text, long size) {
  long i = 0;
  while (i + 1 < size && !(text[i] == '*' & text[i + 1] == '/'))
    ++i;
  return i;
}

// CHECK-LABEL: func @twoSpeeds(
long twoSpeeds(const u8 *text) {
  long i = 0;
  while (text[i] != text[2 * i + 1])
    ++i;
  return i;
}

// CHECK-LABEL: func @unrolled(
//       CHECK:   joinir.scan {{.*}}joinir.unrolled = 3
//       CHECK:     joinir.in_set %{{.*}}, <not ",">
long unrolled(const u8 *text, long size) {
  long i = 0;
  for (; i + 2 < size; i += 3) {
    if (text[i] == ',')
      return i;
    if (text[i + 1] == ',')
      return i + 1;
    if (text[i + 2] == ',')
      return i + 2;
  }
  return i;
}

// CHECK-LABEL: func @unrolledWithGap(
long unrolledWithGap(const u8 *text, long size) {
  long i = 0;
  for (; i + 2 < size; i += 3) {
    if (text[i] == ',')
      return i;
    if (text[i + 2] == ',')
      return i + 2;
  }
  return i;
}

// No test on one element stands for the test on a pair.
// CHECK-LABEL: func @unrolledPairs(
long unrolledPairs(const u8 *text) {
  long i = 0;
  while (text[i] != text[i + 1])
    i += 2;
  return i;
}

// The cursor steps only if it is one behind `next` as the run starts.
// CHECK-LABEL: func @follower(
//       CHECK:   %[[STEPS:.*]] = arith.cmpi eq, %{{.*}}, %{{.*}} : i64
//       CHECK:   llvm.freeze %[[STEPS]]
//       CHECK:   joinir.scan
long follower(const u8 *text, long at, long next) {
  while (text[at] != ',') {
    at = next;
    next = next + 1;
  }
  return at;
}

// CHECK-LABEL: func @chases(
long chases(const u8 *text, long at) {
  while (text[at] != ',')
    at = text[at];
  return at;
}

// CHECK-LABEL: func @column(
//       CHECK:   %[[STOP:.*]] = joinir.scan %[[FROM:[^ ]*]] to
//       CHECK:   joinir.scan backward %[[STOP]] to %[[FROM]]
//       CHECK:     joinir.in_set %{{.*}}, <not "\0A">
long column(const u8 *text) {
  long column = 0;
  for (long i = 0; text[i]; ++i)
    column = text[i] == '\n' ? 0 : column + 1;
  return column;
}

// CHECK-LABEL: func @wraps(
long wraps(const u8 *text) {
  long column = 0;
  for (long i = 0; text[i]; ++i)
    column = (column + 1) % 80;
  return column;
}

// The second scan has the previous element as a buffer of its own.
// CHECK-LABEL: func @changes(
//       CHECK:   %[[STOP:.*]] = joinir.scan
//       CHECK:   joinir.scan {{.*}} to %[[STOP]] {{.*}}[%c-1{{.*}} accumulate(
long changes(const u8 *text) {
  long changes = 0;
  u8 last = 0;
  for (long i = 0; text[i]; ++i) {
    changes += text[i] != last;
    last = text[i];
  }
  return changes;
}

// CHECK-LABEL: func @twoBack(
long twoBack(const u8 *text) {
  long sum = 0;
  u8 last = 0, older = 0;
  for (long i = 0; text[i]; ++i) {
    sum += older;
    older = last;
    last = text[i];
  }
  return sum;
}
