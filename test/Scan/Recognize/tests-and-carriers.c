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

// The flag is 0 or 1 as the run starts, and then follows from the last byte.
// CHECK-LABEL: func @words(
//       CHECK:   arith.cmpi ule, %{{.*}}, %c1_i32
//       CHECK:   %[[STOP:.*]] = joinir.scan
//  CHECK-NEXT:     joinir.in_set %{{.*}}, <not "\00">
//       CHECK:   joinir.scan {{.*}} to %[[STOP]] {{.*}}[%c-1{{.*}} accumulate(
long words(const u8 *text, int inside) {
  long words = 0;
  for (long i = 0; text[i]; ++i)
    if (text[i] == ' ')
      inside = 0;
    else if (!inside)
      inside = 1, ++words;
  return words;
}

// This flag is flipped, so no byte says what it is. Its run stops at a blank.
// CHECK-LABEL: func @everyOtherWord(
//       CHECK:   joinir.scan
//  CHECK-NEXT:     joinir.in_set %{{.*}}, <not "\00 ">
long everyOtherWord(const u8 *text, int odd) {
  long sum = 0;
  for (long i = 0; text[i]; ++i)
    if (text[i] == ' ')
      odd = !odd, sum += odd;
  return sum;
}

// The scan back over the last blanks need not look for the delimiter again.
// CHECK-LABEL: func @lastBlanks(
//       CHECK:   joinir.scan
//       CHECK:     arith.cmpi
//       CHECK:   joinir.scan backward
//  CHECK-NEXT:     %[[BLANK:.*]] = joinir.in_set %{{.*}}, <" ">
//  CHECK-NEXT:     joinir.yield %[[BLANK]]
long lastBlanks(const u8 *text, u8 delimiter) {
  long blanks = 0;
  for (long i = 0;; ++i) {
    u8 c = text[i];
    blanks = c == delimiter ? blanks : c == ' ' ? blanks + 1 : 0;
    if (c == delimiter)
      return blanks;
  }
}

// Once the start is set, it stays.
// CHECK-LABEL: func @setOnce(
//       CHECK:   arith.cmpi eq, %{{.*}}, %c-1_i64
//       CHECK:   joinir.scan
long setOnce(const u8 *text, long start) {
  for (long i = 0; text[i]; ++i)
    if (start == -1)
      start = i;
  return start;
}

// The last state goes back to one that was saved. If that is itself, it stays.
// CHECK-LABEL: func @savedState(
//       CHECK:   joinir.scan
//  CHECK-NEXT:     joinir.in_set %{{.*}}, <not "\00">
//       CHECK:   joinir.scan
//  CHECK-NEXT:     joinir.in_set %{{.*}}, <not "\00&<">
//       CHECK:   joinir.scan
//  CHECK-NEXT:     joinir.in_set %{{.*}}, <not "\00&>">
//       CHECK:   joinir.scan
//  CHECK-NEXT:     joinir.in_set %{{.*}}, <not "\00;">
long savedState(const u8 *text, int state, int saved) {
  for (long i = 0; text[i]; ++i) {
    u8 c = text[i];
    if (state == 0)
      saved = c == '&' ? 0 : saved, state = c == '&' ? 2 : c == '<' ? 1 : 0;
    else if (state == 1)
      saved = c == '&' ? 1 : saved, state = c == '&' ? 2 : c == '>' ? 0 : 1;
    else if (state == 2)
      state = c == ';' ? saved : 2;
    else
      break;
  }
  return state;
}

// Most code points are ASCII, and few are negative.
// CHECK-LABEL: func @encodes(
//       CHECK:   joinir.scan {{.*}} store(%arg1[
long encodes(const int *points, u8 *out, long size) {
  long length = 0;
  for (long i = 0; i < size; ++i) {
    int point = points[i];
    if (point < 0)
      continue;
    if (point >= 128)
      out[length++] = point >> 6;
    out[length++] = point;
  }
  return length;
}
