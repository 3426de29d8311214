//===- Masks.cpp - Which loops carry which masks --------------------------===//
// A mask belongs to the outermost loop in which the scan's buffers and test do
// not change. Scans of one buffer share a block while its masks stay cheap.
//===----------------------------------------------------------------------===//

#include "Choice.h"
#include "EarlierStops.h"
#include "joinir/Analysis/IntegerOps.h"
#include "joinir/Analysis/Sameness.h"
#include "joinir/Scan/Plan/Plan.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::joinir;

/// More blocks than this in one nest of loops would only be spilled.
static constexpr unsigned maxBlocksInNest = 8;

bool joinir::mayCarryMask(LoopOp loop, ScanOp scan) {
  // A table may change, and several pointers have no aligned block in common.
  if (!scan.getBody()->getOps<LookupOp>().empty() || scan.getStride() != 1 ||
      (scan.isRaw() && scan.getBuffers().size() > 1))
    return false;
  SetVector<Value> inputs;
  getUsedValuesDefinedAbove(scan.getRegion(), inputs);
  inputs.insert_range(scan.getOffsets());
  // A pointer's mask is for an address, whichever pointer leads there.
  if (!scan.isRaw())
    inputs.insert_range(scan.getBuffers());
  return llvm::all_of(
      inputs, [&](Value input) { return Invariants(loop).contains(input); });
}

bool joinir::hasAbsoluteBlock(LoopOp loop, ScanOp scan) {
  return !Invariants(loop).contains(scan.getBuffers()[0]);
}

bool joinir::mayShareBlock(LoopOp loop, ScanOp a, ScanOp b) {
  return a.getByteSet() && b.getByteSet() &&
         a.getBackward() == b.getBackward() &&
         a.getImmutable() == b.getImmutable() &&
         ((hasAbsoluteBlock(loop, a) && hasAbsoluteBlock(loop, b)) ||
          areEquivalent(a.getBuffers()[0], b.getBuffers()[0]));
}

/// What it costs in each trip of `loop` to keep a raw pointer's masks true.
/// Each store is compared with the block, and a call means that nothing reuses
/// it.
static Cycles priceKeepingMasks(LoopOp loop) {
  Cycles price = 0;
  loop.walk([&](Operation *op) {
    if (mayChangeMemory(op) && !op->hasTrait<OpTrait::IsTerminator>())
      price += isa<LLVM::StoreOp>(op) ? cost::check : cost::search;
    return price < cost::search ? WalkResult::advance()
                                : WalkResult::interrupt();
  });
  return price;
}

/// The outermost loop that can carry the mask of `scan`, and the nest it is in.
static std::pair<LoopOp, Operation *> findCarryingLoop(ScanOp scan,
                                                       const ScanFacts &facts) {
  bool isOwn = (facts.isOptional || !facts.handled.empty()) && scan.isRaw();
  LoopOp carrying;
  Operation *nest = scan;
  for (bool isFixed = true; isControlFlow(nest->getParentOp());) {
    nest = nest->getParentOp();
    auto loop = dyn_cast<LoopOp>(nest);
    // An inner loop of a parser that calls something for each token seldom
    // repeats. The plugin marks a loop whose surroundings it has left behind in
    // LLVM.
    if (loop && scan.isRaw() &&
        (loop->hasAttr("joinir.reentered") ||
         priceKeepingMasks(loop) > cost::overlappedSearch))
      return {nullptr, nest};
    if (!loop || !isFixed)
      continue;
    isFixed = mayCarryMask(loop, scan);
    // A loop that seldom goes on after its own run would never reuse the mask.
    bool goesOn =
        !std::exchange(isOwn, false) || estimateShare(facts.handled) * 64 >= 1;
    if (isFixed && goesOn &&
        llvm::any_of(loop.getLabel().getUsers(), llvm::IsaPred<ContinueOp>))
      carrying = loop;
  }
  return {carrying, nest};
}

/// Whether `scan` goes over a piece that an earlier scan found the end of, as
/// over the fields of a line.
static bool goesOverAgain(ScanOp scan) {
  bool endsAtStop = false;
  findEarlierStops(scan.getTo(), [&](ScanOp, int64_t) { endsAtStop = true; });
  return endsAtStop;
}

/// Within one block, a set and its complement have the same mask.
static bool haveSameMask(const Choice &a, const Choice &b) {
  return a.facts.passing == b.facts.passing ||
         a.facts.passing == ~b.facts.passing;
}

