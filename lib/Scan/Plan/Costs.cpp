//===- Costs.cpp - What scalar and vector code cost -----------------------===//

#include "Costs.h"

#include "joinir/Scan/Plan/SetMethod.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir;

/// A blend of prose, source code and data formats.
static unsigned estimateWeight(char byte) {
  if (byte == ' ')
    return 1400;
  if (llvm::isLower(byte) || byte == '\n')
    return 200;
  if (llvm::isDigit(byte) || byte == ',' || byte == '.' || byte == '"')
    return 120;
  return llvm::isPrint(byte) || byte == '\t' ? 25 : 1;
}

double joinir::estimateShare(const ByteSet &bytes) {
  unsigned inside = 0, all = 0;
  for (unsigned byte = 0; byte < 256; ++byte) {
    unsigned weight = estimateWeight(byte);
    all += weight;
    inside += bytes.contains(byte) ? weight : 0;
  }
  return double(inside) / all;
}

Cycles joinir::priceMask(const VectorTarget &target, const ByteSet &set,
                         unsigned lanes) {
  return (SetMethod::choose(set, target.hasShuffle()).instructions + 1) *
         llvm::divideCeil(lanes, target.registerBytes) * cost::instruction;
}

Cycles joinir::priceTrip(ScanOp scan, const ScanFacts &facts) {
  if (facts.unrolled)
    return cost::plainTrip / 2;
  return cost::plainTrip + cost::access * facts.accesses.value_or(0) +
         cost::instruction * (scan.getSeeds().size() + !!scan.getDestination());
}

Cycles joinir::priceSetUp(ScanOp scan, const ScanFacts &facts,
                          const VectorTarget &target) {
  Cycles price =
      cost::overlappedSearch + cost::check * facts.checks.value_or(0);
  // Without a permutation of two registers, a table takes 32 instructions.
  for (Operation &op : *scan.getBody())
    if (isa<LookupOp, MapByteOp>(op))
      price += (target.registerBytes == 64 ? 8 : 32) * cost::instruction;
  return price;
}

double joinir::estimateRun(const ByteSet &bytes) {
  // Bytes do not come at random: indentation follows a line break, and letters
  // come in words.
  double atRandom = 1 / (1 - estimateShare(bytes) + 1e-3);
  bool indents = bytes.contains('\n') && bytes.contains(' '),
       spells = bytes.contains('a') && bytes.contains('z');
  return std::max(atRandom, indents ? 8.0 : spells ? 5.0 : 0.0);
}

double joinir::estimateHandledShare(const ScanFacts &facts) {
  // Nothing shows which bytes a table puts in a class. Such tables have a few
  // dozen classes, and any may be the common one.
  constexpr double numClasses = 32;
  uint64_t classes = facts.handledEntries.value_or(0);
  // Half of all entries or more are not classes, but a flag that is set.
  return std::min(1.0, estimateShare(facts.handled) +
                           (classes < 128 ? classes : 1) / numClasses);
}
