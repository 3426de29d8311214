//===- Plan.cpp - Choosing how scans run ----------------------------------===//

#include "joinir/Scan/Plan/Plan.h"

#include "Choice.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "joinir-plan-scans"

using namespace mlir;
using namespace mlir::joinir;

// Where runs are often empty or nearly so, a branch that predicts this beats
// any search.
unsigned Choice::countScalarSteps(bool walks) const {
  if (length)
    return 0;
  if (std::optional<ByteSet> set = scan.getByteSet()) {
    constexpr unsigned fewBytes = 8, mostDigits = 22;
    bool isNumber = llvm::any_of(scan.getScales(),
                                 [](int64_t scale) { return scale != 1; });
    bool isBetweenWords =
        set->contains(' ') && llvm::none_of(set->members(), llvm::isLower);
    return set->size() <= fewBytes || (isBetweenWords && !walks) ? 2
           : isNumber && set->size() <= mostDigits               ? 4
                                                                 : 0;
  }
  // Few elements equal a given one, or the one in another buffer.
  Value test = scan.getTest();
  if (auto both = test.getDefiningOp<arith::SelectOp>();
      both && matchPattern(both.getFalseValue(), m_Zero()))
    test = both.getTrueValue();
  auto compare = test.getDefiningOp<arith::CmpIOp>();
  if (!compare || compare.getPredicate() != arith::CmpIPredicate::eq)
    return 0;
  return scan.getBuffers().size() == 1 ? 2 : 1;
}

/// Why vector code would be slower than the loop, if it would.
static std::optional<Missing> checkWorth(Choice &choice,
                                         const VectorTarget &target) {
  ScanOp scan = choice.scan;
  const ScanFacts &facts = choice.facts;
  auto loses = [&](StringRef tag, const char *message) {
    return Missing{tag, message, scan.getLoc()};
  };
  if (facts.maxTrips && *facts.maxTrips * cost::plainTrip < cost::search) {
    // LLVM turns a test for equality on a whole literal into one on words.
    if (*facts.maxTrips < 2 || scan.getBuffers().size() == 1 || scan.isRaw() ||
        scan.getBackward() || scan.getDestination() ||
        !scan.getSeeds().empty() || *facts.maxTrips > choice.lanes)
      return loses("short-runs",
                   "the loop makes so few trips that it is faster unrolled");
    choice.length = *facts.maxTrips;
    return std::nullopt;
  }

  // Where the loop goes on after a run, each other trip pays for a search.
  double stops = estimateShare(facts.handled), passes = 1 - stops;
  if (passes * cost::plainTrip < stops * cost::overlappedSearch ||
      (facts.isOptional &&
       estimateShare(facts.passing) * cost::search < cost::plainTrip))
    return loses("short-runs", "too many of a text's bytes need work of their "
                               "own for a scan between them to pay");
  for (InSetOp test : scan.getBody()->getOps<InSetOp>())
    if (priceMask(target, test.getSet(), 16) > 16 * cost::plainTrip)
      return loses("target", "this CPU cannot test so irregular a set faster "
                             "than a table does; name one with SSSE3");
  return std::nullopt;
}

static std::string describe(ScanOp scan) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (scan.getByteSet() || matchPattern(scan.getTest(), m_One()))
    ScanFacts::of(scan).passing.print(os);
  else
    os << (scan.getBuffers().size() > 1 ? "a test on several buffers"
                                        : "a test on each element");
  os << (scan.getBackward() ? ", backward" : "");
  for (int64_t scale : scan.getScales())
    os << (scale == 1 ? ", summing" : ", building a number");
  os << (ScanFacts::of(scan).appends ? ", appending" : "")
     << (scan.getDestination() ? ", copying" : "");
  return text;
}

static void planFunction(FunctionOpInterface function, Targets &targets) {
  SmallVector<Choice> choices;
  VectorTarget target;
  function.walk([&](ScanOp scan) {
    if (scan.getPlan())
      return;
    target = targets.get(function);
    Choice choice{scan, ScanFacts::of(scan)};
    choice.lanes = std::min(std::max(16u, 64 / scan.getElementBytes()),
                            target.getMaxLanes(scan));
    std::optional<Missing> missing = target.checkWidening(scan);
    if (!missing)
      missing = checkWorth(choice, target);
    if (!missing) {
      reportDone(scan, "vectorized", describe(scan));
      return choices.push_back(choice);
    }
    reportMissing(scan, "vectorized", *missing);
    scan->setAttr(ScanOp::planName,
                  PlanAttr::get(scan.getContext(), 1, 0, 1, 0, {}, false, {}));
    if (choice.facts.isOptional) {
      scan.replaceAllUsesWith(getInitialState(scan));
      scan.erase();
    }
  });

  planMasks(choices, target);
  for (Choice &choice : choices) {
    unsigned group = target.isa >= VectorISA::AVX2 ? 4 : 2;
    if (choice.scan.isRaw() && target.isa == VectorISA::NEON)
      group = 1;
    choice.scan->setAttr(
        ScanOp::planName,
        PlanAttr::get(function.getContext(), choice.lanes,
                      choice.countScalarSteps(choice.walk.has_value()), group,
                      choice.length, choice.block, choice.ahead, choice.walk));
    LDBG() << choice.scan.getLoc() << ": " << choice.scan.getPlan();
  }
}

void joinir::planScans(ModuleOp module) {
  Targets targets(module);
  for (auto function : module.getOps<FunctionOpInterface>())
    planFunction(function, targets);
}
