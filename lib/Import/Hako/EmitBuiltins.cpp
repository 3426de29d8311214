//===- EmitBuiltins.cpp - The methods of strings and built-in boxes -------===//

#include "ValueBuilder.h"

#include "joinir/Runtime/Tagged.h"

using namespace mlir;
using namespace mlir::hako;
using arith::CmpIPredicate;

/// If the test can be signed, it is most often the one that the program has
/// made.
Value ValueBuilder::isInside(Typed index, Value size) {
  return compare(index.kinds.isNatural() ? CmpIPredicate::slt
                                         : CmpIPredicate::ult,
                 convert(index, Form::Int), size);
}

Typed ValueBuilder::position(Typed value) {
  if (value.kinds.is(Kinds::Int))
    return value;
  return choose(
      isA(value, Kinds::Int), Kinds::Int, [&] { return value; },
      [&] { return Typed{integer(0), Kinds::Int}; });
}

Value ValueBuilder::size(Typed receiver) {
  if (receiver.kinds.is(Kinds::Short))
    return fold<arith::ExtUIOp>(getI64Type(), truth(receiver));
  if (receiver.kinds.is(Kinds::String))
    return fold<LengthOp>(receiver.value);
  return SizeOp::create(*this, loc, receiver.value);
}

Typed ValueBuilder::substring(Value text, Typed from, Value to, Kinds result) {
  if (!result.is(Kinds::Short))
    return {SliceOp::create(*this, loc, text, from.value, to), Kinds::String};
  auto read = [&]() -> Typed {
    return {fold<arith::ExtUIOp>(getI32Type(),
                                 ByteOp::create(*this, loc, text, from.value)),
            Kinds::Short};
  };
  return choose(isInside(from, fold<LengthOp>(text)), result, read,
                [&] { return string(""); });
}

Value ValueBuilder::indexOf(Value text, Typed part, Value from) {
  if (part.kinds.is(Kinds::Short) && matchPattern(from, m_Zero()))
    return fold<FindOp>(text, part.value);
  return callRuntime("IndexOf", {text, part.value, from}, Kinds::Int).value;
}

Typed ValueBuilder::getElement(Typed array, Typed index, Kinds result) {
  auto read = [&]() -> Typed {
    return {GetElementOp::create(*this, loc, array.value,
                                 convert(index, Form::Int)),
            Kinds::Any};
  };
  return choose(
      isA(index, Kinds::Int), result,
      [&] {
        return choose(isInside(index, size(array)), result, read,
                      [&] { return null(); });
      },
      [&] { return string("Error: get() requires an integer index"); });
}

Typed ValueBuilder::callBuiltin(const Builtin &builtin, Typed receiver,
                                ArrayRef<Typed> given, Kinds result) {
  if (builtin.action == Builtin::Size)
    return {size(receiver), Kinds::Int};
  if (builtin.receiver == Kinds::String)
    receiver = as(receiver, Kinds::String);

  SmallVector<Typed> arguments;
  for (auto [index, letter] : llvm::enumerate(builtin.parameters)) {
    if (index >= given.size())
      arguments.push_back({integer(letter == 'e' ? INT64_MAX : 0), Kinds::Int});
    else if (letter == 't' || letter == 'm')
      arguments.push_back(text(given[index]));
    else
      arguments.push_back(letter == 'v' ? given[index]
                                        : position(given[index]));
  }

  switch (builtin.action) {
  case Builtin::Substring:
    return substring(receiver.value, arguments[0], arguments[1].value, result);
  case Builtin::IndexOf:
    return {indexOf(receiver.value, arguments[0], arguments[1].value),
            Kinds::Int};
  case Builtin::Contains:
    return {compare(CmpIPredicate::sge,
                    indexOf(receiver.value, arguments[0], integer(0)), 0),
            Kinds::Bool};
  case Builtin::Concat:
    return concat(receiver, arguments[0]);
  case Builtin::Get:
    return getElement(receiver, arguments[0], result);
  case Builtin::Set: {
    Value isInteger = isA(arguments[0], Kinds::Int);
    require(
        fold<arith::AndIOp>(isInside(arguments[0], size(receiver)), isInteger),
        [&] {
          callRuntime("ArrayExtend", {receiver.value, arguments[0].value},
                      Kinds::Null);
        });
    Value index = convert(arguments[0], Form::Int);
    SetElementOp::create(*this, loc, receiver.value, index,
                         convert(arguments[1], Form::Tagged));
    return null();
  }
  case Builtin::Open:
    if (given.size() > 1)
      callRuntime("FileCheckMode", arguments[1].value, Kinds::Null);
    return callRuntime("FileOpen", {receiver.value, arguments[0].value},
                       result);
  case Builtin::Print:
    return callRuntime("Print", arguments[0].value, result);
  default:
    break;
  }
  SmallVector<Value> operands = {receiver.value};
  for (Typed argument : arguments)
    operands.push_back(argument.value);
  return callRuntime(builtin.function, operands, result);
}
