// The functions that scanners call. What they do depends on the trial alone, so
// both builds of a scanner meet the same.
#include "harness.h"

#include <sys/mman.h>

static const Trial *trial;
static Calls calls;
static u64 seed;
static bool isInputFreed;

void startCalls(const Trial *next) {
  trial = next;
  calls = (Calls){0, 0};
  seed = ~getSeed(next);
}

Calls finishCalls(void) {
  if (isInputFreed)
    mprotect(zoneStart(InputZone), zoneSize, PROT_READ | PROT_WRITE);
  isInputFreed = false;
  return calls;
}

static void mix(u64 value) {
  calls.hash = (calls.hash ^ calls.hash >> 29) * 1000003 + value;
}

static void mixWords(const void *start, size_t size) {
  u64 sum = 0;
  for (size_t at = 0; at < size / 8; ++at)
    sum += ((const Long *)start)[at] ^ at * 0x0101010101010101;
  mix(sum);
}

void note(u64 value) {
  mix(value);
  // What the loop has stored so far must be in memory by now.
  const State *states[] = {trial->state, trial->state->inner, &global};
  for (int number = 0; number < 3; ++number) {
    const State *state = states[number];
    mixWords(&state->in, sizeof state->in);
    mixWords(state->out, sizeof state->out);
    mixWords(&state->quote, state->gap3 - &state->quote + 4);
    mixWords(state->small, sizeof state->small + sizeof state->count);
  }
  if (++calls.count < 3 || calls.count == 20) {
    mixWords(zoneStart(OutputZone), zoneSize);
    mixWords(zoneStart(WideZone), zoneSize);
  }
}

int recordHook(int value) {
  note(value);
  return value % 16 == 10;
}

void emit(const void *bytes, size_t size) {
  note(size);
  if (size > 4 * zoneSize)
    giveUp();
  for (size_t at = 0; at < size; ++at)
    mix(((const u8 *)bytes)[at]);
}

void poke(const void *address, int byte) {
  note(byte);
  *(u8 *)address = byte;
}

void meddle(State *state) {
  note(1);
  u8 byte = trial->length
                ? *(u8 *)writable(trial->text + draw(&seed, trial->length))
                : 0;
  switch (draw(&seed, 6)) {
  case 0:
    state->quote = byte;
    break;
  case 1:
    state->mask ^= 3;
    break;
  case 2:
    state->options ^= 1 + draw(&seed, 7);
    break;
  case 3:
    state->count[draw(&seed, 3)] += 1000;
    break;
  case 4:
    state->kinds[byte] ^= 3;
    break;
  default:
    ((u8 *)state->table)[byte] ^= 3;
  }
}

// The next piece is a part of the first. It replaces that in the same memory,
// or lies elsewhere, and then the first may be gone.
int refill(Input *in) {
  note(2);
  size_t stride = trial->scanner->stride;
  if (!trial->length || draw(&seed, 3) == 0)
    return 0;
  size_t length = 1 + draw(&seed, trial->length);
  const u8 *piece =
      trial->text + draw(&seed, trial->length - length + 1) * stride;
  u8 *base = (u8 *)trial->text + (trial->length - length) * stride;
  if (isInputFreed || draw(&seed, 2)) {
    base = zoneEnd(TwinZone) - length * stride;
    if (!isInputFreed && draw(&seed, 16) == 0) {
      mprotect(zoneStart(InputZone), zoneSize, PROT_NONE);
      isInputFreed = true;
    }
  }
  memmove(writable(base), writable(piece), length * stride);
  *in = (Input){base,   base,       base + length * stride, 0, length,
                length, in->current};
  return 1;
}

// The larger buffer lies at one end of its zone.
int grow(Output *out, size_t elementSize) {
  note(3);
  enum Zone zone = isInZone(WideZone, out->base, 0) ? WideZone : OutputZone;
  if (out->capacity > zoneSize)
    return 0;
  size_t capacity = out->capacity + 4 + draw(&seed, draw(&seed, 2) ? 20 : 300);
  size_t size = capacity * elementSize;
  if (size > zoneSize || draw(&seed, 30) == 0)
    return 0;
  u8 *base = draw(&seed, 3) ? zoneEnd(zone) - size : zoneStart(zone);
  if (isInZone(zone, out->base, out->capacity * elementSize))
    memmove(base, out->base, out->capacity * elementSize);
  *out = (Output){base, base + (out->top - out->base), base + size, out->length,
                  capacity};
  return 1;
}
