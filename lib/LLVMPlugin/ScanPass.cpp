//===- ScanPass.cpp - The LLVM pass ---------------------------------------===//
// Loops are tried from the outside in. A nest comes back if its outermost loop
// has a scan, or carries masks for the scans inside it. Otherwise the inner
// loops that had a scan go again, alone, so that as little as possible changes.
//
// A function without a scan must end up exactly as it would without this pass.
// So nothing changes before a nest comes back, and the analyses are private:
// what an analysis has cached can sway the passes that use it later.
//===----------------------------------------------------------------------===//

#include "ScanPass.h"

#include "BringBack.h"
#include "SendOut.h"
#include "StateLoops.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/LowerExpectIntrinsic.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"

#include <csignal>

using namespace llvm;
using namespace llvm::nests;
using namespace mlir::joinir::plugin;

/// A larger loop is not sent only to carry masks, in instructions.
static constexpr unsigned maxCarrierSize = 400;

/// LLVM's later passes take time that grows with the square of a function's
/// loops, so no more nests than this come back to one function.
static constexpr unsigned maxNests = 128;

namespace {
class FunctionScanner {
public:
  FunctionScanner(Function &function, TargetLibraryInfo &library,
                  std::shared_ptr<Optimizer> &optimizer, bool takesEveryLoop)
      : function(function), library(library), optimizer(optimizer),
        takesEveryLoop(takesEveryLoop), dominators(function), loops(dominators),
        roles(library) {}

  /// Returns whether the function changed.
  bool run();

private:
  /// Whether `loop` or a loop inside it may still turn out to have a scan.
  bool isOpen(const Loop &loop) const {
    const std::optional<Verdict> &verdict = states.find(&loop)->second.verdict;
    return !verdict || verdict->isScan ||
           any_of(loop, [&](const Loop *inner) { return isOpen(*inner); });
  }
  /// Gives `loop` its verdict at once, if it is no candidate.
  void screen(const Loop &loop);
  void visit(Loop &loop);
  bool send(Loop &loop, const Nest &nest);
  void report();

  struct State {
    DebugLoc position;
    /// Nothing while the loop is a candidate that no pass has seen.
    std::optional<Verdict> verdict;
    bool cameBack = false;
  };

  Function &function;
  TargetLibraryInfo &library;
  std::shared_ptr<Optimizer> &optimizer;
  bool takesEveryLoop;
  DominatorTree dominators;
  /// It is never updated. The loops that are still to be visited keep their
  /// blocks, which is all that is asked of it.
  LoopInfo loops;
  Roles roles;
  MapVector<const Loop *, State> states;
  DenseMap<BasicBlock *, LoopFacts> facts;
  DenseSet<const Loop *> leftToLLVM;
  unsigned numReturned = 0;
};
} // namespace

/// Runs `work`, and returns false if it crashed.
static bool survive(function_ref<void()> work) {
  if (isStrict()) {
    work();
    return true;
  }
  CrashRecoveryContext::Enable();
  // A handler for a stack overflow must run on the spare stack that LLVM's
  // tools set up, and the one just installed does not ask for it.
  struct sigaction action = {};
  sigaction(SIGSEGV, nullptr, &action);
  action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &action, nullptr);
  const void *trace = SavePrettyStackState();
  bool survived = CrashRecoveryContext().RunSafely(work);
  RestorePrettyStackState(trace);
  return survived;
}

bool FunctionScanner::send(Loop &loop, const Nest &nest) {
  // The function has not changed yet, so a fault in a pass need not fail the
  // build. What the passes were working on is then in no state to be freed.
  SentNest sent;
  Outcome outcome;
  if (!survive([&] {
        if (!optimizer)
          optimizer = std::make_shared<Optimizer>(takesEveryLoop);
        sent = sendOut(nest, loops, roles, leftToLLVM, optimizer->getContext());
        outcome = optimizer->run(sent, nest.getHeader(), facts);
      })) {
    sent.module.release();
    BuryPointer(
        std::make_unique<std::shared_ptr<Optimizer>>(std::move(optimizer)));
    return false;
  }
  SmallVector<State *> seen;
  for (auto &[header, verdict] : outcome.verdicts) {
    const Loop *own = loops.getLoopFor(header);
    State &state = states[own];
    // An inner loop that was sent in part may do better alone.
    bool wasWhole = all_of(own->blocks(), [&](BasicBlock *block) {
      return nest.blocks.contains(block);
    });
    bool wasOpen = !state.verdict || (state.verdict->isScan && !state.cameBack);
    if (verdict.isScan || (wasOpen && (own == &loop || wasWhole)))
      state.verdict = verdict;
    seen.push_back(&state);
  }
  if (!outcome.needsOutermost || failed(bringBack(nest, loops, sent, outcome)))
    return false;
  for (State *state : seen)
    state->cameBack = true;
  ++numReturned;
  return true;
}

