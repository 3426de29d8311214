//===- Heap.cpp - Collected memory ----------------------------------------===//

#include "Internal.h"

#include <cstdio>
#include <cstdlib>
#include <gc/gc.h>
#include <new>

namespace mlir::hako::runtime {

Globals globals;

/// Collecting a small heap more often than this only costs time.
static constexpr size_t minBytesBetweenCollections = size_t(16) << 20;

static void *reportNoMemory(size_t) {
  std::fflush(stdout);
  std::fputs("error: out of memory\n", stderr);
  std::_Exit(1);
}

void startCollector() {
  if (GC_is_init_called())
    return;
  // Under the JIT, the libraries' data would be all of LLVM's.
  GC_set_no_dls(1);
  // A substring may be the only reference to its buffer.
  GC_set_all_interior_pointers(1);
  GC_set_warn_proc(GC_ignore_warn_proc);
  GC_set_oom_fn(reportNoMemory);
  // Text is put together outside the collected heap.
  std::set_new_handler([] { reportNoMemory(0); });
  GC_set_min_bytes_allocd(minBytesBetweenCollections);
  GC_INIT();
  GC_add_roots(&globals, &globals + 1);
}

void *allocate(size_t size) { return GC_MALLOC(size); }

void *allocateBytes(size_t size) { return GC_MALLOC_ATOMIC(size); }

Root::Root(Tagged value) : value(value) {
  if (value.head < 0 && value.head > Array)
    return;
  startCollector();
  cell = static_cast<uint64_t *>(GC_MALLOC_UNCOLLECTABLE(sizeof *cell));
  *cell = value.payload;
}

Root::~Root() { GC_FREE(cell); }

} // namespace mlir::hako::runtime
