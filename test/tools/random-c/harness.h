// The memory that scanners run in, and one call's place in it.
#ifndef JOINIR_RANDOM_C_HARNESS_H
#define JOINIR_RANDOM_C_HARNESS_H

#include "scanner.h"

#include <stdbool.h>

// Each zone is some pages between unreadable ones. The page before the zone of
// the states and the page after it can be read, but not written.
enum Zone {
  InputZone,
  ReadOnlyZone,
  TwinZone,
  OutputZone,
  WideZone,
  TableZone,
  StateZone,
  ZoneCount
};

extern size_t zoneSize, longestText;
// Makes room for texts of up to `longest` elements.
void mapZones(size_t longest);
u8 *zoneStart(enum Zone zone);
u8 *zoneEnd(enum Zone zone);
bool isInZone(enum Zone zone, const void *start, size_t size);
// The same byte, in a mapping where all can be written.
void *writable(const void *address);

// The first and the last byte, plus one, that a call changed in some object.
typedef struct {
  size_t first, end;
} Changes;

typedef struct {
  const Case *scanner;
  u64 number;
  // A trial may be repeated with what is known of its changes. What lies beyond
  // them is then unwritable, or the end of the output just overlaps something.
  enum { Loose, Tight, Touching } fit;
  Changes outputChanges[2], stateChanges, totalChanges, stateZoneChanges;

  State *state;
  Hooks hooks;
  // The elements of the input, however far its bound claims to go.
  const u8 *text;
  size_t length;
} Trial;

static inline u64 getSeed(const Trial *trial) {
  return (trial->scanner->seed << 24) + trial->number;
}

void startScanner(const Case *scanner);
// Fills the zones and `global`. The same trial always gets the same contents.
void setUp(Trial *trial);

// The calls that a scanner has made since `startCalls`.
typedef struct {
  u64 count, hash;
} Calls;
void startCalls(const Trial *trial);
Calls finishCalls(void);
int recordHook(int value);

// Ends a call of the reference on an input where it is not defined.
_Noreturn void giveUp(void);

// A number below `limit`, from SplitMix64.
static inline u64 draw(u64 *random, u64 limit) {
  u64 bits = *random += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (bits >> 32) * limit >> 32;
}

#endif // JOINIR_RANDOM_C_HARNESS_H
