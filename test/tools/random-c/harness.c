// Runs both builds of each scanner in the section `cases` on the same memory,
// and compares their results, their calls and all that they could have written.
// An input is dropped if the reference faults, traps or runs too long on it.
//
// usage: PROGRAM TRIALS LONGEST_TEXT
// For each scanner it prints a line: its seed, the first difference if there
// was one, and the number of calls that were compared. Tabs stand for line
// breaks.
#include "harness.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>

extern Case firstCase[] __asm__("__start_cases"), lastCase[] __asm__(
                                                      "__stop_cases");

static const char *const zoneNames[ZoneCount] = {
    "input",       "read-only input", "twin", "output",
    "wide output", "table",           "state"};

static sigjmp_buf escape;
static volatile sig_atomic_t isRunning;
static void *faultAddress;
static long fuel;

_Noreturn void giveUp(void) { siglongjmp(escape, SIGXCPU); }

// The reference is built to call this from its blocks.
void useFuel(void) __asm__("__sanitizer_cov_trace_pc");
void useFuel(void) {
  if (--fuel < 0)
    giveUp();
}

static void onSignal(int number, siginfo_t *info, void *context) {
  if (!isRunning && number == SIGVTALRM)
    return;
  if (!isRunning)
    _Exit(2);
  faultAddress = info->si_addr;
  siglongjmp(escape, number);
}

typedef struct {
  int signal;
  u64 result;
  Calls calls;
} Outcome;

static Outcome run(Scanner *scanner, const Trial *trial) {
  static Outcome outcome;
  startCalls(trial);
  fuel = 20000 + 50 * trial->length;
  int signal = sigsetjmp(escape, 0);
  if (!signal) {
    isRunning = true;
    outcome.result = scanner(trial->state, &trial->hooks);
  }
  isRunning = false;
  outcome.signal = signal;
  outcome.calls = finishCalls();
  return outcome;
}

typedef struct {
  u8 *zones[ZoneCount];
  State global;
} Snapshot;
static Snapshot before, expected;

static void save(Snapshot *snapshot) {
  for (enum Zone zone = 0; zone < ZoneCount; ++zone)
    memcpy(snapshot->zones[zone], writable(zoneStart(zone)), zoneSize);
  memcpy(&snapshot->global, &global, sizeof global);
}

static void restore(const Snapshot *snapshot) {
  for (enum Zone zone = 0; zone < ZoneCount; ++zone)
    memcpy(writable(zoneStart(zone)), snapshot->zones[zone], zoneSize);
  memcpy(&global, &snapshot->global, sizeof global);
}

static Changes compare(const void *first, const void *second, size_t size) {
  const u8 *a = first, *b = second;
  if (!memcmp(a, b, size))
    return (Changes){0, 0};
  Changes changes = {0, size};
  while (a[changes.first] == b[changes.first])
    ++changes.first;
  while (changes.end > 64 &&
         !memcmp(a + changes.end - 64, b + changes.end - 64, 64))
    changes.end -= 64;
  while (a[changes.end - 1] == b[changes.end - 1])
    --changes.end;
  return changes;
}

// What the reference changed in an object, as far as that lies in `zone`.
static Changes findChanges(enum Zone zone, const void *start, size_t size) {
  if (!isInZone(zone, start, 0))
    return (Changes){0, 0};
  size_t offset = (const u8 *)start - zoneStart(zone);
  return compare(before.zones[zone] + offset, expected.zones[zone] + offset,
                 size < zoneSize - offset ? size : zoneSize - offset);
}

static void printAddress(const char *name, const void *address) {
  long distance = (long)address - (long)(zoneStart(0) - zoneSize / 2);
  u64 zone = (u64)distance / (2 * zoneSize);
  if (zone < ZoneCount)
    printf("%s %s%+ld", name, zoneNames[zone],
           (long)address - (long)zoneStart(zone));
  else
    printf("%s %p", name, address);
}

static void printTrial(const Trial *trial) {
  const State *state = &before.global;
  printf("\tZones have %zu bytes.", zoneSize);
  printAddress(" s =", trial->state);
  printAddress(", inner =", state->inner);
  printAddress(", total =", state->total);
  printAddress(", table =", state->table);
  printAddress(", twin =", state->twin);
  printAddress("\tin: base =", state->in.base);
  printf(", at = %zu, size = %zu", state->in.at, state->in.size);
  for (int number = 0; number < 2; ++number) {
    const Output *out = &state->out[number];
    printf("\tout[%d]:", number);
    printAddress(" base =", out->base);
    printf(", length = %zu, capacity = %zu", out->length, out->capacity);
  }
  printf("\tquote = %d, mask = %d, options = %d, parts = %d, last = %d, mode = "
         "%d, "
         "hook = %d\ttext:",
         state->quote, state->mask, state->options, state->parts, state->last,
         state->mode, trial->hooks.hook != 0);
  restore(&before);
  for (size_t at = 0; at < trial->length * trial->scanner->stride && at < 1024;
       ++at)
    printf("%s%02x", at % 32 ? "" : "\t  ", trial->text[at]);
}

