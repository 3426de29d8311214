//===- CommonPath.cpp - Choosing which trips count as common --------------===//
// Each carrier in turn gets the kind of update that keeps the most text on the
// common path. In a tie, one that fits all of the path wins, then the simpler.
//===----------------------------------------------------------------------===//

#include "CommonPath.h"

#include "joinir/Analysis/Symbolic/Recurrence.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir;
using Update = Run::Update;

double joinir::getBreadth(const ByteSet &bytes) {
  static const ByteSet text = ByteSet::where(
      [](char byte) { return llvm::isPrint(byte) || llvm::isSpace(byte); });
  return ((bytes & text).size() + (bytes & ~text).size() / 256.0) /
         (text.size() + (~text).size() / 256.0);
}

Assuming mlir::joinir::assumeBounds(Terms &terms, Steps &steps,
                                    ArrayRef<Assumption> also) {
  return Assuming(terms, also,
                  [&steps](TermRef condition) -> std::optional<bool> {
                    auto bound = steps.getBound(condition);
                    return bound ? std::optional(bound->second) : std::nullopt;
                  });
}

Steps CommonPath::getSteps() const {
  return Steps(llvm::map_to_vector(updates,
                                   [](const Update &update) {
                                     return update.kind == Update::Step
                                                ? std::optional(update.factor)
                                                : std::nullopt;
                                   }),
               rangeChecks);
}

static SmallVector<TermRef> findRangeChecks(Terms &terms, const Trip &trip) {
  SmallVector<TermRef> checks;
  for (const Trip::Read &read : trip.reads) {
    TermRef position = read.element->operands.back();
    visitTerms(read.condition, [&](TermRef term) {
      using Predicate = arith::CmpIPredicate;
      if (!term->is(Opcode::Compare) || !position->getWidth() ||
          !llvm::is_contained(term->operands, position))
        return term->isBoolean();
      Predicate predicate = term->operands[0] == position
                                ? term->integer.predicate
                                : swapOperands(term->integer.predicate);
      if ((predicate == Predicate::ult || predicate == Predicate::uge) &&
          Assuming(terms, {{term, predicate == Predicate::uge}})(read.condition)
              ->isFalse())
        checks.push_back(term);
      return false;
    });
  }
  return checks;
}

namespace {
struct Candidate {
  Update update;
  TermRef condition;
};

class Chooser {
public:
  Chooser(Terms &terms, const Trip &trip, TermRef read, TermRef cursor,
          int64_t step)
      : terms(terms), trip(trip),
        steps(onlyCursor(trip, cursor, step),
              step < 0 ? findRangeChecks(terms, trip) : SmallVector<TermRef>()),
        inBounds(assumeBounds(terms, steps)), byte(inBounds(read)->getByte()),
        read(read) {
    observed = inBounds(trip.repeats)->carriers;
    for (auto [carrier, next] : llvm::zip(trip.carriers, trip.next))
      observed |= inBounds(next)->carriers & ~carrier->carriers;
    for (const Trip::Read &site : trip.reads)
      positions |= site.element->carriers;
    for (TermRef part : trip.store.place)
      positions |= part->carriers;
  }

  const SmallVector<TermRef> &getRangeChecks() const {
    return steps.rangeChecks;
  }

  ByteSet getBytes(TermRef condition) {
    return getPossibleBytes(terms, inBounds(condition), byte);
  }

  /// The updates that `carrier` has on some path, simplest first.
  SmallVector<Candidate> getCandidates(TermRef carrier);

private:
  static SmallVector<std::optional<int64_t>>
  onlyCursor(const Trip &trip, TermRef cursor, int64_t step) {
    SmallVector<std::optional<int64_t>> steps(trip.carriers.size());
    steps[cursor->number] = step;
    return steps;
  }

  /// Where `term` depends on carriers only through the elements that they read.
  TermRef whereElementwise(TermRef term);
  TermRef whereDigit(TermRef term);
  std::optional<Candidate> getAppend(TermRef carrier);

  Terms &terms;
  const Trip &trip;
  Steps steps;
  Assuming inBounds;
  TermRef byte, read;
  /// The carriers that decide whether the trip repeats or what the others
  /// become, and those that decide where it reads.
  uint64_t observed = 0, positions = 0;
};
} // namespace

TermRef Chooser::whereElementwise(TermRef term) {
  return whereChoice(terms, term, [&](TermRef choice) {
    bool elementwise = true;
    visitTerms(inBounds(choice), [&](TermRef part) {
      elementwise &= part->kind != Term::Carrier && part->kind != Term::Unknown;
      return part->kind != Term::Read;
    });
    return terms.boolean(elementwise);
  });
}

TermRef Chooser::whereDigit(TermRef term) {
  TermRef fits = whereChoice(terms, term, [&](TermRef choice) {
    return terms.boolean(byte && (inBounds(choice)->getByte() == byte ||
                                  choice->kind == Term::Constant));
  });
  return terms.both(fits, terms.compare(arith::CmpIPredicate::ule, term,
                                        terms.constant(term->type, 255)));
}

