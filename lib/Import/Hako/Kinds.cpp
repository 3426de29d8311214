//===- Kinds.cpp - What an expression may evaluate to ---------------------===//

#include "Kinds.h"

using namespace mlir;
using namespace mlir::hako;

Kinds Kinds::only(unsigned mask) const {
  Kinds result = bits & mask;
  result.reach = result.mayBe(Int) ? reach : 0;
  result.box = result.mayBe(Instance) ? box : 0;
  return result;
}

Kinds Kinds::operator|(Kinds other) const {
  Kinds result = bits | other.bits;
  result.reach = std::max(reach, other.reach);
  if (!mayBe(Instance) || !other.mayBe(Instance) || box == other.box)
    result.box = box | other.box;
  return result;
}

Kinds Kinds::widen(Kinds other) const {
  constexpr unsigned ampleReach = 64;
  Kinds result = *this | other;
  if (mayBe(Int) && other.reach > reach)
    result.reach = other.reach <= ampleReach ? ampleReach : anyReach;
  return result;
}

unsigned hako::getBits(Form form) {
  static constexpr unsigned table[numForms] = {Kinds::Bool,   Kinds::Int,
                                               Kinds::Float,  Kinds::Short,
                                               Kinds::String, Kinds::Any};
  return table[unsigned(form)];
}

Form hako::getForm(Kinds kinds) {
  for (Form form :
       {Form::Bool, Form::Int, Form::Float, Form::Short, Form::String})
    if (kinds.is(getBits(form)))
      return form;
  return Form::Tagged;
}

Kinds hako::getResult(Operator op, Kinds left, Kinds right) {
  if (op == Operator::Negate || op == Operator::Complement)
    return left.getBits() &
           (op == Operator::Negate ? Kinds::Number : Kinds::Int);
  if (left.isEmpty() || right.isEmpty())
    return {};
  Kinds common = left.getBits() & right.getBits();
  auto pairs = [&](unsigned one, unsigned other) {
    return (left.mayBe(one) && right.mayBe(other)) ||
           (left.mayBe(other) && right.mayBe(one));
  };

  switch (op) {
  case Operator::Add:
    return Kinds::integerOf(left.getReach() + right.getReach())
               .only(common.getBits()) |
           (pairs(Kinds::Float, Kinds::Number) ? Kinds::Float : 0) |
           (pairs(Kinds::String, ~Kinds::Null) ? Kinds::String : 0);
  case Operator::Subtract:
  case Operator::Multiply:
  case Operator::Divide:
  case Operator::Remainder:
    return common.only(Kinds::Number);
  case Operator::Less:
  case Operator::LessEqual:
  case Operator::Greater:
  case Operator::GreaterEqual:
    return common.mayBe(Kinds::Number | Kinds::String) ? Kinds::Bool : 0;
  case Operator::Equal:
    if (left.is(Kinds::Null) && right.is(Kinds::Null))
      return Kinds::True;
    return common.isEmpty() && !pairs(Kinds::Int, Kinds::Float) ? Kinds::False
                                                                : Kinds::Bool;
  default:
    return common.only(Kinds::Int);
  }
}

Kinds hako::getTruth(Kinds kinds) {
  return kinds.mayBe(Kinds::Number | Kinds::String) ? Kinds::Bool
                                                    : kinds.only(Kinds::Bool);
}