// Prints the first difference, after the start of the scanner's line.
static bool differs(Outcome right, Outcome got) {
  if (got.signal == SIGVTALRM)
    return printf(" it does not end");
  if (got.signal) {
    printf(" %s", strsignal(got.signal));
    printAddress(" at", faultAddress);
    return true;
  }
  if (got.result != right.result)
    return printf(" the result is %lu, not %lu", got.result, right.result);
  if (got.calls.count != right.calls.count)
    return printf(" it makes %lu calls, not %lu", got.calls.count,
                  right.calls.count);
  for (enum Zone zone = 0; zone < ZoneCount; ++zone) {
    const u8 *bytes = zoneStart(zone);
    Changes wrong = compare(bytes, expected.zones[zone], zoneSize);
    if (wrong.end)
      return printf(
          " memory differs from %s+%zu to +%zu, and starts with %d, not %d",
          zoneNames[zone], wrong.first, wrong.end, bytes[wrong.first],
          expected.zones[zone][wrong.first]);
  }
  Changes wrong = compare(&global, &expected.global, sizeof global);
  if (wrong.end)
    return printf(" `global` differs at byte %zu", wrong.first);
  if (got.calls.hash != right.calls.hash)
    return printf(" a call gets other arguments, or finds other memory");
  return false;
}

enum Verdict { Undefined, Same, Different };

static enum Verdict check(Trial *trial) {
  setUp(trial);
  save(&before);
  Outcome right = run(trial->scanner->reference, trial);
  if (right.signal)
    return Undefined;
  save(&expected);
  restore(&before);
  if (!differs(right, run(trial->scanner->tested, trial)))
    return Same;
  printTrial(trial);
  return Different;
}

static void recordChanges(Trial *trial) {
  const State *state = &before.global;
  for (int number = 0; number < 2; ++number)
    trial->outputChanges[number] =
        findChanges(OutputZone + number, state->out[number].base, zoneSize);
  trial->stateChanges = findChanges(StateZone, trial->state, sizeof(State));
  trial->totalChanges = findChanges(StateZone, state->total, sizeof(size_t));
  trial->stateZoneChanges =
      findChanges(StateZone, zoneStart(StateZone), zoneSize);
}

static void checkScanner(const Case *scanner, u64 trials) {
  // The reference gives up by itself long before this.
  struct itimerval limit = {{2, 0}, {2, 0}};
  startScanner(scanner);
  printf("%lu", scanner->seed);
  u64 defined = 0;
  enum Verdict verdict = Same;
  for (u64 number = 0; number < trials && verdict != Different; ++number) {
    if (number % 64 == 0)
      setitimer(ITIMER_VIRTUAL, &limit, 0);
    Trial trial = {scanner, number};
    verdict = check(&trial);
    defined += verdict != Undefined;
    if (verdict != Same)
      continue;
    // A store of the value that is there already shows only where it cannot be
    // made, and a check for overlap tends to be wrong at its very edge.
    recordChanges(&trial);
    bool hasOutput = trial.outputChanges[0].end || trial.outputChanges[1].end;
    trial.fit = number % 3 == 0 ? Tight : hasOutput ? Touching : Loose;
    if (trial.fit != Loose) {
      verdict = check(&trial);
      defined += verdict != Undefined;
    }
  }
  printf("\t%lu\n", defined);
  fflush(stdout);
}

int main(int argc, char **argv) {
  mapZones(atol(argv[2]));
  for (enum Zone zone = 0; zone < ZoneCount; ++zone) {
    before.zones[zone] = malloc(zoneSize);
    expected.zones[zone] = malloc(zoneSize);
  }
  struct sigaction action = {.sa_sigaction = onSignal,
                             .sa_flags = SA_SIGINFO | SA_NODEFER};
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGVTALRM};
  for (size_t number = 0; number < sizeof signals / sizeof *signals; ++number)
    sigaction(signals[number], &action, 0);
  for (const Case *scanner = firstCase; scanner < lastCase; ++scanner)
    checkScanner(scanner, atol(argv[1]));
}
