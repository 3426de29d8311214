// Lays out the text, outputs, tables and states of one trial. A trial that is
// repeated must draw the same numbers, so no draw depends on its changes.
#include "harness.h"

static u64 seed;
static u64 below(u64 limit) { return draw(&seed, limit); }
static bool percent(u64 chance) { return below(100) < chance; }
#define ONE_OF(...)                                                            \
  ((const long[]){                                                             \
      __VA_ARGS__})[below(sizeof((long[]){__VA_ARGS__}) / sizeof(long))]

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// Bytes to draw from: the scanner's sets, the bytes at their edges, and others.
typedef struct {
  u8 bytes[256];
  size_t size;
} Pool;
enum { NamedPool = 2, EdgePool, PlainPool, PoolCount };
static Pool pools[PoolCount];
static u8 kinds[256];

static u8 drawByte(int pool) {
  return pools[pool].size ? pools[pool].bytes[below(pools[pool].size)] : 'x';
}

void startScanner(const Case *scanner) {
  memset(pools, 0, sizeof pools);
  memset(kinds, 0, sizeof kinds);
  for (int byte = 0; byte < 256; ++byte)
    for (int set = 0; set < 3; ++set)
      kinds[byte] |= (scanner->sets[set][byte / 64] >> byte % 64 & 1) << set;
  for (int byte = 0; byte < 256; ++byte) {
    int kind = kinds[byte];
    bool isEdge = kind != kinds[(u8)(byte - 1)] ||
                  kind != kinds[(u8)(byte + 1)] || (!kind && kinds[byte ^ 128]);
    int isIn[PoolCount] = {kind & 1, kind & 2, kind & 4, isEdge, !kind && byte};
    for (int pool = 0; pool < PoolCount; ++pool)
      if (isIn[pool])
        pools[pool].bytes[pools[pool].size++] = byte;
  }
  for (enum Zone zone = 0; zone < ZoneCount; ++zone)
    memset(writable(zoneStart(zone)), 0, zoneSize);
}

// Runs from one pool after another, with other bytes strewn in.
static void makeText(u8 *text, size_t length) {
  u64 longestRun = ONE_OF(6, 40, 200, 2000, 2000);
  u64 rarity = ONE_OF(4, 20, 70, 300, 100000);
  for (size_t at = 0; at < length;) {
    int pool = ONE_OF(0, 0, 0, 1, PlainPool, PlainPool, PlainPool, PlainPool);
    int only = percent(12) ? drawByte(pool) : -1;
    for (size_t end = least(length, at + 1 + below(longestRun)); at < end; ++at)
      text[at] = only < 0 ? drawByte(pool) : only;
  }
  for (size_t at = below(2 * rarity); at < length;
       at += percent(25) ? 1 : 1 + below(2 * rarity))
    text[at] = drawByte(below(PoolCount));
}

// Bytes from one pool, so that some scan runs from end to end.
static void makeEvenText(u8 *text, size_t length, int pool) {
  int only = percent(length > 1000 ? 50 : 10) ? drawByte(pool) : -1;
  for (size_t at = 0; at < length; ++at)
    text[at] = only < 0 ? drawByte(pool) : only;
  if (length && percent(25))
    text[below(length)] = drawByte(below(PoolCount));
}

// Where `size` bytes touch an end of the zone, or cross between its pages.
static u8 *place(enum Zone zone, size_t size, size_t alignment) {
  size_t room = zoneSize - size;
  size_t across = zoneSize / 2 - below(least(size, zoneSize / 2) + 1);
  size_t offset = ONE_OF(room, room, room, room, room - below(64), 0, 0,
                         below(64), least(across, room));
  return zoneStart(zone) + offset / alignment * alignment;
}

// Writes the elements, amid bytes on which a scan that strays would go on.
static void putText(const Case *scanner, enum Zone zone, const u8 *start,
                    const u8 *text, size_t length) {
  memset(writable(zoneStart(zone)), length ? text[below(length)] : 0, zoneSize);
  u8 *bytes = writable(start);
  if (scanner->stride == 1) {
    memcpy(bytes, text, length);
    return;
  }
  for (size_t at = 0; at < length; ++at) {
    u64 value = text[at];
    if (scanner->width > 1 && below(150) == 0)
      value |= 1UL << (8 + below(8 * scanner->width - 8));
    memcpy(bytes + at * scanner->stride + scanner->offset, &value,
           scanner->width);
  }
}