namespace {
/// Scans that share a block.
struct Group {
  /// Gives `choice` a mask in this block, if it can have one.
  bool add(Choice &choice, const VectorTarget &target);
  std::optional<unsigned> findWalk(const Choice &choice) const;
  void finish(unsigned number);

  LoopOp loop;
  SmallVector<Choice *> members = {};
  /// Of making all of the masks.
  Cycles price = 0;
};
} // namespace

bool Group::add(Choice &choice, const VectorTarget &target) {
  ScanOp scan = choice.scan;
  bool needsMask = scan.getByteSet() && llvm::none_of(members, [&](Choice *m) {
                     return haveSameMask(*m, choice);
                   });
  Cycles more =
      needsMask ? priceMask(target, choice.facts.passing, choice.lanes) : 0;
  // Sharing saves the branch that each block of its own would mispredict.
  if (!members.empty() &&
      (!mayShareBlock(loop, members[0]->scan, scan) ||
       members[0]->lanes != choice.lanes ||
       goesOverAgain(members[0]->scan) != goesOverAgain(scan) ||
       (needsMask && price + more > cost::misprediction)))
    return false;
  price += more;
  members.push_back(&choice);
  return true;
}

/// How far past an earlier stop of its mask a scan tends to start, if walking
/// pays: where a block holds several stops, and the search is all of their
/// cost.
std::optional<unsigned> Group::findWalk(const Choice &choice) const {
  ScanOp scan = choice.scan;
  if (scan.getBackward() || !scan.getSeeds().empty() ||
      choice.countScalarSteps(/*walks=*/true) ||
      (scan.getByteSet() &&
       estimateShare(~choice.facts.passing) * choice.lanes < 2))
    return std::nullopt;
  Value start =
      hasAbsoluteBlock(loop, scan) && matchPattern(scan.getFrom(), m_Zero())
          ? scan.getBuffers()[0]
          : scan.getFrom();
  std::optional<unsigned> walk;
  findEarlierStops(start, [&](ScanOp source, int64_t distance) {
    for (const Choice *earlier : members)
      if (earlier->scan == source && haveSameMask(*earlier, choice) && !walk &&
          (distance == 1 ||
           (distance == 0 && earlier->facts.passing != choice.facts.passing)))
        walk = distance;
  });
  return walk;
}

void Group::finish(unsigned number) {
  // Nothing shows that a pointer's next block can be read, and the next piece
  // of a text may start anywhere. Masks that are made early must fit in the
  // shadow of the branch that leaves the block.
  ScanOp first = members[0]->scan;
  bool ahead = first.getByteSet() && !first.isRaw() && !first.getBackward() &&
               price <= cost::misprediction * 3 / 8 && !goesOverAgain(first);
  for (Choice *choice : members) {
    choice->block = number;
    choice->ahead = ahead;
    choice->walk = findWalk(*choice);
  }
  // One scan that does not walk would keep putting the others out of step.
  for (Choice *choice : members)
    for (Choice *other : members)
      if (!other->walk && haveSameMask(*choice, *other))
        choice->walk.reset();
}

bool joinir::canCarryMask(const Choice &choice) {
  return !getConstantInteger(choice.scan.getTest()) && !choice.length &&
         !choice.facts.follows && !choice.facts.unrolled &&
         findCarryingLoop(choice.scan, choice.facts).first;
}

void joinir::planMasks(MutableArrayRef<Choice> choices,
                       const VectorTarget &target) {
  llvm::MapVector<LoopOp, SmallVector<Group>> groups;
  DenseMap<Operation *, unsigned> numInNest;
  for (Choice &choice : choices) {
    auto [loop, nest] = findCarryingLoop(choice.scan, choice.facts);
    if (!canCarryMask(choice) || llvm::any_of(groups[loop], [&](Group &group) {
          return group.add(choice, target);
        }))
      continue;
    if (++numInNest[nest] <= maxBlocksInNest)
      groups[loop].emplace_back(Group{loop}).add(choice, target);
  }

  int32_t number = 0;
  for (auto &[loop, list] : groups) {
    SmallVector<int32_t> numbers;
    for (Group &group : list) {
      group.finish(number);
      numbers.push_back(number++);
    }
    if (!numbers.empty())
      loop->setAttr(carriedBlocksName,
                    DenseI32ArrayAttr::get(loop.getContext(), numbers));
  }
}
