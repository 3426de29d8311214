//===- EmitOperators.cpp - Operators, truth and text ----------------------===//

#include "ValueBuilder.h"

#include "joinir/Runtime/Tagged.h"

using namespace mlir;
using namespace mlir::hako;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

namespace {
/// One for each operator up to `Equal`.
struct Spelling {
  StringLiteral function;
  CmpIPredicate onIntegers = {};
  CmpFPredicate onFloats = {};
};
} // namespace

static const Spelling &spell(Operator op) {
  static constexpr Spelling table[] = {
      {"Add"},
      {"Subtract"},
      {"Multiply"},
      {"Divide"},
      {"Remainder"},
      {"Less", CmpIPredicate::slt, CmpFPredicate::OLT},
      {"LessEqual", CmpIPredicate::sle, CmpFPredicate::OLE},
      {"Greater", CmpIPredicate::sgt, CmpFPredicate::OGT},
      {"GreaterEqual", CmpIPredicate::sge, CmpFPredicate::OGE},
      {"Equal", CmpIPredicate::eq, CmpFPredicate::OEQ}};
  return table[unsigned(op)];
}

Value ValueBuilder::truth(Typed value) {
  switch (getForm(value.kinds)) {
  case Form::Bool:
    return value.value;
  case Form::Int:
    return compare(CmpIPredicate::ne, value.value, 0);
  case Form::Float:
    return fold<arith::CmpFOp>(CmpFPredicate::UNE, value.value,
                               fold<arith::ConstantOp>(getF64FloatAttr(0)));
  case Form::Short:
    return compare(CmpIPredicate::ne, value.value, runtime::emptyCode);
  case Form::String:
    return compare(CmpIPredicate::ne, fold<LengthOp>(value.value), 0);
  case Form::Tagged:
    break;
  }
  auto byLibrary = [&] {
    return callRuntime("Truth", value.value,
                       getTruth(value.kinds.without(Kinds::Bool)));
  };
  return choose(
             isA(value, Kinds::Bool), Kinds::Bool, [&] { return value; },
             byLibrary)
      .value;
}

Typed ValueBuilder::text(Typed value) {
  if (value.kinds.is(Kinds::String))
    return value;
  return callRuntime("Text", value.value, Kinds::String);
}

Typed ValueBuilder::concat(Typed left, Typed right) {
  Value base = convert(left, Form::String);
  if (right.kinds.is(Kinds::Short))
    return {AppendOp::create(*this, loc, base, right.value), Kinds::String};
  return callRuntime("Concat", {base, right.value}, Kinds::String);
}

Typed ValueBuilder::requireInteger(const Node &node, Typed operand) {
  require(isA(operand, Kinds::Int),
          [&] { fail("cannot apply '" + node.text + "' to {}", operand); });
  return as(operand, Kinds::Int);
}

Typed ValueBuilder::unary(const Node &node, Typed operand) {
  if (node.op == Operator::Complement) {
    Value value = requireInteger(node, operand).value;
    return {fold<arith::XOrIOp>(value, integer(-1)), Kinds::Int};
  }
  if (operand.kinds.is(Kinds::Float))
    return {fold<arith::NegFOp>(operand.value), Kinds::Float};
  auto negate = [&]() -> Typed {
    Value zero = integer(0);
    return {fold<arith::SubIOp>(zero, convert(operand, Form::Int)), Kinds::Int};
  };
  return choose(isA(operand, Kinds::Int), operand.kinds.only(Kinds::Number),
                negate, [&] {
                  return callRuntime("Negate", operand.value,
                                     operand.kinds.only(Kinds::Float));
                });
}

/// On two integers or two floats; for `Equal`, also on two bools.
Value ValueBuilder::calculate(Operator op, Value left, Value right) {
  bool onFloats = left.getType().isF64();
  auto count = [&] { return fold<arith::AndIOp>(right, integer(63)); };
  switch (op) {
  case Operator::Add:
    return onFloats ? fold<arith::AddFOp>(left, right)
                    : fold<arith::AddIOp>(left, right);
  case Operator::Subtract:
    return onFloats ? fold<arith::SubFOp>(left, right)
                    : fold<arith::SubIOp>(left, right);
  case Operator::Multiply:
    return onFloats ? fold<arith::MulFOp>(left, right)
                    : fold<arith::MulIOp>(left, right);
  case Operator::Divide:
    return onFloats ? fold<arith::DivFOp>(left, right)
                    : fold<arith::DivSIOp>(left, right);
  case Operator::Remainder:
    if (onFloats)
      return callRuntime("Remainder", {left, right}, Kinds::Float).value;
    return fold<arith::RemSIOp>(left, right);
  case Operator::ShiftLeft:
    return fold<arith::ShLIOp>(left, count());
  case Operator::ShiftRight:
    return fold<arith::ShRSIOp>(left, count());
  case Operator::BitAnd:
    return fold<arith::AndIOp>(left, right);
  case Operator::BitOr:
    return fold<arith::OrIOp>(left, right);
  case Operator::BitXor:
    return fold<arith::XOrIOp>(left, right);
  default:
    return onFloats ? fold<arith::CmpFOp>(spell(op).onFloats, left, right)
                    : compare(spell(op).onIntegers, left, right);
  }
}

