//===- Limits.cpp - Stack sizes -------------------------------------------===//
#include "joinir/Support/Limits.h"

#include <algorithm>
#include <pthread.h>
#include <sys/resource.h>

/// Linux keeps at least 128 MiB free below the main thread's stack, whatever
/// the limit was when the process started.
static constexpr rlim_t wantedStackSize = rlim_t{120} << 20;

void mlir::joinir::enlargeStacks() {
  rlimit limit{};
  if (getrlimit(RLIMIT_STACK, &limit) == 0 &&
      limit.rlim_cur < wantedStackSize) {
    limit.rlim_cur = std::min(wantedStackSize, limit.rlim_max);
    setrlimit(RLIMIT_STACK, &limit);
  }
#ifdef __GLIBC__
  // MLIR's thread pool has no say in the size of its stacks.
  pthread_attr_t attributes;
  if (pthread_getattr_default_np(&attributes) == 0) {
    pthread_attr_setstacksize(&attributes, wantedStackSize);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
  }
#endif
}

size_t mlir::joinir::getStackBudget() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  // The rest is for the caller's frames and for reporting the error.
  return std::min(wantedStackSize, limit.rlim_cur) / 8 * 7;
}
