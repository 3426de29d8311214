//===- Blame.cpp - Why a loop has no run ----------------------------------===//

#include "Blame.h"

#include "Breadth.h"
#include "Streams.h"

using namespace mlir;
using namespace mlir::joinir;

Missing joinir::blameEffort(Location loc) {
  return {"too-large", "the loop has too many paths", loc};
}

Missing joinir::blameUpdate(TermRef carrier) {
  StringRef name = getSourceName(carrier->value);
  return {"carrier-update",
          "a scan can count, sum, build a number or append, but " +
              (name.empty() ? "a carrier" : ("'" + name + "'").str()) +
              " changes in another way in each trip",
          carrier->value.getLoc()};
}

Missing joinir::blamePath(Terms &terms, const Trip &trip,
                          const CommonPath &path, LoopOp loop) {
  Assuming assuming(terms, path.assumptions);
  Steps steps = path.getSteps();
  TermRef read = assuming(path.start.read);
  Location readLoc = path.start.read->value.getLoc();
  if (!Streams::find(terms, trip, path, steps, assuming) &&
      std::abs(getElementStep(steps, read)) != 1)
    return {"not-contiguous",
            "a scan needs each trip to read the next element, an integer or a "
            "float, of one buffer",
            readLoc};

  std::optional<Missing> reason;
  SmallVector<TermRef> tests = {assuming(path.condition)};
  for (Assumption assumption : path.assumptions)
    if (!steps.getBound(assumption))
      tests.push_back(assumption.condition);
  visitTerms(tests, [&](TermRef term) {
    if (reason)
      return false;
    if (term->is(Opcode::Compare) &&
        llvm::is_contained(term->operands, path.start.cursor))
      reason = {
          "bound-changes",
          "the cursor's bound changes in the loop; compute it once before "
          "the loop",
          loop.getLoc()};
    else if (term->kind == Term::Unknown)
      reason = {"test-not-elementwise",
                "the loop's test depends on memory other than the elements "
                "that it steps over",
                term->value.getLoc()};
    return term->kind != Term::Read;
  });
  if (reason)
    return *reason;

  for (ArrayRef<const Trip::Access *> sites : path.stores)
    if (path.stores.size() == 1 ||
        getElementStep(steps, assuming(sites[0]->location)) !=
            getElementStep(steps, read))
      return {
          "side-effect",
          "each trip stores to memory, and a scan can store only a function "
          "of its element, to the next element of a buffer or to one place",
          sites[0]->op->getLoc()};
  // The path was narrowed to the trips that leave such a carrier alone.
  for (TermRef carrier : trip.carriers)
    if (carrier->carriers & path.condition->carriers & ~path.stepping->carriers)
      return blameUpdate(carrier);
  return {"test-not-elementwise",
          "whether the loop goes on depends on more than the elements at the "
          "cursor and values that the loop leaves alone",
          readLoc};
}

Missing joinir::blameLoop(const Trip &trip, LoopOp loop,
                          std::optional<Missing> reason) {
  const auto *element =
      llvm::find_if(trip.accesses, [](const Trip::Access &access) {
        return !access.stored && !access.cell;
      });
  bool reads = element != trip.accesses.end();
  TermRef byte = reads ? element->location->getByte() : nullptr;

  // An op on a rare path is never in the way.
  Operation *obstacle = nullptr;
  double broadest = 0;
  for (auto [condition, op] : trip.obstacles)
    if (double breadth = getBreadth(condition, byte);
        !obstacle || breadth > broadest)
      std::tie(obstacle, broadest) = std::pair(op, breadth);
  if (obstacle && (trip.repeats->isFalse() ||
                   broadest > 2 * getBreadth(trip.repeats, byte))) {
    if (obstacle->getNumRegions())
      return {"inner-loop", "each trip runs an inner loop or region",
              obstacle->getLoc()};
    return {"side-effect",
            ("each trip runs '" + obstacle->getName().getStringRef() +
             "', which may have a side effect; a scan needs a common path "
             "without one")
                .str(),
            obstacle->getLoc()};
  }

  if (reason)
    return *reason;
  if (trip.repeats->isFalse())
    return {"never-repeats", "the loop never starts a second trip",
            loop.getLoc()};
  if (reads)
    return {
        "step-not-constant",
        "on no path does the position that the loop reads move by a constant "
        "step",
        element->op->getLoc()};
  return {"no-element-read",
          "the loop does not step through the elements of a buffer",
          loop.getLoc()};
}
