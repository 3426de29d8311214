//===- StateLoops.h - Loops that have a second entry ------------*- C++ -*-===//
// A generated parser can resume in the middle of each state:
//
//   again:  if (++p == end) goto out;
//   case 5: if (isName(*p)) goto again;
//
// LLVM sees no loop in such a cycle. But a nest's copy needs only one entry,
// since the old blocks stay to finish a trip that starts elsewhere (see
// Nest.h).
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_LLVMPLUGIN_STATELOOPS_H
#define JOINIR_LIB_LLVMPLUGIN_STATELOOPS_H

#include "llvm/Analysis/LoopInfo.h"

namespace llvm::nests {

/// Adds to `loops` the innermost cycles that have two entries, and returns
/// them. No block of such a loop dominates its header. LLVM's analyses of loops
/// must not be given `loops` afterwards.
SmallVector<Loop *> addStateLoops(Function &function,
                                  const DominatorTree &dominators,
                                  LoopInfo &loops);

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_STATELOOPS_H