// Some faults need one length modulo the size of a block. So every other trial
// is part of a sweep over those, with even texts at each end of the zone.
static size_t chooseText(const Trial *trial, u8 *text) {
  u64 step = trial->number / 2;
  size_t length;
  if (longestText > 1000) {
    length = longestText - below(longestText / 8);
    makeEvenText(text, length,
                 ONE_OF(0, 0, 1, NamedPool, NamedPool, PlainPool, PlainPool));
  } else if (trial->number % 2) {
    length = (step / 4 * 27 + trial->scanner->seed) % 64 +
             64 * ONE_OF(0, 0, 1, 1, 1, 2, 4, 8);
    makeEvenText(text, length, step % 2 ? PlainPool : percent(20));
  } else {
    length = below(1 + ONE_OF(3, 20, 70, 140, 140, 200, 300, longestText));
    makeText(text, length);
  }
  return length;
}

static void setUpInput(Trial *trial, State *state, u8 *text) {
  const Case *scanner = trial->scanner;
  size_t length = chooseText(trial, text);
  // The scanner's word, or the start of it, lies anywhere or at the very end.
  for (int copies = scanner->word[0] | scanner->word[1] ? below(4) : 0;
       copies > 0 && length > 4; --copies) {
    size_t size = ONE_OF(1, 2, 3, 4, 4);
    size_t at = percent(25) ? length - size : below(length - size);
    for (size_t next = 0; next < size; ++next)
      text[scanner->isBackward ? length - 1 - at - next : at + next] =
          scanner->word[next];
  }
  bool lies = !scanner->isBackward && percent(12);
  if (length && (scanner->needsTerminator || percent(lies ? 100 : 30)))
    text[scanner->isBackward ? 0 : length - 1] =
        scanner->needsTerminator && percent(85) ? 0
                                                : drawByte(below(PoolCount));
  enum Zone zone =
      !scanner->writesInput && percent(30) ? ReadOnlyZone : InputZone;
  const u8 *base = place(zone, length * scanner->stride, scanner->alignment);
  if (trial->number % 2)
    base = trial->number & 4 ? zoneStart(zone)
                             : zoneEnd(zone) - length * scanner->stride;
  putText(scanner, zone, base, text, length);
  trial->text = base;
  trial->length = length;

  size_t at = percent(70) || scanner->isBackward ? 0 : below(length + 2);
  size_t size = length + (lies ? ONE_OF(1, 100, 30000, 1L << 40) : 0);
  state->in = (Input){
      base, base + at * scanner->stride, base + size * scanner->stride, at,
      size, at < size ? size - at : 0,   length ? text[0] : -1};

  // The twin may end where it first differs.
  u8 twin[longestText];
  memcpy(twin, text, length);
  if (length && percent(70)) {
    size_t differs = below(length);
    twin[differs] ^= 1 << below(8);
    if (!scanner->isBackward && percent(40))
      length = differs + 1;
  }
  state->twin = place(TwinZone, length * scanner->stride, scanner->alignment);
  putText(scanner, TwinZone, state->twin, twin, length);
  if (percent(12))
    state->twin = base + ONE_OF(0, 1, -1, 3, -16) * scanner->stride;
}

// The table may end after the last entry that the text selects.
static void setUpTables(State *state, const u8 *text, size_t length) {
  u8 noise = percent(50) ? 0xf8 : 0;
  u8 factor = below(256);
  for (int byte = 0; byte < 256; ++byte)
    state->kinds[byte] = (kinds[byte] & 3) | (byte * factor & noise);
  if (percent(30))
    state->kinds[length ? text[below(length)] : 0] ^= 1 + below(3);
  size_t size = percent(60) ? 256 : 1;
  for (size_t at = 0; at < length; ++at)
    size = text[at] < size ? size : text[at] + 1U;
  u8 *table = place(TableZone, size, 1);
  memcpy(table, state->kinds, size);
  state->table = table;
}

// The start of a field, and mostly of one that the scanner is known to change.
static u8 *chooseField(const Trial *trial, State *inner) {
  Changes changes = trial->stateZoneChanges;
  u8 *changed =
      zoneStart(StateZone) + ONE_OF(changes.first, changes.end - 1) / 8 * 8;
  u8 *any =
      (u8 *)(percent(70) ? trial->state : inner) +
      ONE_OF(offsetof(State, in) + 8 * below(7),
             offsetof(State, out) + 8 * below(5),
             offsetof(State, quote) + below(5),
             offsetof(State, small) + 8 * below(4), offsetof(State, kinds));
  return percent(50) && changes.end ? changed : any;
}

