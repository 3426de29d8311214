//===- Expressions.cpp - Random values and conditions ---------------------===//
#include "Generator.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

Scalar FunctionGenerator::chooseType() {
  return random.oneOf({i64, i64, i64, i32, i32, indexType, i8, i16, i1, f64});
}

Val FunctionGenerator::writeLeaf(Scalar type) {
  if (random.percent(20))
    return out.constant(type, random.percent(85)
                                  ? random.between(-2, 9)
                                  : static_cast<int64_t>(random.bits()));
  Val value =
      random.percent(20)
          ? random.oneOf({x, y, z})
          : out.get(random.pick(random.percent(60) ? assignable : readOnly));
  if (value.type == type)
    return value;
  return type.isFloat() ? out.cast(toInteger(value, i16), type, true)
                        : toInteger(value, type);
}

Val FunctionGenerator::writeExpression(Scalar type, int depth) {
  if (depth == 0 || random.percent(30))
    return writeLeaf(type);
  if (type == i1)
    return writeCondition();
  if (!type.isFloat() && random.percent(10))
    return writeGuarded(type);
  if (type == i64 && random.percent(2))
    return hideInAssembly(writeLeaf(type));

  Operands operands{writeExpression(type, depth - 1), writeLeaf(type)};
  if (random.percent(8))
    return out.select(writeCondition(), operands);
  if (type.isFloat())
    return out.binary(random.oneOf({"addf", "subf", "mulf"}), operands);
  if (random.percent(8)) {
    operands.rhs = out.binary("andi", {operands.rhs, out.constant(type, 7)});
    return out.binary(random.oneOf({"shli", "shrui", "shrsi"}), operands);
  }
  return out.binary(random.oneOf({"addi", "addi", "addi", "subi", "muli",
                                  "xori", "andi", "ori", "minsi", "maxui"}),
                    operands);
}

/// A division or a load, which goes wrong if a pass moves it past its guard.
Val FunctionGenerator::writeGuarded(Scalar type) {
  Var result = out.declare(writeLeaf(type));
  if (random.percent(35)) {
    Val at = writeLeaf(indexType);
    ifInside("%a", at,
             [&] { out.set(result, toInteger(load("%a", at), type)); });
  } else {
    // A signed division also traps on the least integer and -1.
    bool overflows = random.percent(20);
    Val divisor = overflows ? out.add(writeSmall(type), -1) : writeSmall(type);
    Val dividend = overflows ? out.constant(type, llvm::minIntN(type.width))
                             : out.get(result);
    out.ifElse(out.compare(overflows ? Relation::Gt : Relation::Ne, true,
                           {divisor, out.constant(type, 0)}),
               [&] { out.set(result, divide({dividend, divisor})); });
  }
  return out.get(result);
}

/// A value from 0 to 7.
Val FunctionGenerator::writeSmall(Scalar type) {
  if (random.percent(25))
    return out.constant(type, random.between(0, 7));
  return out.binary(
      "andi", {writeLeaf(type), out.constant(type, random.oneOf({3, 7, 7}))});
}

Val FunctionGenerator::writeCondition() {
  if (random.percent(12))
    return writeLeaf(i1);
  if (random.percent(10)) {
    Val first = writeCondition();
    auto second = [&] { return writeCondition(); };
    return random.percent(50) ? out.andThen(first, second)
                              : out.orElse(first, second);
  }
  auto relation = static_cast<Relation>(random.between(0, 5));
  bool isSigned = random.percent(50);
  Scalar type = random.oneOf({i64, i64, i32, indexType, i8});
  if (random.percent(55))
    return out.compare(
        relation, isSigned,
        {writeSmall(type), out.constant(type, random.between(0, 3))});
  if (random.percent(10))
    type = f64;
  return out.compare(relation, isSigned,
                     {writeExpression(type, 1), writeLeaf(type)});
}
