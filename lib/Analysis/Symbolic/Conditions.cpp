//===- Conditions.cpp - Assuming and weakening conditions -----------------===//

#include "joinir/Analysis/Symbolic/Conditions.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::joinir;

static constexpr unsigned maxRefolds = 4, maxTermsRefolded = 4096;

Assuming::Assuming(Terms &terms, ArrayRef<Assumption> assumptions)
    : terms(terms) {
  for (Assumption assumption : assumptions)
    assume(assumption);
}

void Assuming::assume(Assumption assumption) {
  auto [condition, truth] = assumption;
  facts[condition] = terms.boolean(truth);
  // Knowing a state decides its comparisons with the other states too.
  if (truth && condition->is(Opcode::Compare) &&
      condition->integer.predicate == arith::CmpIPredicate::eq &&
      condition->operands[0]->kind == Term::Carrier &&
      condition->operands[1]->kind == Term::Constant)
    facts[condition->operands[0]] = condition->operands[1];
}

void Assuming::restrict(TermRef byte, const ByteSet &bytes) {
  ByteSet &known = possible.try_emplace(byte, bytes).first->second;
  known = known & bytes;
  rewritten.clear();
}

void Assuming::require(TermRef condition, bool truth) {
  SmallVector<TermRef> parts;
  splitConjunction(terms, Assumption{(*this)(condition), truth}.asTerm(terms),
                   parts);
  if (parts.size() != 1) {
    // What the earlier parts say may split the later ones further.
    for (TermRef part : parts)
      require(part);
  } else if (parts[0]->kind == Term::Table) {
    restrict(parts[0]->getByte(), parts[0]->getSet());
  } else if (parts[0]->kind != Term::Constant) {
    bool isNot = parts[0]->isNot();
    assume({isNot ? parts[0]->operands[0] : parts[0], !isNot});
    rewritten.clear();
  }
}

TermRef Assuming::operator()(TermRef term) {
  if (term->kind == Term::Constant || (facts.empty() && possible.empty()))
    return term;
  if (TermRef found = rewritten.lookup(term))
    return found;
  terms.spend(1);
  // In one state of a machine, most of a trip is in arms that are not taken.
  TermRef choice =
      term->is(Opcode::Select) ? (*this)(term->operands[0]) : nullptr;
  if (choice && choice->kind == Term::Constant) {
    TermRef arm = (*this)(term->operands[choice->isTrue() ? 1 : 2]);
    return rewritten[term] = arm;
  }
  auto operands = llvm::map_to_vector<3>(
      term->operands, [&](TermRef operand) { return (*this)(operand); });
  TermRef result = terms.rebuild(term, operands);
  // Folding may have made new conditions, and may do so without end, in depth
  // or in number.
  if (result != term && !result->operands.empty() && numRefolds < maxRefolds &&
      rewritten.size() < maxTermsRefolded) {
    llvm::SaveAndRestore deeper(numRefolds, numRefolds + 1);
    result = (*this)(result);
  }
  if (auto bytes = possible.find(result->getByte());
      result->kind == Term::Table && bytes != possible.end()) {
    // Tables are mostly conditions, whose sets answer this at once.
    const ByteSet &within = bytes->second;
    ByteSet nonzero = result->getSet() & within;
    auto entries = llvm::map_to_vector(
        nonzero == within && !result->isBoolean() ? within.members()
                                                  : SmallVector<uint8_t>(),
        [&](uint8_t byte) { return result->at(byte); });
    if (!within.empty() && nonzero.empty())
      result = terms.constant(result->type, 0);
    else if (!within.empty() && nonzero == within && llvm::all_equal(entries))
      result = terms.constant(result->type, entries.empty() ? 1 : entries[0]);
  }
  return rewritten[term] = facts.lookup_or(result, result);
}

void joinir::splitConjunction(Terms &terms, TermRef condition,
                              SmallVectorImpl<TermRef> &parts) {
  // The condition of each join repeats all of those before it.
  SmallPtrSet<TermRef, 16> seen(llvm::from_range, parts);
  SmallVector<TermRef> worklist = {condition};
  while (!worklist.empty()) {
    TermRef part = worklist.pop_back_val();
    if (part->isTrue() || !seen.insert(part).second)
      continue;
    bool truth = !part->isNot();
    TermRef choice = truth ? part : part->operands[0];
    auto fails = [&](unsigned arm) {
      return choice->is(Opcode::Select) &&
             choice->operands[arm]->isConstant(!truth);
    };
    if (!fails(1) && !fails(2)) {
      parts.push_back(part);
      continue;
    }
    unsigned arm = fails(2) ? 1 : 2;
    worklist.push_back(Assumption{choice->operands[arm], truth}.asTerm(terms));
    worklist.push_back(Assumption{choice->operands[0], arm == 1}.asTerm(terms));
  }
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

TermRef joinir::testByteFirst(Terms &terms, TermRef condition, TermRef byte) {
  if (!byte)
    return condition;
  ByteSet bytes = getPossibleBytes(terms, condition, byte);
  Assuming inSet(terms);
  inSet.restrict(byte, bytes);
  return terms.both(terms.isIn(byte, bytes), inSet(condition));
}

TermRef joinir::simplifyWithin(Terms &terms, TermRef condition, TermRef within,
                               unsigned depth) {
  auto given = [&](TermRef assumed, bool truth, TermRef term) {
    Assuming assuming(terms);
    assuming.require(assumed, truth);
    return assuming(term);
  };
  condition = given(within, true, condition);
  // Sets that differ only in bytes that cannot occur become the same.
  if (condition->kind == Term::Table) {
    TermRef byte = condition->getByte();
    ByteSet possible = getPossibleBytes(terms, within, byte),
            meeting = condition->getSet() & possible,
            failing = ~condition->getSet() & possible;
    return terms.isIn(byte,
                      meeting.size() <= failing.size() ? meeting : ~failing);
  }
  if (!condition->is(Opcode::Select) || depth == 0)
    return condition;
  ArrayRef<TermRef> parts = condition->operands;
  auto simplifyArm = [&](bool truth) -> TermRef {
    TermRef there = given(parts[0], truth, within);
    return there->isFalse()
               ? nullptr
               : simplifyWithin(terms, parts[truth ? 1 : 2], there, depth - 1);
  };
  TermRef a = simplifyArm(true), b = simplifyArm(false);
  return a && b ? terms.select(parts[0], a, b) : a ? a : b ? b : condition;
}
