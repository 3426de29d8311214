//===- RunWorth.cpp - Whether a scan would pay ----------------------------===//

#include "RunWorth.h"

using namespace mlir;
using namespace mlir::joinir;

/// A loop that cannot make more trips than this is faster unrolled.
static constexpr uint64_t minTrips = 16;
/// A loop that needs its scalar path for more of a text gains nothing.
static constexpr double maxBusyShare = 0.25;
/// Where a loop goes on after its runs, runs of rarer bytes are mostly empty.
static constexpr double minQuietShare = 0.05;

/// The most trips that the loop can make, if they are few.
static std::optional<unsigned> countFewTrips(const Run &run, LoopOp loop,
                                             Terms &terms) {
  Assuming atStart(terms, {});
  for (auto [index, carrier, initial] :
       llvm::enumerate(loop.getCarriers(), loop.getInitialValues()))
    atStart.replace(terms.carrier(carrier, index), terms.outer(initial));
  for (const Run::Bound &bound : run.bounds) {
    if (!bound.moving->getWidth() || bound.limit->carriers)
      continue;
    TermRef distance =
        terms.binary(Opcode::Sub, atStart(bound.limit), atStart(bound.moving));
    if (distance->kind != Term::Constant ||
        !llvm::isInt<32>(distance->getSigned()))
      continue;
    uint64_t trips = distance->getSigned() / bound.step + bound.isInclusive();
    if (trips < minTrips)
      return trips;
  }
  return std::nullopt;
}

/// Whether a count goes up to a small number, as to the size of a hash bucket.
static bool hasSmallBound(const Run &run) {
  auto isSmall = [](Value value) {
    std::optional<IntegerOp> op = decodeIntegerOp(value.getDefiningOp());
    if (op && op->opcode == Opcode::And)
      value = value.getDefiningOp()->getOperand(1);
    std::optional<APInt> most = getConstantInteger(value);
    return most && most->ugt(1) && most->ult(minTrips);
  };
  return llvm::any_of(run.bounds, [&](const Run::Bound &bound) {
    return bound.step > 0 &&
           (bound.limit->kind == Term::Constant
                ? bound.limit->number > 1 && bound.limit->number < minTrips
                : bound.limit->kind == Term::Outer &&
                      isSmall(bound.limit->value));
  });
}

std::optional<Missing> mlir::joinir::checkWorth(Run &run, LoopOp loop,
                                                Terms &terms,
                                                const QuietPath &path) {
  if (run.test->isTrue() &&
      llvm::none_of(run.updates, [](const Run::Update &update) {
        return update.kind == Run::Update::Accumulate ||
               update.kind == Run::Update::Append;
      }))
    return Missing{"nothing-to-scan",
                   "the loop neither tests its elements nor sums them up, so "
                   "it is left to LLVM",
                   loop.getLoc()};
  const char *fewTrips =
      "the loop makes so few trips that it is faster unrolled";
  if (std::optional<unsigned> trips = countFewTrips(run, loop, terms)) {
    if (*trips < 2 || run.streams.size() == 1 || path.stores ||
        llvm::any_of(
            run.updates,
            [](const Run::Update &update) {
              return update.kind != Run::Update::Step;
            }))
      return Missing{"short-runs", fewTrips, loop.getLoc()};
    run.fixedTrips = *trips;
    run.exit.reset();
    run.endsLoop = run.isWholeLoop = false;
    return std::nullopt;
  }
  if (hasSmallBound(run))
    return Missing{"short-runs", fewTrips, loop.getLoc()};
  if ((path.steppingBytes & ~run.bytes).estimateShare() > maxBusyShare ||
      (!run.exit && !run.endsLoop && run.bytes.estimateShare() < minQuietShare))
    return Missing{"short-runs",
                   "too many of a text's bytes need work of their own for a "
                   "scan between them to pay",
                   loop.getLoc()};
  return std::nullopt;
}
