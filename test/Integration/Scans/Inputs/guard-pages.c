// Compares each vectorised kernel with its scalar twin, on buffers of every
// length from 0 to 200, and some longer, that touch an unreadable page at one
// end or the other. `kernels.inc` lists the kernels.

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#ifdef MEMREFS
#define BUFFER_TYPES uint8_t *, uint8_t *, size_t, size_t, size_t
#define BUFFER(data, size) data, data, 0, size, 1
#else
#define BUFFER_TYPES uint8_t *
#define BUFFER(data, size) data
#endif

typedef uint64_t Kernel(BUFFER_TYPES, BUFFER_TYPES, BUFFER_TYPES, size_t,
                        size_t);
#define KERNEL(name) Kernel name, scalar_##name;
#include "kernels.inc"
#undef KERNEL

static const struct {
  const char *name;
  Kernel *vector, *scalar;
} kernels[] = {
#define KERNEL(name) {#name, name, scalar_##name},
#include "kernels.inc"
};

// A multiple of any page size.
enum { page = 65536, longest = 1500 };

static uint8_t *mapGuardedPage(void) {
  uint8_t *start =
      mmap(0, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(start + page, page, PROT_READ | PROT_WRITE);
  return start + page;
}

static unsigned draw(unsigned below) {
  static uint64_t state;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (state >> 33) % below;
}

// Runs of one kind of byte, with others strewn in more or less thickly.
static void fill(uint8_t *text, size_t size, unsigned kind) {
  static const char *const kinds[] = {" ",      " \t\n", "0123456789",   "1",
                                      "abcdef", "aZ_9",  "\x80\xc3\xff", 0};
  static const uint8_t marks[] = " \n,\"\\0a\x80\xff";
  const char *run = kinds[kind];
  unsigned rarity = 1u << 2 * draw(7);
  for (size_t i = 0; i < size; ++i)
    text[i] = draw(rarity + 1) == 0 ? marks[draw(sizeof marks)]
              : run                 ? run[draw(strlen(run))]
                                    : draw(256);
  if (size && draw(2))
    text[size - 1] = 0;
}

static int agree(uint8_t *pages[3], size_t size, unsigned kind, int atEnd) {
  static uint8_t text[longest], written[longest];
  size_t offset = atEnd ? page - size : 0;
  uint8_t *a = pages[0] + offset, *b = pages[1] + offset,
          *out = draw(3) ? pages[2] + offset : a;
  fill(text, size, kind);
  memcpy(b, text, size);
  for (unsigned changes = size ? draw(3) : 0; changes; --changes)
    b[draw(size)] ^= 128;
  size_t from = draw(2) ? 0 : draw(size + 3),
         to = draw(4) ? size : draw(size + 1);

  for (size_t k = 0; k < sizeof kernels / sizeof *kernels; ++k) {
    // C wants wider elements aligned.
    if ((uintptr_t)a % 8 && strstr(kernels[k].name, "wide"))
      continue;
    uint64_t results[2];
    for (int isVector = 0; isVector < 2; ++isVector) {
      memcpy(written, out, size);
      memset(out, 1, size);
      memcpy(a, text, size);
      results[isVector] = (isVector ? kernels[k].vector : kernels[k].scalar)(
          BUFFER(a, size), BUFFER(b, size), BUFFER(out, size), from, to);
    }
    if (results[0] != results[1] || memcmp(written, out, size)) {
      printf("%s differs on %zu bytes, from %zu to %zu\n", kernels[k].name,
             size, from, to);
      return 0;
    }
  }
  return 1;
}

int main(void) {
  uint8_t *pages[3] = {mapGuardedPage(), mapGuardedPage(), mapGuardedPage()};
  for (size_t size = 0; size <= longest; size += size < 200 ? 1 : 13)
    for (unsigned round = 0; round < 32; ++round)
      if (!agree(pages, size, round % 8, round / 8 % 2))
        return 1;
  printf("%zu kernels agree\n", sizeof kernels / sizeof *kernels);
}
