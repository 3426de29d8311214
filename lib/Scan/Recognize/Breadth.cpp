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

static Odds getOdds(ArrayRef<uint64_t> truths) {
  Odds odds;
  for (unsigned byte = 0; byte < 256; ++byte)
    odds[byte] = int32_t(truths[byte]);
  return odds;
}

/// Text counts this many times as much as another byte.
static constexpr unsigned textWeight = 256;

static const ByteSet &getText() {
  static const ByteSet text = ByteSet::where([](unsigned byte) {
    return llvm::isPrint(char(byte)) || llvm::isSpace(char(byte));
  });
  return text;
}

static double weigh(const ByteSet &bytes) {
  return (textWeight - 1) * (bytes & getText()).size() + bytes.size();
}

double joinir::getBreadth(const ByteSet &bytes) {
  static const double all = weigh(~ByteSet());
  return weigh(bytes) / all;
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

  /// The mean of those odds. It is much cheaper for a decision tree.
  double getMean(TermRef condition) {
    if (auto found = means.find(condition); found != means.end())
      return found->second;
    double mean = computeMean(condition);
    return means[condition] = mean;
  }

private:
  Odds compute(TermRef condition);
  double computeMean(TermRef condition);
  /// For a condition that is no select, and no function of the byte.
  float toss(TermRef test) const;
  bool isTest(TermRef condition) const {
    return (given && condition == given->condition) ||
           (!condition->isNot() && !condition->is(Opcode::Select) &&
            (!byte || condition->getByte() != byte));
  }

  TermRef byte;
  std::optional<Assumption> given;
  llvm::BumpPtrAllocator allocator;
  DenseMap<TermRef, const Odds *> known;
  llvm::SmallDenseMap<TermRef, double, 32> means;
};
} // namespace

float Tosser::toss(TermRef test) const {
  constexpr float seldom = 1.F / 32;
  if (given && test == given->condition)
    return given->truth;
  // Another element is text too, unless it is found by one, as in a table.
  if (test->kind == Term::Table && !test->getByte()->operands.back()->reads)
    return getBreadth(test->getSet());
  if (test->kind == Term::Constant || test->kind == Term::Table)
    return float(test->getSet().size()) / 256;
  // A wider element is mostly a code point or a small number.
  if (test->is(Opcode::Compare) && test->operands[0]->kind == Term::Read &&
      test->operands[0]->getWidth() > 8 &&
      test->operands[1]->kind == Term::Constant) {
    unsigned width = test->operands[0]->getWidth();
    APInt other(width, test->operands[1]->number, /*isSigned=*/false,
                /*implicitTrunc=*/true);
    // These stand for digits, capitals and small letters.
    constexpr uint8_t samples[] = {'5', 'M', 'e', 't'};
    float share = float(llvm::count_if(samples,
                                       [&](uint8_t sample) {
                                         return arith::applyCmpPredicate(
                                             test->integer.predicate,
                                             APInt(width, sample), other);
                                       })) /
                  std::size(samples);
    return std::clamp(share, seldom, 1 - seldom);
  }
  // An element is seldom one given value, but may well be like another.
  bool seeks = test->is(Opcode::Compare) &&
               test->integer.predicate == arith::CmpIPredicate::eq &&
               test->operands[0]->reads != test->operands[1]->reads &&
               !test->operands[0]->is(Opcode::And);
  return seeks ? seldom : 0.5F;
}

double Tosser::computeMean(TermRef condition) {
  if (isTest(condition))
    return toss(condition);
  if (condition->kind == Term::Table)
    return getBreadth(condition->getSet());
  ArrayRef<TermRef> parts = condition->operands;
  if (condition->isNot())
    return 1 - getMean(parts[0]);
  if (!byte || !parts[0]->reads || isTest(parts[0]) ||
      (!parts[1]->reads && !parts[2]->reads)) {
    double odds = getMean(parts[0]);
    return (odds > 0 ? odds * getMean(parts[1]) : 0) +
           (odds < 1 ? (1 - odds) * getMean(parts[2]) : 0);
  }
  const ByteSet &text = getText();
  double sum = 0;
  for (auto [at, entry] : llvm::enumerate(get(condition)))
    sum += (text.contains(at) ? textWeight : 1) * entry;
  return sum / weigh(~ByteSet());
}

Odds Tosser::compute(TermRef condition) {
  if (isTest(condition))
    return fill(toss(condition));
  if (condition->kind == Term::Table)
    return getOdds(condition->table);
  if (condition->isNot()) {
    Odds odds = get(condition->operands[0]);
    for (float &entry : odds)
      entry = 1 - entry;
    return odds;
  }
  Odds odds = get(condition->operands[0]);
  const Odds &a = get(condition->operands[1]), &b = get(condition->operands[2]);
  for (unsigned index = 0; index < 256; ++index)
    odds[index] = odds[index] * a[index] + (1 - odds[index]) * b[index];
  return odds;
}

double joinir::getBreadth(TermRef condition, TermRef byte,
                          std::optional<Assumption> given) {
  return Tosser(byte, given).getMean(condition);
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