Value ValueBuilder::compareStrings(Operator op, Typed left, Typed right) {
  if (left.kinds.is(Kinds::Short) && right.kinds.is(Kinds::Short))
    return calculate(op, left.value, right.value);
  Value a = convert(left, Form::String), b = convert(right, Form::String);
  auto byBytes = [&] {
    return compare(spell(op).onIntegers, fold<CompareOp>(a, b), 0);
  };
  if (op != Operator::Equal)
    return byBytes();
  Value length = fold<LengthOp>(a);
  return logicalAnd(loc, compare(CmpIPredicate::eq, length, fold<LengthOp>(b)),
                    byBytes);
}

Value ValueBuilder::canDivide(Typed left, Typed right) {
  Value isNotZero = truth(right);
  if (right.kinds.is(Kinds::Float))
    return isNotZero;
  Value isNotLeast = compare(CmpIPredicate::ne, left.value, INT64_MIN);
  Value fits = fold<arith::OrIOp>(isNotLeast,
                                  compare(CmpIPredicate::ne, right.value, -1));
  return fold<arith::AndIOp>(isNotZero, fits);
}

/// Both operands are of one family, which `op` accepts.
Typed ValueBuilder::binaryOnFamily(Operator op, Typed left, Typed right) {
  Kinds result = getResult(op, left.kinds, right.kinds);
  if (left.kinds.is(Kinds::String))
    return op == Operator::Add ? concat(left, right)
                               : Typed{compareStrings(op, left, right), result};
  if (op == Operator::Divide ||
      (op == Operator::Remainder && left.kinds.is(Kinds::Int)))
    require(canDivide(left, right), [&] {
      callRuntime(spell(op).function, {left.value, right.value}, {});
    });
  return {calculate(op, left.value, right.value), result};
}

Typed ValueBuilder::binary(const Node &node, Typed left, Typed right) {
  Operator op = node.op;
  if (op > Operator::Equal) {
    left = requireInteger(node, left);
    return {calculate(op, left.value, requireInteger(node, right).value),
            Kinds::Int};
  }
  if (std::optional<unsigned> side = findStringified(node);
      side && (*side ? right : left).kinds.is(Kinds::String))
    return *side ? right : left;
  Kinds result = getResult(op, left.kinds, right.kinds);
  auto byLibrary = [&](Kinds kinds) {
    return kinds.is(Kinds::False)
               ? boolean(false)
               : callRuntime(spell(op).function, {left.value, right.value},
                             kinds);
  };
  auto eitherIs = [&](unsigned mask) {
    return left.kinds.is(mask) || right.kinds.is(mask);
  };
  if (result.isEmpty() || result.is(Kinds::False))
    return byLibrary(result);

  if (op == Operator::Equal && eitherIs(Kinds::Null))
    return {isA(left.kinds.is(Kinds::Null) ? right : left, Kinds::Null),
            result};
  if (op == Operator::Equal && eitherIs(Kinds::Short)) {
    Value code = convert(left, Form::Short);
    return {compare(CmpIPredicate::eq, code, convert(right, Form::Short)),
            result};
  }
  if (op == Operator::Add && eitherIs(Kinds::String)) {
    for (Typed operand : {left, right})
      if (operand.kinds.mayBe(Kinds::Null))
        ifThen(loc, isA(operand, Kinds::Null), [&] { byLibrary({}); });
    Typed base = text(as(left, left.kinds.without(Kinds::Null)));
    return concat(base, text(as(right, right.kinds.without(Kinds::Null))));
  }
  if (op == Operator::Add && eitherIs(Kinds::Int) && eitherIs(Kinds::Float))
    for (Typed *operand : {&left, &right})
      if (operand->kinds.is(Kinds::Int))
        *operand = {fold<arith::SIToFPOp>(getF64Type(), operand->value),
                    Kinds::Float};

  for (Kinds::Bits family :
       {Kinds::Int, Kinds::Float, Kinds::String, Kinds::Bool}) {
    if (getResult(op, left.kinds.only(family), right.kinds.only(family))
            .isEmpty())
      continue;
    Kinds otherwise = getResult(op, left.kinds.without(family), right.kinds) |
                      getResult(op, left.kinds, right.kinds.without(family));
    Value fits = isA(left, family);
    fits = fold<arith::AndIOp>(fits, isA(right, family));
    auto inlined = [&] {
      Typed first = narrow(left, family);
      return binaryOnFamily(op, first, narrow(right, family));
    };
    if (!otherwise.isEmpty())
      return choose(fits, result, inlined,
                    [&] { return byLibrary(otherwise); });
    require(fits, [&] { byLibrary({}); });
    return inlined();
  }
  return byLibrary(result);
}
