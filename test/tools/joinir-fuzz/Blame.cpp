//===- Blame.cpp - Tell upstream's faults from ours -----------------------===//
// The dataflow passes of MLIR 22 go wrong on some IR that has nothing to do
// with JoinIR: `sccp` on `(a + b) - a` where only the first `b` is a constant,
// `remove-dead-values` on code that is never reached, and
// `int-range-optimizations` on some loops of branches. A failure is put down to
// such a pass only if its input was right, and if the pass also breaks that
// input once no `joinir` op is left in it: after a lowering, or with the very
// same error after each such op has become one that means nothing to MLIR.
//
// `canonicalize`, which `inline` also runs, hangs or crashes on some cycles of
// branches, and the same rule holds for that. But the lowerings must steer
// around its wrong results. So one is upstream's only if the program's own ops
// provoke it: it must also come after each of the two plain lowerings.
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "mlir/Pass/Pass.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;

namespace {
/// Replaces each `joinir` op with an unregistered one of the same shape, so
/// that none of our traits, interfaces or folds can be to blame.
struct DisguisePass : PassWrapper<DisguisePass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DisguisePass)

  StringRef getArgument() const override { return "test-disguise-joinir"; }

  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (op->getName().getDialectNamespace() != "joinir")
        return;
      OperationState state(op->getLoc(),
                           ("unknown." + op->getName().stripDialect()).str(),
                           op->getOperands(), op->getResultTypes());
      for (Region &region : op->getRegions())
        state.addRegion()->takeBody(region);
      // An unknown op with one region might be a symbol table, and hide
      // callees.
      if (op->getNumRegions() == 1)
        state.addRegion();
      op->replaceAllUsesWith(OpBuilder(op).create(state));
      op->erase();
    });
  }
};
} // namespace

void fuzz::registerDisguisePass() { PassRegistration<DisguisePass>(); }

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
  // The passes that were right, and those of them that precede any lowering.
  std::string before, unlowered;
  for (const std::string &pass : route.getPasses()) {
    // What this leaves cannot be interpreted.
    if (StringRef(pass).starts_with("joinir-to-llvm"))
      break;
    std::optional<std::string> failure = tryPasses(before + pass);
    if (!failure) {
      before += pass + ",";
      if (!StringRef(before).contains("joinir-to-"))
        unlowered = before;
      continue;
    }

    auto breaksAfter = [&](const std::string &passes) {
      return !tryPasses(passes) && tryPasses(passes + "," + pass);
    };
    auto breaksDisguised = [&] {
      llvm::scope_exit restore(
          [&] { context.allowUnregisteredDialects(false); });
      context.allowUnregisteredDialects();
      return tryPasses(before + "test-disguise-joinir," + pass) == failure;
    };
    StringRef symptom = *failure;
    bool canonicalizes = pass == "canonicalize" || pass == "inline";
    bool isUpstreams = false;
    if (canonicalizes && !symptom.contains("did not finish in time") &&
        !symptom.contains("it crashed"))
      isUpstreams = breaksAfter(unlowered + "convert-joinir-to-cf") &&
                    breaksAfter(unlowered + "convert-joinir-to-scf");
    else if (canonicalizes || llvm::is_contained({"sccp", "remove-dead-values",
                                                  "int-range-optimizations"},
                                                 pass))
      // Only an error with a location tells that two failures are the same.
      isUpstreams = breaksAfter(before + "convert-joinir-to-cf") ||
                    breaksAfter(before + "convert-joinir-to-scf") ||
                    (symptom.starts_with("loc(") && breaksDisguised());
    return isUpstreams ? std::optional(pass) : std::nullopt;
  }
  return std::nullopt;
}
