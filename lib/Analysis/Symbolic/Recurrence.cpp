//===- Recurrence.cpp - A carrier's next value, from its last -------------===//

#include "joinir/Analysis/Symbolic/Recurrence.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// Works modulo the carrier's width, so it sees through wider arithmetic.
class Solver {
public:
  Solver(Terms &terms, TermRef carrier)
      : terms(terms), carrier(carrier),
        type(carrier->getWidth() && carrier->getWidth() <= Terms::maxWidth
                 ? carrier->type
                 : IntegerType::get(carrier->type.getContext(), 64)) {}

  Recurrence solve(TermRef term) {
    if (auto found = solved.find(term); found != solved.end())
      return found->second;
    Recurrence result = compute(term);
    return solved[term] = result;
  }

private:
  TermRef number(uint64_t value) { return terms.constant(type, value); }
  Recurrence unsolved() { return {terms.boolean(false), number(1), number(0)}; }
  Recurrence compute(TermRef term);
  Recurrence combine(Opcode opcode, const Recurrence &a, const Recurrence &b) {
    return {terms.both(a.holds, b.holds),
            terms.binary(opcode, a.scale, b.scale),
            terms.binary(opcode, a.rest, b.rest)};
  }

  Terms &terms;
  TermRef carrier;
  Type type;
  DenseMap<TermRef, Recurrence> solved;
};
} // namespace

Recurrence Solver::compute(TermRef term) {
  if (term == carrier)
    return {terms.boolean(true), number(1), number(0)};
  bool isInteger = term->getWidth() && term->getWidth() <= Terms::maxWidth;
  if (isInteger && term->getWidth() < getIntegerWidth(type))
    return unsolved();
  // An element counts as a plain value, even one that the carrier leads to.
  if (!(term->carriers & carrier->carriers) || term->getByte())
    return isInteger ? Recurrence{terms.boolean(true), number(0),
                                  terms.cast(term, type)}
                     : unsolved();
  if (term->kind != Term::Integer)
    return unsolved();

  ArrayRef<TermRef> operands = term->operands;
  switch (Opcode opcode = term->integer.opcode) {
  case Opcode::Select: {
    Recurrence a = solve(operands[1]), b = solve(operands[2]);
    return {terms.select(operands[0], a.holds, b.holds),
            terms.select(operands[0], a.scale, b.scale),
            terms.select(operands[0], a.rest, b.rest)};
  }
  case Opcode::CastS:
  case Opcode::CastU:
    return solve(operands[0]);
  case Opcode::Add:
  case Opcode::Sub:
    return combine(opcode, solve(operands[0]), solve(operands[1]));
  case Opcode::Mul: {
    if (operands[1]->kind != Term::Constant)
      return unsolved();
    TermRef factor = number(operands[1]->number);
    return combine(opcode, solve(operands[0]),
                   {terms.boolean(true), factor, factor});
  }
  case Opcode::Or: {
    // `v << 4 | digit` adds, where the digit fits below the shifted bits.
    Recurrence high = solve(operands[0]), low = solve(operands[1]);
    if (!low.scale->isConstant(0))
      std::swap(high, low);
    if (!low.scale->isConstant(0) || !high.rest->isConstant(0) ||
        high.scale->kind != Term::Constant)
      return unsolved();
    TermRef lowestBit = number(high.scale->number & -high.scale->number);
    low.holds = terms.both(low.holds, terms.compare(arith::CmpIPredicate::ult,
                                                    low.rest, lowestBit));
    return combine(Opcode::Add, high, low);
  }
  default:
    return unsolved();
  }
}

Recurrence Recurrence::of(Terms &terms, TermRef term, TermRef carrier) {
  return Solver(terms, carrier).solve(term);
}

SmallVector<int64_t> mlir::joinir::getConstantChoices(TermRef term,
                                                      unsigned maxChoices) {
  SmallVector<int64_t> choices;
  SmallVector<TermRef> worklist = {term};
  SmallPtrSet<TermRef, 8> seen;
  while (!worklist.empty()) {
    TermRef choice = worklist.pop_back_val();
    if (!seen.insert(choice).second)
      continue;
    if (choice->is(Opcode::Select))
      llvm::append_range(worklist, choice->operands.drop_front());
    else if (choice->kind == Term::Constant || choice->kind == Term::Table)
      for (unsigned byte = 0; byte < (choice->kind == Term::Table ? 256 : 1);
           ++byte)
        choices.push_back(
            llvm::SignExtend64(choice->at(byte), choice->getWidth()));
  }
  llvm::sort(choices, [](int64_t a, int64_t b) {
    return std::pair(llvm::AbsoluteValue(a), a < 0) <
           std::pair(llvm::AbsoluteValue(b), b < 0);
  });
  choices.erase(llvm::unique(choices), choices.end());
  choices.truncate(std::min<size_t>(choices.size(), maxChoices));
  return choices;
}

TermRef mlir::joinir::whereChoice(Terms &terms, TermRef term,
                                  function_ref<TermRef(TermRef)> accepts) {
  DenseMap<TermRef, TermRef> seen;
  auto visit = [&](auto &self, TermRef choice) -> TermRef {
    if (TermRef found = seen.lookup(choice))
      return found;
    TermRef result =
        !choice->is(Opcode::Select)
            ? accepts(choice)
            : terms.select(choice->operands[0], self(self, choice->operands[1]),
                           self(self, choice->operands[2]));
    return seen[choice] = result;
  };
  return visit(visit, term);
}