static void setUpOutput(const Trial *trial, State *state, int number) {
  const Case *scanner = trial->scanner;
  size_t size = number ? scanner->wideSize : 1;
  size_t alignment = number ? scanner->wideAlignment : 1;
  enum Zone zone = OutputZone + number;
  size_t room = 2 * trial->length + 16;
  size_t capacity = percent(50) ? room : below(room);
  if (scanner->checksCapacity)
    room = capacity;
  u8 *base = place(zone, room * size, alignment);
  memset(zoneStart(zone), ONE_OF(0xa5, 0x5a, 0xff), zoneSize);
  size_t written = (trial->outputChanges[number].end + size - 1) / size * size;
  if (trial->fit == Tight)
    base = zoneEnd(zone) - written;

  const u8 *over[] = {trial->text +
                          ONE_OF(0, 0, 0, 1, -1, 2, -2, 15, -20, 40, 70),
                      state->table + below(256) - below(40),
                      chooseField(trial, state->inner) - below(GapSize),
                      state->out[0].base + ONE_OF(0, 1, -1, 8, 33)};
  const u8 *touched[] = {trial->text + ONE_OF(0, trial->length - 1),
                         state->table + drawByte(below(PoolCount)),
                         chooseField(trial, state->inner), state->out[0].base};
  int choice = number ? ONE_OF(0, 0, 1, 3, 3) : ONE_OF(0, 0, 1, 2, 2, 2);
  size_t overlap = ONE_OF(1, 1, 1, 2, 8, 20);
  const u8 *other = trial->fit == Touching ? touched[choice] + overlap - written
                                           : over[choice];
  bool overlaps =
      percent(20) ? trial->fit != Tight : trial->fit == Touching && written;
  // C lets only bytes overwrite a state.
  if (overlaps && !(number && isInZone(StateZone, touched[choice], 0)))
    base = (u8 *)((u64)other / alignment * alignment);
  size_t length = percent(75) ? 0 : below(least(capacity, 9) + 1);
  state->out[number] = (Output){base, base + length * size,
                                base + capacity * size, length, capacity};
}

// A tight trial has the fields before or after those that change in a page that
// cannot be written.
static State *placeState(const Trial *trial) {
  bool protectsFront = percent(35);
  if (trial->fit != Tight)
    return (State *)(zoneStart(StateZone) + 2048);
  Changes changes = trial->stateChanges;
  return (State *)(protectsFront && changes.end
                       ? zoneStart(StateZone) - changes.first / 8 * 8
                       : zoneEnd(StateZone) - (changes.end + 7) / 8 * 8);
}

void setUp(Trial *trial) {
  seed = getSeed(trial);
  State state;
  memset(&state, 0, sizeof state);
  State *outer = trial->state = placeState(trial);
  State *inner = percent(30) ? outer : (State *)(zoneStart(StateZone) + 4096);
  state.inner = inner;
  u8 text[longestText];
  setUpInput(trial, &state, text);
  setUpTables(&state, text, trial->length);
  if (percent(4))
    state.table = percent(50) ? outer->kinds : outer->kinds - below(48);
  setUpOutput(trial, &state, 0);
  setUpOutput(trial, &state, 1);

  state.quote = drawByte(ONE_OF(0, 1, NamedPool, NamedPool, EdgePool));
  state.mask = ONE_OF(1, 1, 2, 3, 0x81, 0);
  state.options = percent(45) ? 0 : below(8);
  state.parts = below(4);
  state.last = drawByte(below(PoolCount));
  state.mode = ONE_OF(0, 0, 0, 1, 2);
  for (int slot = 0; slot < 3; ++slot) {
    state.count[slot] = ONE_OF(0, 0, 0, 1, 77, -20, 0xffffffe0);
    state.small[slot % 2] = ONE_OF(0, 0, 5, 250, -30);
  }
  trial->hooks.hook = percent(15) ? recordHook : 0;

  // A word that a tight trial does not change cannot be written.
  size_t *own = trial->fit == Tight && !trial->totalChanges.end
                    ? (size_t *)(zoneEnd(StateZone) + 2048)
                    : (size_t *)(zoneStart(StateZone) + 6144);
  *(size_t *)writable(own) = 0;
  State *owner = percent(20) ? &global : percent(50) ? outer : inner;
  size_t *fields[] = {owner->count,          owner->count + 1,
                      owner->count + 2,      &owner->in.at,
                      &owner->in.size,       &owner->in.left,
                      &owner->out[0].length, &owner->out[0].capacity};
  size_t *field = fields[below(percent(60) ? 3 : 8)];
  state.total = percent(60) ? own : field;

  // The text may lie in a gap of the state, and run on into its fields.
  if (percent(5) && trial->scanner->stride == 1) {
    u8 *gaps[] = {state.gap0, state.gap1, state.gap2, state.gap3};
    size_t size = least(trial->length, GapSize);
    u8 *start = gaps[below(4)] + GapSize - size;
    memcpy(start, text, size);
    const u8 *base = (u8 *)outer + (start - (u8 *)&state);
    size += below(48);
    state.in = (Input){base, base, base + size, 0, size, size, 'x'};
  }
  memcpy(&global, &state, sizeof state);
  memcpy(writable(outer), &state, sizeof state);
  memcpy(writable(inner), &state, sizeof state);
}
