// Reads a document with UltraJSON's decoder, and builds no objects.

#include "driver.h"
#include <stdlib.h>
#include <ultrajson.h>

// The decoder takes a null object for an error, so each returns the checksum.
static JSOBJ onOther(void *sum) { return sum; }
static JSOBJ onInt(void *sum, JSINT32 value) { return sum; }
static JSOBJ onLong(void *sum, JSINT64 value) { return sum; }
static JSOBJ onDouble(void *sum, double value) { return sum; }
static JSOBJ onString(void *sum, JSUINT32 *start, JSUINT32 *end) {
  addBytes(sum, start, (end - start) * sizeof *start);
  return sum;
}
static void onKey(void *sum, JSOBJ object, JSOBJ name, JSOBJ value) {}
static void onItem(void *sum, JSOBJ array, JSOBJ value) {}

// This stands in for the double-conversion library.
double dconv_s2d(void *converter, const char *digits, int size, int *taken) {
  char *end;
  double value = strtod(digits, &end);
  *taken = end - digits;
  return value;
}

uint64_t run(const char *text, size_t size, bool isThorough) {
  Checksum sum = {1, isThorough};
  JSONObjectDecoder decoder = {.newString = onString,
                               .objectAddKey = onKey,
                               .arrayAddItem = onItem,
                               .newTrue = onOther,
                               .newFalse = onOther,
                               .newNull = onOther,
                               .newObject = onOther,
                               .newArray = onOther,
                               .newInt = onInt,
                               .newLong = onLong,
                               .newDouble = onDouble,
                               .malloc = malloc,
                               .free = free,
                               .realloc = realloc,
                               .prv = &sum};
  return JSON_DecodeObject(&decoder, text, size) ? sum.value : 0;
}