void FunctionScanner::visit(Loop &loop) {
  if (!isOpen(loop))
    return;
  std::optional<Verdict> &verdict = states[&loop].verdict;
  bool isCandidate = !verdict || verdict->isScan;
  // A call on each trip would drop the masks.
  bool mayCarryMasks = !loop.isInnermost() && canBeEntered(loop) &&
                       countInstructions(loop.getBlocks()) <= maxCarrierSize &&
                       !findSkippableTrips(loop, roles).empty();
  std::optional<Nest> nest =
      (isCandidate || mayCarryMasks) && numReturned < maxNests
          ? Nest::find(loop, roles)
          : std::nullopt;
  if (!nest && isCandidate)
    verdict = {false, "too-large",
               numReturned < maxNests
                   ? "the loop has too many instructions"
                   : "the function has too many scans already"};

  auto remaining = filter_to_vector(loop, [&](Loop *inner) {
    return nest && nest->remains(inner->getHeader());
  });
  bool cameBack = nest && send(loop, *nest);
  for (Loop *inner :
       cameBack ? ArrayRef(remaining) : ArrayRef(loop.getSubLoops()))
    visit(*inner);
}

void FunctionScanner::report() {
  if (!OptimizationRemarkEmitter::allowExtraAnalysis(function, "joinir"))
    return;
  OptimizationRemarkEmitter remarks(&function, /*BFI=*/nullptr);
  for (const State &state : make_second_range(states)) {
    Verdict verdict = state.verdict.value_or(Verdict());
    if (verdict.isScan && state.cameBack) {
      remarks.emit(OptimizationRemark("joinir", "vectorized", state.position,
                                      &function.front())
                   << "vectorized: " << ore::NV("Scan", verdict.message));
      continue;
    }
    if (verdict.tag.empty())
      verdict = {false, "not-raised", "the loop could not go through MLIR"};
    remarks.emit(OptimizationRemarkMissed("joinir", verdict.tag, state.position,
                                          &function.front())
                 << "not vectorized (" << ore::NV("Tag", verdict.tag)
                 << "): " << verdict.message);
  }
}

void FunctionScanner::screen(const Loop &loop) {
  State &state = states[&loop];
  state.position = loop.getStartLoc();
  if (takesEveryLoop && canBeEntered(loop))
    return;
  if (std::optional<Refusal> refusal = checkCandidate(loop, roles))
    state.verdict = {false, refusal->tag, refusal->message};
}

bool FunctionScanner::run() {
  SmallVector<Loop *, 4> all = loops.getLoopsInPreorder();
  for (Loop *loop : all)
    screen(*loop);
  if (any_of(loops, [&](Loop *loop) { return isOpen(*loop); })) {
    FactFinder finder(function, dominators, loops, library);
    for (Loop *loop : all) {
      std::optional<Verdict> &verdict = states[loop].verdict;
      if (verdict)
        continue;
      facts[loop->getHeader()] = finder.find(*loop);
      if (takesEveryLoop || !finder.suitsLoopVectorizer(*loop))
        continue;
      leftToLLVM.insert(loop);
      verdict = {false, "left-to-llvm",
                 "the loop is counted and has no other exit, which suits "
                 "LLVM's own vectorizer"};
    }
  }
  for (Loop *loop : addStateLoops(function, dominators, loops)) {
    screen(*loop);
    facts[loop->getHeader()] = {
        {}, {}, function.hasFnAttribute(Attribute::Cold), /*isReentered=*/true};
  }
  for (Loop *loop : reverse(loops))
    visit(*loop);
  report();
  return numReturned != 0;
}

/// What the rest of LLVM's pipeline would not do for the new code.
static void cleanUp(Function &function, FunctionAnalysisManager &analyses) {
  analyses.invalidate(function, PreservedAnalyses::none());
  FunctionPassManager passes;
  passes.addPass(LowerExpectIntrinsicPass());
  passes.addPass(SimplifyCFGPass());
  passes.addPass(SROAPass(SROAOptions::PreserveCFG));
  passes.addPass(EarlyCSEPass(/*UseMemorySSA=*/true));
  passes.addPass(InstCombinePass());
  passes.addPass(SimplifyCFGPass());
  passes.run(function, analyses);
}

PreservedAnalyses ScanPass::run(Function &function,
                                FunctionAnalysisManager &analyses) {
  // In a funclet, as on Windows, every new call would need a token. A
  // garbage collector may move what a scan has read.
  if (function.size() == 1 || function.hasOptNone() || function.hasGC() ||
      function.isPresplitCoroutine() ||
      (function.hasPersonalityFn() &&
       isScopedEHPersonality(
           classifyEHPersonality(function.getPersonalityFn()))) ||
      !FunctionScanner(function,
                       analyses.getResult<TargetLibraryAnalysis>(function),
                       optimizer, takesEveryLoop)
           .run())
    return PreservedAnalyses::all();
  cleanUp(function, analyses);
  return PreservedAnalyses::none();
}
