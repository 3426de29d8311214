//===- Breadth.cpp - How many kinds of trip meet a condition --------------===//

#include "Breadth.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir;

using Odds = std::array<float, 256>;

static Odds fill(float value) {
  Odds odds;
  odds.fill(value);
  return odds;
}

static Odds getOdds(const ByteSet &bytes) {
  Odds odds;
  for (auto [byte, entry] : llvm::enumerate(odds))
    entry = bytes.contains(byte);
  return odds;
}

static double average(const Odds &odds) {
  double sum = 0, all = 0;
  for (auto [byte, entry] : llvm::enumerate(odds)) {
    double weight =
        llvm::isPrint(char(byte)) || llvm::isSpace(char(byte)) ? 256 : 1;
    sum += weight * entry;
    all += weight;
  }
  return sum / all;
}

double joinir::getBreadth(const ByteSet &bytes) {
  return average(getOdds(bytes));
}

namespace {
class Tosser {
public:
  Tosser(TermRef byte, std::optional<Assumption> given)
      : byte(byte), given(given) {}

  const Odds &get(TermRef condition) {
    if (const Odds *found = known.lookup(condition))
      return *found;
    const Odds *odds = new (allocator) Odds(compute(condition));
    return *(known[condition] = odds);
  }

private:
  Odds compute(TermRef condition);

  TermRef byte;
  std::optional<Assumption> given;
  llvm::BumpPtrAllocator allocator;
  DenseMap<TermRef, const Odds *> known;
};
} // namespace

Odds Tosser::compute(TermRef condition) {
  if (given && condition == given->condition)
    return fill(given->truth);
  if (condition->kind == Term::Constant)
    return fill(condition->isTrue());
  if (condition->kind == Term::Table)
    return condition->getByte() == byte
               ? getOdds(condition->getSet())
               : fill(float(condition->getSet().size()) / 256);
  if (condition->isNot()) {
    Odds odds = get(condition->operands[0]);
    for (float &entry : odds)
      entry = 1 - entry;
    return odds;
  }
  if (condition->is(Opcode::Select)) {
    Odds odds = get(condition->operands[0]);
    const Odds &a = get(condition->operands[1]),
               &b = get(condition->operands[2]);
    for (unsigned index = 0; index < 256; ++index)
      odds[index] = odds[index] * a[index] + (1 - odds[index]) * b[index];
    return odds;
  }
  // An element is seldom one given value, but may well be like another.
  bool seeks = condition->is(Opcode::Compare) &&
               condition->integer.predicate == arith::CmpIPredicate::eq &&
               condition->operands[0]->reads != condition->operands[1]->reads;
  return fill(seeks ? 1.F / 32 : 0.5F);
}

double joinir::getBreadth(TermRef condition, TermRef byte,
                          std::optional<Assumption> given) {
  return average(Tosser(byte, given).get(condition));
}

SmallVector<TermRef> joinir::getStateTests(TermRef condition) {
  return llvm::filter_to_vector(getTests(condition),
                                [](TermRef test) { return !test->reads; });
}

ByteSet joinir::getUsualBytes(TermRef condition, TermRef byte) {
  Tosser tosser(byte, std::nullopt);
  const Odds &odds = tosser.get(condition);
  return ByteSet::where([&](unsigned at) { return odds[at] >= 0.5; });
}
