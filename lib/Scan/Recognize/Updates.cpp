//===- Updates.cpp - How a trip may change a carrier ----------------------===//

#include "Updates.h"

#include "joinir/Analysis/Symbolic/Recurrence.h"

using namespace mlir;
using namespace mlir::joinir;

using Update = Run::Update;

/// Where, on the path, `term` is a choice that does not depend on `carrier`.
static TermRef whereApartFrom(Terms &terms, TermRef term, TermRef carrier,
                              Assuming &onPath) {
  return whereChoice(terms, term, [&](TermRef choice) {
    return terms.boolean(!(onPath(choice)->carriers & carrier->carriers));
  });
}

/// The bits that `term` sets in `carrier`, if that is all it does; else null.
static TermRef getSetBits(Terms &terms, TermRef term, TermRef carrier,
                          DenseMap<TermRef, TermRef> &known) {
  if (term == carrier)
    return terms.constant(carrier->type, 0);
  bool isSelect = term->is(Opcode::Select);
  if ((!isSelect && !term->is(Opcode::Or)) || known.contains(term))
    return known.lookup(term);
  SmallVector<TermRef, 3> bits(term->operands);
  unsigned numUses = 0;
  for (TermRef &part : MutableArrayRef(bits).drop_front(isSelect)) {
    TermRef own = getSetBits(terms, part, carrier, known);
    numUses += own != nullptr;
    part = own ? own : part;
  }
  return known[term] = numUses > isSelect ? terms.rebuild(term, bits) : nullptr;
}

/// An integer that is set to 1 only where it is 0 might as well always be set,
/// as long as it has no third value.
static std::optional<Candidate> getFlag(Terms &terms, TermRef next,
                                        TermRef carrier, Assuming &onPath) {
  if (carrier->getWidth() <= 1 || carrier->getWidth() > Terms::maxWidth ||
      !(onPath(next)->carriers & carrier->carriers))
    return std::nullopt;
  TermRef zero = terms.constant(carrier->type, 0),
          one = terms.constant(carrier->type, 1);
  auto from = [&](TermRef value) {
    Assuming assuming(terms);
    assuming.replace(carrier, value);
    return assuming(next);
  };
  TermRef value =
              terms.select(terms.equals(carrier, zero), from(zero), from(one)),
          usual = onPath(value);
  if (usual->kind != Term::Table || *llvm::max_element(usual->table) > 1)
    return std::nullopt;
  return Candidate{{Update::Overwrite, 0, value},
                   terms.compare(arith::CmpIPredicate::ule, carrier, one)};
}

static TermRef whereDigit(Terms &terms, TermRef term, TermRef byte,
                          Assuming &onPath) {
  TermRef fits = whereChoice(terms, term, [&](TermRef choice) {
    return terms.boolean(byte && (onPath(choice)->getByte() == byte ||
                                  onPath(choice)->kind == Term::Constant));
  });
  return terms.both(fits, terms.compare(arith::CmpIPredicate::ule, term,
                                        terms.constant(term->type, 255)));
}

static std::optional<Candidate> getAppend(Terms &terms, TermRef next,
                                          TermRef carrier, TermRef read) {
  TermRef append = nullptr;
  TermRef condition = whereChoice(terms, next, [&](TermRef choice) {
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

SmallVector<Candidate> joinir::listUpdates(Terms &terms, TermRef next,
                                           TermRef carrier, Use use,
                                           TermRef read, bool backward,
                                           Assuming &onPath) {
  TermRef byte = onPath(read)->getByte();
  if (use == Use::Update && !backward)
    if (std::optional<Candidate> flag = getFlag(terms, next, carrier, onPath))
      return {*flag};
  Recurrence recurrence = Recurrence::of(terms, next, carrier);
  SmallVector<int64_t> steps = getConstantChoices(onPath(recurrence.rest));

  // Setting a state to what it already is leaves it unchanged.
  TermRef unchanged = recurrence.stepsBy(terms, 0);
  if (use != Use::None && recurrence.rest->type == carrier->type)
    for (int64_t state : steps)
      unchanged = terms.either(
          unchanged,
          terms.both(terms.both(recurrence.scalesBy(terms, 0),
                                terms.equals(recurrence.rest, state)),
                     terms.equals(carrier, state)));
  // So does setting flags that are set, and soon all that a text has are.
  DenseMap<TermRef, TermRef> known;
  if (carrier->getWidth() > 1 && carrier->getWidth() <= Terms::maxWidth)
    if (TermRef bits = getSetBits(terms, next, carrier, known)) {
      TermRef clear =
          terms.binary(Opcode::Xor, carrier, terms.constant(carrier->type, -1));
      unchanged = terms.either(
          unchanged,
          terms.equals(terms.binary(Opcode::And, bits, clear), uint64_t(0)));
    }
  SmallVector<Candidate> candidates = {{{Update::Step, 0}, unchanged}};
  for (int64_t step : steps)
    if (step != 0 && !carrier->isBoolean())
      candidates.push_back(
          {{Update::Step, step}, recurrence.stepsBy(terms, step)});

  bool isNumber = use != Use::Position && carrier->getWidth() >= 8 &&
                  carrier->getWidth() <= Terms::maxWidth;
  for (int64_t scale : isNumber ? getConstantChoices(onPath(recurrence.scale))
                                : SmallVector<int64_t>())
    if (scale == 1 || (scale > 1 && scale < 256 && !backward))
      candidates.push_back(
          {{Update::Accumulate, scale, recurrence.rest},
           terms.both(recurrence.scalesBy(terms, scale),
                      scale == 1
                          ? terms.boolean(true)
                          : whereDigit(terms, recurrence.rest, byte, onPath))});
  size_t numSums = candidates.size();
  if (byte && byte->operands.size() == 2 && !backward)
    if (std::optional<Candidate> append = getAppend(terms, next, carrier, read))
      candidates.push_back(*append);

  TermRef overwrites = whereApartFrom(terms, next, carrier, onPath);
  candidates.push_back({{Update::Overwrite, 0, next}, overwrites});
  // A scan cannot tell where a carrier restarts, if its own value decides that.
  if (use != Use::None || backward ||
      onPath(overwrites)->carriers & carrier->carriers)
    return candidates;
  for (size_t index = 0; index < numSums; ++index) {
    auto [update, condition] = candidates[index];
    if (update.kind == Update::Accumulate && update.factor != 1)
      continue;
    update.restarts = overwrites;
    update.restart = next;
    candidates.push_back({update, terms.either(overwrites, condition)});
  }
  return candidates;
}
