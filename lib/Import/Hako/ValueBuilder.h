//===- ValueBuilder.h - Build operations on Hakorune's values ---*- C++ -*-===//
// Each method picks the cheapest ops that the kinds of its operands allow. If
// they allow several, the likely one is inline and the library does the rest.
//===----------------------------------------------------------------------===//

#ifndef JOINIR_LIB_IMPORT_HAKO_VALUEBUILDER_H
#define JOINIR_LIB_IMPORT_HAKO_VALUEBUILDER_H

#include "Builtins.h"
#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "joinir/Dialect/JoinIR/IR/Builder.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

namespace mlir::hako {

/// A value whose type is that of `getForm(kinds)`.
struct Typed {
  Value value;
  Kinds kinds;
};

class ValueBuilder : public joinir::Builder {
public:
  explicit ValueBuilder(MLIRContext *context);

  /// Where the ops that the methods below build come from.
  Location loc;

  // ValueBuilder.cpp.
  Type typeOf(Form form);
  Type typeOf(Kinds kinds) { return typeOf(getForm(kinds)); }
  Value integer(int64_t number, unsigned width = 64);
  Typed boolean(bool truth);
  Typed string(StringRef text);
  Typed null();
  /// Ends the block, and gives a stand-in for the value that never comes.
  Typed never();

  Value convert(Typed value, Form form);
  /// `value`, which has been found to be of `kinds`, or is widened to them.
  Typed as(Typed value, Kinds kinds) {
    return {convert(value, getForm(kinds)), kinds};
  }
  Typed narrow(Typed value, unsigned family) {
    return as(value, value.kinds.only(family));
  }
  /// `value`, an integer or a string, if `isSet`, and otherwise null. A test or
  /// a conversion of the result goes back to the two, so that a scan can follow
  /// them.
  Typed orNull(Value isSet, Typed value);
  /// The tag of values of one family, or of one box's instances.
  static int64_t getTag(Kinds kinds);
  Value tagOf(Typed value);
  Value isA(Typed value, Kinds::Bits family);

  Typed callRuntime(StringRef function, ValueRange arguments, Kinds result);
  /// Stops the program. `{}` in `message` stands for the kind of `culprit`.
  Typed fail(const Twine &message, Typed culprit);
  /// Runs `otherwise` unless `condition` holds.
  void require(Value condition, Statements otherwise);
  /// `condition ? then : otherwise`, as a value of `result`.
  Typed choose(Value condition, Kinds result, function_ref<Typed()> then,
               function_ref<Typed()> otherwise);

  template <typename OpT, typename... Arguments>
  Value fold(Arguments &&...arguments) {
    return createOrFold<OpT>(loc, std::forward<Arguments>(arguments)...);
  }
  Value compare(arith::CmpIPredicate predicate, Value a, Value b) {
    return fold<arith::CmpIOp>(predicate, a, b);
  }
  Value compare(arith::CmpIPredicate predicate, Value a, int64_t b) {
    return compare(predicate, a,
                   integer(b, a.getType().getIntOrFloatBitWidth()));
  }

  // EmitOperators.cpp.
  Value truth(Typed value);
  /// The text of `value`, as a string.
  Typed text(Typed value);
  Typed concat(Typed left, Typed right);
  Typed unary(const Node &node, Typed operand);
  Typed binary(const Node &node, Typed left, Typed right);

  // EmitBuiltins.cpp.
  Typed callBuiltin(const Builtin &builtin, Typed receiver,
                    ArrayRef<Typed> arguments, Kinds result);

private:
  Typed requireInteger(const Node &node, Typed operand);
  Typed binaryOnFamily(Operator op, Typed left, Typed right);
  Value calculate(Operator op, Value left, Value right);
  Value compareStrings(Operator op, Typed left, Typed right);
  Value canDivide(Typed left, Typed right);

  Typed position(Typed value);
  Value size(Typed receiver);
  Value isInside(Typed index, Value size);
  Typed substring(Value text, Typed from, Value to, Kinds result);
  Value indexOf(Value text, Typed part, Value from);

  Typed getElement(Typed array, Typed index, Kinds result);
};

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_VALUEBUILDER_H
