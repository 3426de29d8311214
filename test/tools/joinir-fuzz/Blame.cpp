//===- Blame.cpp - Tell upstream's faults from ours -----------------------===//
// The dataflow passes of MLIR 22 go wrong on some IR that has nothing to do
// with JoinIR: `sccp` on `(a + b) - a` where only the first `b` is a constant,
// `remove-dead-values` on code that is never reached, and
// `int-range-optimizations` on some loops of branches. A failure is put down to
// such a pass only if its input was right, and if the pass also breaks that
// input once no `joinir` op is left in it.
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;

std::optional<std::string> fuzz::blameUpstream(const RandomProgram &program,
                                               const Route &route,
                                               MLIRContext &context) {
  auto fails = [&](const std::string &pipeline) {
    return findFailure(program, Route{route.name, pipeline}, context)
        .has_value();
  };
  std::string before;
  for (const std::string &pass : route.getPasses()) {
    if (!fails(before + pass)) {
      before += pass + ",";
      continue;
    }
    if (!llvm::is_contained(
            {"sccp", "remove-dead-values", "int-range-optimizations"}, pass))
      return std::nullopt;
    for (const char *lowering :
         {"convert-joinir-to-cf", "convert-joinir-to-scf"})
      if (!fails(before + lowering) && fails(before + lowering + "," + pass))
        return pass;
    return std::nullopt;
  }
  return std::nullopt;
}
