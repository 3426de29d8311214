//===- ValueBuilder.cpp - Constants, conversions and failures -------------===//

#include "ValueBuilder.h"

#include "joinir/Runtime/Tagged.h"

using namespace mlir;
using namespace mlir::hako;

ValueBuilder::ValueBuilder(MLIRContext *context)
    : Builder(context), loc(getUnknownLoc()) {
  context->loadDialect<HakoDialect>();
}

Type ValueBuilder::typeOf(Form form) {
  switch (form) {
  case Form::Bool:
    return getI1Type();
  case Form::Int:
    return getI64Type();
  case Form::Float:
    return getF64Type();
  case Form::Short:
    return getI32Type();
  case Form::String:
    return getType<StringType>();
  case Form::Tagged:
    break;
  }
  return getType<TaggedType>();
}

Value ValueBuilder::integer(int64_t number, unsigned width) {
  return arith::ConstantIntOp::create(*this, loc, number, width);
}

Typed ValueBuilder::boolean(bool truth) {
  return {arith::ConstantOp::create(*this, loc, getBoolAttr(truth)),
          truth ? Kinds::True : Kinds::False};
}

Typed ValueBuilder::string(StringRef text) {
  if (text.size() <= 1)
    return {integer(getShortCode(text), 32), Kinds::Short};
  return {LiteralOp::create(*this, loc, text), Kinds::String};
}

Typed ValueBuilder::null() { return {NullOp::create(*this, loc), Kinds::Null}; }

Typed ValueBuilder::never() {
  if (isReachable())
    unreachable(loc);
  return {null().value, {}};
}

Typed ValueBuilder::orNull(Value isSet, Typed value) {
  Value boxed = convert(value, Form::Tagged);
  return {arith::SelectOp::create(*this, loc, isSet, boxed, null().value),
          value.kinds | Kinds::Null};
}

/// The arguments of the `orNull` that gave `value`, or else nulls.
static std::pair<Value, Value> matchOrNull(Value value) {
  auto select = value.getDefiningOp<arith::SelectOp>();
  if (!select || !select.getFalseValue().getDefiningOp<NullOp>())
    return {};
  auto boxed = select.getTrueValue().getDefiningOp<CastOp>();
  return {boxed ? select.getCondition() : Value(),
          boxed ? boxed.getInput() : Value()};
}

Value ValueBuilder::convert(Typed value, Form form) {
  Type type = typeOf(form);
  // Only as a short string does null convert to something that matters.
  if (auto [isSet, held] = matchOrNull(value.value);
      held && form != Form::Tagged &&
      (form != Form::Short || !value.kinds.mayBe(Kinds::Null)))
    value.value = held;
  return value.value.getType() == type ? value.value
                                       : fold<CastOp>(type, value.value);
}

int64_t ValueBuilder::getTag(Kinds kinds) {
  static constexpr runtime::Tag tags[] = {
      runtime::Null,  runtime::Bool,   runtime::Int,
      runtime::Float, runtime::String, runtime::Array,
      runtime::Map,   runtime::File,   runtime::Console};
  for (auto [family, tag] : llvm::zip(families, tags))
    if (kinds.is(family))
      return tag;
  return runtime::FirstBox - int64_t(*kinds.getBox());
}

Value ValueBuilder::tagOf(Typed value) {
  if (auto [isSet, held] = matchOrNull(value.value); held) {
    Value tag =
        integer(held.getType().isInteger(64) ? runtime::Int : runtime::String);
    return fold<arith::SelectOp>(isSet, tag, integer(runtime::Null));
  }
  return TagOp::create(*this, loc, convert(value, Form::Tagged));
}

Value ValueBuilder::isA(Typed value, Kinds::Bits family) {
  if (value.kinds.is(family) || !value.kinds.mayBe(family))
    return boolean(value.kinds.is(family)).value;
  if (family == Kinds::Instance)
    return compare(arith::CmpIPredicate::sle, tagOf(value), runtime::FirstBox);
  return compare(arith::CmpIPredicate::eq, tagOf(value), getTag(family));
}

Typed ValueBuilder::callRuntime(StringRef function, ValueRange arguments,
                                Kinds result) {
  Value value = CallOp::create(*this, loc, typeOf(result), function, arguments);
  return result.isEmpty() ? never() : Typed{value, result};
}

Typed ValueBuilder::fail(const Twine &message, Typed culprit) {
  return callRuntime("Fail", {string(message.str()).value, culprit.value}, {});
}

void ValueBuilder::require(Value condition, Statements otherwise) {
  if (!matchPattern(condition, m_One()))
    ifThen(loc, logicalNot(loc, condition), otherwise);
}

Typed ValueBuilder::choose(Value condition, Kinds result,
                           function_ref<Typed()> then,
                           function_ref<Typed()> otherwise) {
  if (APInt known; matchPattern(condition, m_ConstantInt(&known)))
    return as(known.isZero() ? otherwise() : then(), result);
  return {conditional(
              loc, typeOf(result), condition,
              [&] { return as(then(), result).value; },
              [&] { return as(otherwise(), result).value; }),
          result};
}
