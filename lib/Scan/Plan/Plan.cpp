//===- Plan.cpp - Choosing how scans run ----------------------------------===//

#include "joinir/Scan/Plan/Plan.h"

#include "Choice.h"
#include "joinir/Analysis/IntegerOps.h"
#include "joinir/Analysis/Sameness.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DebugLog.h"

#define DEBUG_TYPE "joinir-plan-scans"

using namespace mlir;
using namespace mlir::joinir;

static bool isBetweenWords(const ByteSet &bytes) {
  return bytes.contains(' ') && llvm::none_of(bytes.members(), llvm::isLower);
}

// Where runs are often empty or nearly so, a branch that predicts this beats
// any search.
unsigned Choice::countScalarSteps(bool walks) const {
  if (length)
    return 0;
  if (std::optional<ByteSet> set = scan.getByteSet()) {
    constexpr unsigned fewBytes = 8, mostDigits = 22;
    bool isNumber = llvm::any_of(scan.getScales(),
                                 [](int64_t scale) { return scale != 1; });
    // An optional scan comes after a trip, which has mostly taken the one
    // blank.
    bool isGap = isBetweenWords(*set) && (!walks || facts.isOptional);
    return set->size() <= fewBytes || isGap        ? 2
           : isNumber && set->size() <= mostDigits ? 4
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
  if (facts.isCold)
    return loses("cold",
                 "the loop seldom runs, so vector code would only take room");
  Cycles trip = priceTrip(scan, facts) * facts.unrolled.value_or(1);
  if (facts.expectedTrips && *facts.expectedTrips * trip < cost::search / 2)
    return loses("short-runs", "by its branch weights, the loop makes too few "
                               "trips for a scan to pay");
  if (facts.maxTrips && *facts.maxTrips * trip < cost::search) {
    // LLVM turns a test for equality on a whole literal into one on words.
    if (*facts.maxTrips < 2 || scan.getBuffers().size() == 1 || scan.isRaw() ||
        scan.getBackward() || scan.getDestination() ||
        !scan.getSeeds().empty() || *facts.maxTrips > choice.lanes)
      return loses("short-runs",
                   "the loop makes so few trips that it is faster unrolled");
    choice.length = *facts.maxTrips;
    return std::nullopt;
  }

  // What is copied into a small buffer is soon read, and a load must wait long
  // for a vector store that covers only part of it.
  if (scan.getDestination() && facts.maxTrips && *facts.maxTrips <= 64)
    return loses("short-runs",
                 "the loop fills a buffer too small for a scan to pay");

  if (scan.isRaw() && scan.getBuffers().size() > 1 && facts.maxTrips &&
      *facts.maxTrips <= 64)
    return loses("short-runs", "a text mostly differs from a literal at once");

  // Where the loop goes on after a run, each other trip pays for a set-up.
  double stops = estimateHandledShare(facts), passes = 1 - stops;
  if (passes * trip < stops * priceSetUp(scan, facts, target) ||
      (facts.isOptional &&
       estimateShare(facts.passing) * cost::search < cost::plainTrip) ||
      // Going back over a run's last blanks mostly takes one step.
      (facts.follows && estimateShare(facts.passing) < 0.5))
    return loses("short-runs", "too many of a text's bytes need work of their "
                               "own for a scan between them to pay");
  if (scan.isRaw() && !facts.expectedTrips &&
      estimateShare(facts.passing) < cost::rareShare)
    return loses(
        "short-runs",
        "runs of these bytes are mostly too short for a search to pay");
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
  os << (scan.getStride() != 1 ? ", in one field" : "")
     << (scan.getBackward() ? ", backward" : "");
  for (int64_t scale : scan.getScales())
    os << (scale == 1 ? ", summing" : ", building a number");
  os << (ScanFacts::of(scan).appends ? ", appending" : "")
     << (scan.getDestination() ? ", copying" : "");
  return text;
}

/// Whether the lengths of runs are likely to vary at random, as those of words
/// do. The fields and names of a format tend to recur in a pattern.
static bool seemsIrregular(const ByteSet &passing) {
  auto passes = [&](StringRef bytes) {
    return llvm::all_of(bytes,
                        [&](char byte) { return passing.contains(byte); });
  };
  return passes("az") && !passes(" ") &&
         (passes("\",:=<>") || (!passes("0") && !passes("_")));
}

/// The scans that go over the run of `scan` again.
static SetVector<ScanOp> getFollowers(ScanOp scan) {
  SetVector<ScanOp> followers;
  for (Operation *user : scan.getStop().getUsers())
    if (auto follower = dyn_cast<ScanOp>(user);
        follower && ScanFacts::of(follower).follows)
      followers.insert(follower);
  return followers;
}

/// Whether a scalar step of `scan` is about as cheap as a trip of its loop was.
/// A step computes all of the test, where the loop had branches.
static bool hasPlainTest(ScanOp scan) {
  constexpr unsigned maxOps = 5;
  size_t numOps =
      llvm::count_if(scan.getBody()->without_terminator(),
                     [](Operation &op) { return op.getNumOperands() != 0; });
  // Whether a byte has an entry would be a branch that often goes wrong.
  auto isPartial = [](LookupOp lookup) {
    return estimateShare(lookup.getSet()) < 1 - cost::rareShare;
  };
  return llvm::none_of(scan.getBody()->getOps<LookupOp>(), isPartial) &&
         numOps <= maxOps + 2 * scan.getSeeds().size();
}

/// Bounds what a scan with no mask at hand can lose.
///
/// After a scalar loop, the CPU runs ahead on its guess of the run's length.
/// After a search it waits, and on short runs in a regular pattern that loses.
/// So the scan first takes scalar steps until they have cost half of that wait.
static void boundLoss(Choice &choice) {
  ScanOp scan = choice.scan;
  const ScanFacts &facts = choice.facts;
  // Indentation is long as well as regular. A jump on its length gives the CPU
  // its guess back.
  choice.jump = choice.lead && !facts.unrolled && isBetweenWords(facts.passing);
  // One trip that copies costs much of what a whole block does. But a text that
  // is changed in place has often just been written, and a block must then wait
  // for those stores.
  bool copies = (scan.getDestination() &&
                 !areEquivalent(scan.getDestination(), scan.getBuffers()[0])) ||
                facts.accesses > 1U ||
                llvm::any_of(getFollowers(scan),
                             [](ScanOp each) { return each.getDestination(); });
  if (choice.jump || copies || !hasPlainTest(scan))
    return;
  // Where lengths vary at random, each step risks a misprediction.
  unsigned steps =
      cost::search / cost::plainTrip / (seemsIrregular(facts.passing) ? 5 : 2);
  // An optional scan comes after a trip.
  steps -= std::min<unsigned>(
      steps, facts.isOptional ? facts.unrolled.value_or(1) : 0);
  choice.steps = std::max(choice.steps, steps);
}

/// Plans a scan that starts with no mask at hand.
static void planAlone(Choice &choice, const VectorTarget &target) {
  ScanOp scan = choice.scan;
  const ScanFacts &facts = choice.facts;
  auto fitting = [&](unsigned bytes) {
    // A block of wide elements has few of them. For structs it even takes
    // several registers.
    bytes = scan.getStride() > 1
                ? 64
                : std::min(scan.getElementBytes() >= 4 ? 64 : bytes,
                           target.registerBytes);
    return std::clamp(bytes / scan.getElementBytes(),
                      VectorTarget::getMinLanes(scan), choice.lanes);
  };
  bool isLong = facts.expectedTrips.value_or(0) * priceTrip(scan, facts) >=
                4 * cost::search,
       searches = !choice.length && !getConstantInteger(scan.getTest());
  if (searches && (!scan.isRaw() || target.getProtectionBytes() > 16))
    choice.lead = fitting(32);
  // An optional scan comes after a trip, and its entry may test one element
  // more.
  if (facts.isOptional)
    choice.steps = facts.checks ? 0 : std::min(choice.steps, 1u);
  if (searches && !isLong && !facts.follows)
    boundLoss(choice);
  if (choice.jump)
    choice.lead = fitting(16);
  // A library has many scans, and most are cold, so each gets one small loop.
  if (scan.isRaw()) {
    choice.lanes =
        isLong || !choice.lead ? fitting(isLong ? 64 : 32) : choice.lead;
    choice.group = 1;
  }
}

/// Why a scan behind a raw pointer that starts with no mask is not worth its
/// code.
static std::optional<Missing> checkWorthAlone(const Choice &choice) {
  ScanOp scan = choice.scan;
  const ScanFacts &facts = choice.facts;
  if (!scan.isRaw() || facts.follows || facts.expectedTrips)
    return std::nullopt;
  std::optional<APInt> to = getConstantInteger(scan.getTo());
  if (scan.getBuffers().size() > 1 && to && to->isNegative())
    return Missing{
        "short-runs",
        "strings that are compared without a length mostly differ at once",
        scan.getLoc()};
  if (estimateRun(facts.passing) * priceTrip(scan, facts) <
      (facts.unrolled ? cost::search : cost::overlappedSearch))
    return Missing{
        "short-runs",
        "runs of these bytes are mostly too short for a search to pay",
        scan.getLoc()};
  return std::nullopt;
}

void Choice::attach() const {
  scan->setAttr(ScanOp::planName,
                PlanAttr::get(scan.getContext(), lanes, steps, lead, jump,
                              group, length, block, ahead, walk));
  LDBG() << scan.getLoc() << ": " << scan.getPlan();
}

/// Makes `scan` scalar, and with it the scans that go over its run again. If it
/// is optional, they all go.
static void decline(ScanOp scan, bool isOptional,
                    SmallVectorImpl<ScanOp> &needless) {
  Choice{scan, {}}.attach();
  for (ScanOp follower : getFollowers(scan))
    Choice{follower, {}}.attach();
  if (isOptional)
    needless.push_back(scan);
}

static void planFunction(FunctionOpInterface function, Targets &targets) {
  SmallVector<Choice> choices;
  SmallVector<ScanOp> needless;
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
    if (!missing && !canCarryMask(choice))
      missing = checkWorthAlone(choice);
    if (missing)
      decline(scan, choice.facts.isOptional, needless);
    else
      choices.push_back(choice);
    if (missing && !choice.facts.follows)
      reportMissing(scan, "vectorized", *missing);
    else if (!choice.facts.follows)
      reportDone(scan, "vectorized", describe(scan));
  });
  // The run is then empty, and LLVM removes what was to follow it.
  for (ScanOp scan : needless) {
    scan.replaceAllUsesWith(getInitialState(scan));
    scan.erase();
  }

  planMasks(choices, target);
  for (Choice &choice : choices) {
    choice.steps = choice.countScalarSteps(choice.walk.has_value());
    choice.group = target.isa >= VectorISA::AVX2 ? 4 : 2;
    if (choice.scan.isRaw() && target.getProtectionBytes() <= 16)
      choice.group = 1;
    if (!choice.block)
      planAlone(choice, target);
    choice.attach();
  }
}

void joinir::planScans(ModuleOp module) {
  Targets targets(module);
  for (auto function : module.getOps<FunctionOpInterface>())
    planFunction(function, targets);
}