std::optional<Candidate> Chooser::getAppend(TermRef carrier) {
  if (!byte || read->operands.size() == 1 ||
      steps.getStep(byte->operands[1]) == -1)
    return std::nullopt;
  TermRef append = nullptr;
  TermRef condition =
      whereChoice(terms, trip.next[carrier->number], [&](TermRef choice) {
        if (choice->kind != Term::Append || choice->operands[0] != carrier ||
            (append && append->value.getDefiningOp()->getName() !=
                           choice->value.getDefiningOp()->getName()))
          return terms.boolean(false);
        append = choice;
        TermRef piece = choice->operands[1];
        if (piece->getWidth() < 8 || piece->getWidth() > Terms::maxWidth)
          return terms.boolean(false);
        return terms.equals(piece, terms.cast(read, piece->type));
      });
  return append ? std::optional<Candidate>(
                      {{Update::Append, 0, append}, condition})
                : std::nullopt;
}

SmallVector<Candidate> Chooser::getCandidates(TermRef carrier) {
  TermRef next = trip.next[carrier->number];
  Recurrence recurrence = Recurrence::of(terms, next, carrier);
  bool isObserved = observed & carrier->carriers;
  bool isNumber =
      carrier->getWidth() >= 8 && carrier->getWidth() <= Terms::maxWidth;

  // Setting a state to what it already is leaves it unchanged.
  TermRef unchanged = recurrence.stepsBy(terms, 0);
  if (isObserved && recurrence.rest->type == carrier->type)
    for (int64_t state : getConstantChoices(recurrence.rest))
      unchanged = terms.either(
          unchanged,
          terms.both(terms.both(recurrence.scalesBy(terms, 0),
                                terms.equals(recurrence.rest, state)),
                     terms.equals(carrier, state)));
  SmallVector<Candidate> candidates = {{{Update::Step, 0}, unchanged}};
  if (!carrier->isBoolean())
    for (int64_t step : getConstantChoices(recurrence.rest))
      if (step != 0)
        candidates.push_back(
            {{Update::Step, step}, recurrence.stepsBy(terms, step)});
  if (positions & carrier->carriers)
    return candidates;

  for (int64_t scale :
       isNumber ? getConstantChoices(recurrence.scale) : SmallVector<int64_t>())
    if (scale == 1 || (scale > 1 && scale < 256 &&
                       steps.getStep(inBounds(read)->operands.back()) != -1))
      candidates.push_back(
          {{Update::Accumulate, scale, recurrence.rest},
           terms.both(recurrence.scalesBy(terms, scale),
                      scale == 1 ? whereElementwise(recurrence.rest)
                                 : whereDigit(recurrence.rest))});
  if (std::optional<Candidate> append = getAppend(carrier))
    candidates.push_back(*append);
  // A scan cannot follow an overwritten state, so it does better to keep one.
  TermRef overwrites = whereChoice(terms, next, [&](TermRef choice) {
    return terms.boolean(!(choice->carriers & carrier->carriers));
  });
  if (!isObserved || getBreadth(getBytes(unchanged)) < 0.5)
    candidates.push_back({{Update::Overwrite, 0, next}, overwrites});
  return candidates;
}

static std::string describe(TermRef carrier) {
  StringRef name = getSourceName(carrier->value);
  return name.empty() ? "a carrier" : ("'" + name + "'").str();
}

std::variant<CommonPath, Missing>
CommonPath::choose(Terms &terms, const Trip &trip, TermRef read, TermRef cursor,
                   int64_t step) {
  Chooser chooser(terms, trip, read, cursor, step);
  // A rotated loop tests its next position, which on this path is known.
  TermRef next = trip.next[cursor->number];
  Assuming onPath(terms, {});
  onPath.replace(next, terms.offset(cursor, step));
  CommonPath path = {
      read, cursor,
      terms.both(Recurrence::of(terms, next, cursor).stepsBy(terms, step),
                 onPath(trip.repeats))};
  path.steppingBytes = chooser.getBytes(path.condition);
  path.rangeChecks = chooser.getRangeChecks();
  auto getShare = [&](TermRef also) {
    return getBreadth(chooser.getBytes(terms.both(path.condition, also)));
  };

  for (TermRef carrier : trip.carriers) {
    if (carrier == cursor) {
      path.updates.push_back({Update::Step, step});
      continue;
    }
    Candidate best = {};
    double bestShare = 0;
    for (const Candidate &candidate : chooser.getCandidates(carrier)) {
      double share = getShare(candidate.condition);
      // Shares cannot tell tests on wider elements apart.
      if (share > 0 && candidate.condition->isTrue())
        share += 1e-9;
      if (share > bestShare)
        std::tie(best, bestShare) = std::pair(candidate, share);
    }
    if (bestShare == 0)
      return Missing{"carrier-update",
                     "a scan can count, sum, build a number or append, but " +
                         describe(carrier) +
                         " changes in another way in each trip",
                     carrier->value.getLoc()};
    path.updates.push_back(best.update);
    path.condition = terms.both(path.condition, best.condition);
  }

  TermRef noStore = terms.negate(trip.store.condition);
  path.stores = getShare(trip.store.condition) > getShare(noStore);
  path.condition =
      terms.both(path.condition, path.stores ? trip.store.condition : noStore);
  return path;
}
