// Maps the memory that scanners run in, twice.
#define _GNU_SOURCE
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

// An output may overwrite the low bytes of a pointer to this state. So that it
// cannot then lead to the harness's own variables, nothing else is near.
enum { Nearby = 1 << 16 };
__attribute__((section("isolated"), aligned(Nearby))) State global;
__attribute__((section("isolated"), aligned(Nearby),
               used)) static u8 afterGlobal;
size_t zoneSize, longestText;
static u8 *zones, *writableZones;

u8 *zoneStart(enum Zone zone) { return zones + (2 * zone + 1) * zoneSize; }
u8 *zoneEnd(enum Zone zone) { return zoneStart(zone) + zoneSize; }

bool isInZone(enum Zone zone, const void *start, size_t size) {
  return size <= zoneSize &&
         (u64)start - (u64)zoneStart(zone) <= zoneSize - size;
}

void *writable(const void *address) {
  return writableZones + ((const u8 *)address - zones);
}

void mapZones(size_t longest) {
  size_t page = sysconf(_SC_PAGESIZE);
  // An element has up to 8 bytes, and may become two of 4 bytes.
  zoneSize = ((8 * longest + 256) / (2 * page) + 1) * 2 * page;
  longestText = longest;
  size_t size = (2 * ZoneCount + 1) * zoneSize;
  int file = memfd_create("zones", 0);
  // A text may overlap pointers, so a seed repeats only at the same address.
  zones = mmap((void *)(1UL << 37), size, PROT_NONE, MAP_SHARED, file, 0);
  writableZones = mmap(0, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (ftruncate(file, size) || zones == MAP_FAILED ||
      writableZones == MAP_FAILED) {
    perror("cannot map memory");
    exit(2);
  }
  mprotect((u8 *)&global + page, Nearby - page, PROT_NONE);
  mprotect(zoneStart(StateZone) - page, zoneSize + 2 * page, PROT_READ);
  for (enum Zone zone = 0; zone < ZoneCount; ++zone)
    mprotect(zoneStart(zone), zoneSize,
             PROT_READ | (zone == ReadOnlyZone ? 0 : PROT_WRITE));
}
