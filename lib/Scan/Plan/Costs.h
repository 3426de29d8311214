//===- Costs.h - What scalar and vector code cost ---------------*- C++ -*-===//
// Every estimate that a plan rests on is here, in cycles of a wide out-of-order
// CPU. None of them affects a result.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_SCAN_PLAN_COSTS_H
#define JOINIR_SCAN_PLAN_COSTS_H

#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"
#include "joinir/Scan/Plan/Target.h"

namespace mlir::joinir {

using Cycles = double;

namespace cost {
inline constexpr Cycles misprediction = 16;
/// Four instructions start in a cycle.
inline constexpr Cycles instruction = 0.25;
/// The cheapest trip of a scalar loop: a load, a test and a branch.
inline constexpr Cycles plainTrip = 1;
/// From a position to the stop in its block: load, compare, mask and count.
inline constexpr Cycles search = 16;
/// What a search costs when other work hides its latency.
inline constexpr Cycles overlappedSearch = 3;
/// A store in each trip, which the next trip may have to wait for.
inline constexpr Cycles access = 0.3;
/// Showing that two ranges of addresses are apart.
inline constexpr Cycles check = 1.5;
/// Bytes that have less than this share of a text seldom come in runs.
inline constexpr double rareShare = 0.02;
} // namespace cost

/// Roughly what share of ordinary text is in `bytes`, from 0 to 1.
double estimateShare(const ByteSet &bytes);

/// Roughly what share of a text the loop steps over in trips of its own.
double estimateHandledShare(const ScanFacts &facts);

/// The usual length of a run of `bytes`, given that there is one.
double estimateRun(const ByteSet &bytes);

/// What the scalar loop takes for one element of `scan`.
Cycles priceTrip(ScanOp scan, const ScanFacts &facts);

/// What an empty run of `scan` takes in vector code, when other work hides its
/// latency.
Cycles priceSetUp(ScanOp scan, const ScanFacts &facts,
                  const VectorTarget &target);

/// Turning `lanes` bytes into a mask for `set`.
Cycles priceMask(const VectorTarget &target, const ByteSet &set,
                 unsigned lanes);

} // namespace mlir::joinir

#endif // JOINIR_SCAN_PLAN_COSTS_H
