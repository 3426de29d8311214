// Cells and stores, and beside each kind a loop that must not get a scan.

// RUN: %{source}/test/tools/c_to_joinir.py %s \
// RUN:   | joinir-opt --joinir-infer-carriers --joinir-form-scans \
// RUN:   | FileCheck %s --implicit-check-not=joinir.scan

typedef unsigned char u8;

// The cursor is kept apart from the size and the text, and stored once.
// CHECK-LABEL: func @cursorInMemory(
//       CHECK:   joinir.scan {{.*}}joinir.checks = 2
//       CHECK:   memref.store %{{.*}}, %arg1[]
long cursorInMemory(const u8 *text, long *at, long *size) {
  while (*at < *size && text[*at] != ',')
    ++*at;
  return 0;
}

// CHECK-LABEL: func @cellScrambles(
long cellScrambles(const u8 *text, long *hash) {
  long i = 0;
  for (; text[i]; ++i)
    *hash ^= *hash >> 3;
  return i;
}

// A cell that only rare trips touch needs no check.
// CHECK-LABEL: func @rareCell(
//       CHECK:   joinir.scan
//   CHECK-NOT:   joinir.checks
//  CHECK-SAME:     joinir.handled = #joinir.bytes<"\22">
//   CHECK-NOT:   memref.store
long rareCell(const u8 *text, long *quotes) {
  long i = 0;
  for (; text[i]; ++i)
    if (text[i] == '"')
      *quotes ^= i;
  return i;
}

// CHECK-LABEL: func @twoOutputs(
//       CHECK:   %[[STOP:.*]] = joinir.scan {{.*}}joinir.checks = 3
//       CHECK:   joinir.scan %{{.*}} to %[[STOP]] {{.*}} store(%arg1[
//       CHECK:   joinir.scan %{{.*}} to %[[STOP]] {{.*}} store(%arg2[
long twoOutputs(const u8 *text, u8 *raw, u8 *upper) {
  long i = 0;
  for (;; ++i) {
    u8 c = text[i];
    if (!c)
      return i;
    raw[i] = c;
    upper[i] = c & 95;
  }
}

// The output moves twice as fast as the text.
// CHECK-LABEL: func @doubles(
long doubles(const u8 *text, u8 *out) {
  for (long i = 0;; ++i) {
    u8 c = text[i];
    if (!c)
      return i;
    out[2 * i] = c;
    out[2 * i + 1] = c;
  }
}

// Only the last trip's terminator is stored.
// CHECK-LABEL: func @terminator(
//       CHECK:   %[[STOP:.*]] = joinir.scan {{.*}}joinir.checks = 1
//       CHECK:   joinir.scan %{{.*}} to %[[STOP]] {{.*}} store(%arg1[
//       CHECK:   memref.store %c0_i8{{.*}}, %arg1[
long terminator(const u8 *text, u8 *out) {
  long i = 0;
  for (; text[i] != '"'; ++i) {
    out[i] = text[i];
    out[i + 1] = 0;
  }
  return i;
}

// The next trip does not store over this one.
// CHECK-LABEL: func @farTerminator(
long farTerminator(const u8 *text, u8 *out) {
  long i = 0;
  for (; text[i] != '"'; ++i) {
    out[i] = text[i];
    out[i + 2] = 0;
  }
  return i;
}

// On the common path both stores go to `out[i]`, so the sum is not of ones.
// CHECK-LABEL: func @twoNames(
long twoNames(const u8 *text, u8 *out) {
  long sum = 0;
  for (long i = 0;; ++i) {
    u8 c = text[i];
    out[i] = 1;
    out[c == '#' ? 0 : i] = 2;
    sum += out[i];
    if (c == '#')
      return sum;
  }
}

// CHECK-LABEL: func @widens(
//       CHECK:   joinir.scan {{.*}} store(%arg1[%{{.*}}] : memref<?xi32>)
long widens(const u8 *text, int *out) {
  long i = 0;
  for (; text[i] < 128; ++i)
    out[i] = text[i];
  return i;
}

// CHECK-LABEL: func @constantMap(
//       CHECK:   joinir.scan {{.*}} store(%arg1[
//       CHECK:     joinir.map_byte %{{.*}}, [0, 0, 0, 1, 2, 3, 4, 6, 8,
long constantMap(const u8 *text, u8 *out) {
  long i = 0;
  for (; text[i]; ++i)
    out[i] = text[i] * text[i] >> 3;
  return i;
}

// A map gives only bytes.
// CHECK-LABEL: func @wideMap(
long wideMap(const u8 *text, int *out) {
  long i = 0;
  for (; text[i]; ++i)
    out[i] = text[i] * text[i];
  return i;
}

// The output is kept apart from the table as well as from the text.
// CHECK-LABEL: func @runTimeMap(
//       CHECK:   joinir.scan {{.*}} store(%arg2[{{.*}}joinir.checks = 2
//       CHECK:     joinir.lookup %arg1[{{.*}}], <not "\00">
long runTimeMap(const u8 *text, const u8 *table, u8 *out) {
  long i = 0;
  for (; text[i]; ++i)
    out[i] = table[text[i]];
  return i;
}

// CHECK-LABEL: func @scatters(
long scatters(const u8 *text, u8 *seen) {
  long i = 0;
  for (; text[i]; ++i)
    seen[text[i]] = 1;
  return i;
}
