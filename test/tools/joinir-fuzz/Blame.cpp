//===- Blame.cpp - Tell upstream's faults from ours -----------------------===//
// The dataflow passes of MLIR 22 go wrong on some IR that has nothing to do
// with JoinIR: `sccp` on `(a + b) - a` where only the first `b` is a constant,
// `remove-dead-values` on code that is never reached, and
// `int-range-optimizations` on some loops of branches. A failure is put down to
// such a pass only if its input was right, and if the pass also breaks that
// input once no `joinir` op is left in it.
//
// `canonicalize`, which `inline` also runs, hangs or crashes on some cycles
// of branches. A wrong result from it always counts as ours, since the
// lowerings must steer around those.
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;

static bool isKnownFault(StringRef pass, StringRef failure) {
  if (pass == "canonicalize" || pass == "inline")
    return failure.contains("did not finish in time") ||
           failure.contains("it crashed");
  return llvm::is_contained(
      {"sccp", "remove-dead-values", "int-range-optimizations"}, pass);
}

std::optional<std::string> fuzz::blameUpstream(ArrayRef<RandomProgram> programs,
                                               const Route &route,
                                               MLIRContext &context) {
  auto tryPasses = [&](const std::string &pipeline) {
    // What `remove-dead-values` does depends on addresses.
    int tries = StringRef(pipeline).contains("remove-dead-values") ? 16 : 1;
    std::optional<std::string> failure;
    while (!failure && tries-- > 0)
      failure = findFailure(programs, Route{route.name, pipeline}, context);
    return failure;
  };
  std::string before;
  for (const std::string &pass : route.getPasses()) {
    // What this leaves cannot be interpreted.
    if (StringRef(pass).starts_with("joinir-to-llvm"))
      break;
    std::optional<std::string> failure = tryPasses(before + pass);
    if (!failure) {
      before += pass + ",";
      continue;
    }
    if (!isKnownFault(pass, *failure))
      break;
    for (const char *lowering :
         {"convert-joinir-to-cf", "convert-joinir-to-scf"})
      if (!tryPasses(before + lowering) &&
          tryPasses(before + lowering + "," + pass))
        return pass;
    break;
  }
  return std::nullopt;
}
