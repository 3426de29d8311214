//===- Candidates.h - Which loops may hold a scan ---------------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_CANDIDATES_H
#define JOINIR_LIB_LLVMPLUGIN_CANDIDATES_H

#include "Instructions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

#include <optional>

namespace llvm::nests {

using Blocks = SmallSetVector<BasicBlock *, 16>;

/// The blocks of the cycles through `header` that stay in `isAllowed` blocks,
/// `header` first. Empty if there is no such cycle.
Blocks findCycles(BasicBlock *header,
                  function_ref<bool(BasicBlock &)> isAllowed);

/// The blocks of the trips of `loop` that have nothing that a scan could not
/// skip.
Blocks findSkippableTrips(const Loop &loop, Roles &roles);

/// Whether a pragma, or a pass that has vectorized `loop` already, says to
/// leave it alone.
bool isVectorizingForbidden(const Loop &loop);

/// Whether the edges into `loop` can be made to lead to a copy of it.
bool canBeEntered(const Loop &loop);

/// Why a loop does not leave LLVM.
struct Refusal {
  /// One of the tags in docs/LoopShapes.md or docs/Plugin.md.
  StringRef tag;
  std::string message;
};

/// Returns nothing if `loop` may hold a scan. This is only a filter that saves
/// time: whether there is a scan is for the passes to say.
std::optional<Refusal> checkCandidate(const Loop &loop, Roles &roles);

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_CANDIDATES_H
