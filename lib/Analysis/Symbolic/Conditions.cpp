//===- Conditions.cpp - Assuming and weakening conditions -----------------===//

#include "joinir/Analysis/Symbolic/Conditions.h"

using namespace mlir;
using namespace mlir::joinir;

Assuming::Assuming(Terms &terms, ArrayRef<Assumption> assumptions,
                   Decide decide)
    : terms(terms), decide(std::move(decide)) {
  for (Assumption assumption : assumptions)
    assume(assumption);
}

void Assuming::assume(Assumption assumption) {
  auto [condition, truth] = assumption;
  assumed.push_back(assumption);
  facts[condition] = terms.boolean(truth);
  // Knowing a state decides its comparisons with the other states too.
  if (truth && condition->is(Opcode::Compare) &&
      condition->integer.predicate == arith::CmpIPredicate::eq &&
      condition->operands[0]->kind == Term::Carrier &&
      condition->operands[1]->kind == Term::Constant)
    facts[condition->operands[0]] = condition->operands[1];
}

TermRef Assuming::operator()(TermRef term) {
  if (TermRef found = rewritten.lookup(term))
    return found;
  auto operands = llvm::map_to_vector<3>(
      term->operands, [&](TermRef operand) { return (*this)(operand); });
  TermRef result = terms.rebuild(term, operands);
  if (result != term && !result->operands.empty() &&
      active.insert(result).second) {
    // Folding may have made new conditions.
    result = (*this)(result);
  }
  if (decide && result->isBoolean() && !facts.contains(result))
    if (std::optional<bool> truth = decide(result))
      assume({result, *truth});
  return rewritten[term] = facts.lookup_or(result, result);
}

TermRef Restricting::surely(TermRef condition, bool truth) {
  if (isUsable(condition))
    return truth ? condition : terms.negate(condition);
  if (condition->isNot())
    return surely(condition->operands[0], !truth);
  if (!condition->is(Opcode::Select))
    return terms.boolean(false);
  if (TermRef found = conditions.lookup({condition, truth}))
    return found;
  TermRef choice = condition->operands[0],
          a = surely(condition->operands[1], truth),
          b = surely(condition->operands[2], truth);
  TermRef result = isUsable(choice)
                       ? terms.select(choice, a, b)
                       : terms.select(surely(choice, true), a,
                                      terms.select(surely(choice, false), b,
                                                   terms.both(a, b)));
  return conditions[{condition, truth}] = result;
}

std::pair<TermRef, TermRef> Restricting::split(TermRef term) {
  if (isUsable(term))
    return {terms.boolean(true), term};
  if (!term->is(Opcode::Select))
    return {terms.boolean(false), nullptr};
  if (auto found = values.find(term); found != values.end())
    return found->second;
  auto [holdsA, a] = split(term->operands[1]);
  auto [holdsB, b] = split(term->operands[2]);
  TermRef isA = terms.both(surely(term->operands[0], true), holdsA);
  TermRef isB = terms.both(surely(term->operands[0], false), holdsB);
  TermRef value = isA->isFalse()   ? (isB->isFalse() ? nullptr : b)
                  : isB->isFalse() ? a
                                   : terms.select(isA, a, b);
  // Two tables can merge into one that is too irregular.
  if (value && !isUsable(value))
    return values[term] = {isA, a};
  return values[term] = {terms.either(isA, isB), value};
}

ByteSet mlir::joinir::getPossibleBytes(Terms &terms, TermRef condition,
                                       TermRef byte) {
  Restricting toByte(terms, [&](TermRef term) {
    return term->kind == Term::Constant || (byte && term->getByte() == byte);
  });
  return ~toByte.surely(condition, false)->getSet();
}
