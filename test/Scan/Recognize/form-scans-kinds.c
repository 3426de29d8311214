// Each kind of scan, and beside it a loop that must not get one. C is shorter
// than MLIR; c_to_joinir.py writes it out statement by statement.

// RUN: %{source}/test/tools/c_to_joinir.py %s \
// RUN:   | joinir-opt --joinir-infer-carriers --joinir-form-scans \
// RUN:   | FileCheck %s --implicit-check-not=joinir.scan

// CHECK-LABEL: func @backward(
//       CHECK:   joinir.scan backward
long backward(const char *text, long end) {
  while (end > 0 && text[end - 1] == ' ')
    --end;
  return end;
}

// CHECK-LABEL: func @boundChanges(
long boundChanges(const char *text, long end) {
  long i = 0;
  for (; i < end && text[i] != ' '; ++i)
    end /= 2;
  return i;
}

// CHECK-LABEL: func @runTimeByte(
//       CHECK:   joinir.scan {{.*}} (%[[BYTE:.*]] = %arg0 : memref<?xi8>)
//       CHECK:     arith.cmpi eq, %[[BYTE]], %{{.*}} : i8
long runTimeByte(const char *text, char quote) {
  long i = 0;
  while (text[i] != quote)
    ++i;
  return i;
}

// CHECK-LABEL: func @runTimeTable(
//       CHECK:   joinir.scan {{.*}} (%[[BYTE:.*]] = %arg0 : memref<?xi8>)
//       CHECK:     joinir.lookup %arg1[%{{.*}} + %[[BYTE]]], <not "">
long runTimeTable(const unsigned char *text, const char *table) {
  long i = 0;
  while (table[text[i]])
    ++i;
  return i;
}

// CHECK-LABEL: func @mismatch(
//       CHECK:   joinir.scan {{.*}} = %arg0 : memref<?xf32>, {{.*}} = %arg1[
long mismatch(const float *a, const float *b, long size) {
  long i = 0;
  while (i < size && a[i] == b[i + 3])
    ++i;
  return i;
}

// CHECK-LABEL: func @oppositeWays(
long oppositeWays(const char *text, long size) {
  long i = 0;
  while (i < size && text[i] == text[size - 1 - i])
    ++i;
  return i;
}

// CHECK-LABEL: func @literal(
//       CHECK:   joinir.scan {{.*}} {joinir.max_trips = 5 : i64}
int literal(const char *text) {
  for (int i = 0; i < 5; ++i)
    if (text[i] != "false"[i])
      return 0;
  return 1;
}

// The planner, and not this pass, leaves such a loop scalar.
// CHECK-LABEL: func @fewTrips(
//       CHECK:   joinir.scan {{.*}} {joinir.max_trips = 4 : i64}
int fewTrips(const char *text) {
  for (int i = 0; i < 4; ++i)
    if (text[i] == ' ')
      return 0;
  return 1;
}

// CHECK-LABEL: func @octal(
//       CHECK:   joinir.scan {{.*}} accumulate(%{{.*}} * 8 : i32)
int octal(const char *text) {
  int value = 0;
  for (long i = 0; text[i] >= '0' && text[i] <= '7'; ++i)
    value = value << 3 | (text[i] - '0');
  return value;
}

// The number itself ends the loop.
// CHECK-LABEL: func @checksOverflow(
int checksOverflow(const char *text) {
  int value = 0;
  for (long i = 0; value < 1000 && text[i] >= '0'; ++i)
    value = value * 10 + (text[i] - '0');
  return value;
}

// CHECK-LABEL: func @count(
//       CHECK:   joinir.scan {{.*}} accumulate(%{{.*}} * 1 : i64)
long count(const char *text, long size) {
  long lines = 0;
  for (long i = 0; i < size; ++i) {
    if (text[i] != '\n')
      continue;
    ++lines;
  }
  return lines;
}

// Only the rare path tests the carriers, so one scan serves all states.
// CHECK-LABEL: func @longestLine(
//       CHECK:   joinir.scan
long longestLine(const char *text, long size) {
  long total = 0, start = 0, longest = 0;
  for (long i = 0; i < size; ++i) {
    if (text[i] == '&') {
      total += 5;
    } else if (text[i] == '\n') {
      if (total - start > longest)
        longest = total - start;
      start = ++total;
    } else {
      ++total;
    }
  }
  return longest;
}

// CHECK-LABEL: func @scrambles(
long scrambles(const char *text, long size) {
  long hash = 0;
  for (long i = 0; i < size && text[i]; ++i)
    hash = (hash ^ text[i]) * 16777619;
  return hash;
}

// CHECK-LABEL: func @copy(
//       CHECK:   joinir.scan {{.*}} store(%arg1[
long copy(const char *text, char *out) {
  long i = 0;
  for (; text[i] != '"'; ++i)
    out[i + 1] = text[i];
  return i;
}

// `out` may be `text`, so the last element is read before any store.
// CHECK-LABEL: func @copiesAndKeeps(
//       CHECK:   joinir.scan {{.*}}joinir.checks = 1
//       CHECK:   memref.load
//       CHECK:   joinir.scan {{.*}} store(%arg1[
char copiesAndKeeps(const char *text, char *out) {
  char last = 0;
  for (long i = 0; text[i] != '"'; ++i) {
    last = text[i];
    out[i] = last ^ 32;
  }
  return last;
}

// CHECK-LABEL: func @histogram(
long histogram(const unsigned char *text, int *counts) {
  long i = 0;
  for (; text[i]; ++i)
    ++counts[text[i]];
  return i;
}
