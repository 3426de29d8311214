//===- Kinds.h - What an expression may evaluate to -------------*- C++ -*-===//

#ifndef JOINIR_LIB_IMPORT_HAKO_KINDS_H
#define JOINIR_LIB_IMPORT_HAKO_KINDS_H

#include "Ast.h"

namespace mlir::hako {

/// A set of kinds of value. It is empty for what never gives a value.
class Kinds {
public:
  enum Bits : uint16_t {
    Null = 1 << 0,
    False = 1 << 1,
    True = 1 << 2,
    Int = 1 << 3,
    Float = 1 << 4,
    /// A string of at most one byte.
    Short = 1 << 5,
    /// Comes only with `Short`.
    Long = 1 << 6,
    Array = 1 << 7,
    Map = 1 << 8,
    File = 1 << 9,
    Console = 1 << 10,
    Instance = 1 << 11,

    Bool = False | True,
    Number = Int | Float,
    String = Short | Long,
    Any = (1 << 12) - 1,
  };

  /// An integer of *reach* `r` lies from 0 to `r` times 2^55, and so a sum of
  /// two
  /// does not wrap around. Lengths and small constants have reach 1. This is
  /// how a cursor is known not to be negative.
  static constexpr unsigned anyReach = 255;

  constexpr Kinds(unsigned bits = 0)
      : bits(bits), reach(bits & Int ? anyReach : 0) {}
  static Kinds integerOf(unsigned reach) {
    Kinds kinds = Int;
    kinds.reach = std::min(reach, anyReach);
    return kinds;
  }
  static Kinds instanceOf(const Box &box) {
    Kinds kinds = Instance;
    kinds.box = box.number + 1;
    return kinds;
  }

  bool isEmpty() const { return bits == 0; }
  /// Whether a value may be, or must be, of one of these kinds.
  bool mayBe(unsigned mask) const { return bits & mask; }
  bool is(unsigned mask) const { return bits && !(bits & ~mask); }
  unsigned getBits() const { return bits; }
  unsigned getReach() const { return reach; }
  bool isNatural() const { return is(Int) && reach != anyReach; }
  /// The box of all instances in the set, if there is one such box.
  std::optional<unsigned> getBox() const {
    return box ? std::optional(box - 1) : std::nullopt;
  }

  Kinds only(unsigned mask) const;
  Kinds without(unsigned mask) const { return only(~mask); }
  Kinds operator|(Kinds other) const;
  /// Like `|`, but a reach can grow only twice, so that a fixed point is near.
  Kinds widen(Kinds other) const;
  Kinds &operator|=(Kinds other) { return *this = *this | other; }
  bool operator==(Kinds other) const {
    return bits == other.bits && reach == other.reach && box == other.box;
  }
  bool operator!=(Kinds other) const { return !(*this == other); }

private:
  uint16_t bits;
  uint8_t reach;
  /// One more than the box's number, or zero for any box.
  uint32_t box = 0;
};

/// The kinds that have one tag at run time, and instances.
constexpr Kinds::Bits families[] = {
    Kinds::Null,  Kinds::Bool, Kinds::Int,  Kinds::Float,   Kinds::String,
    Kinds::Array, Kinds::Map,  Kinds::File, Kinds::Console, Kinds::Instance};

/// The type in which a value is held.
enum class Form : uint8_t { Bool, Int, Float, Short, String, Tagged };
constexpr unsigned numForms = unsigned(Form::Tagged) + 1;

/// The kinds that `form` can hold.
unsigned getBits(Form form);
/// The most specific form that holds all of `kinds`.
Form getForm(Kinds kinds);

/// What an operator gives when it does not fail. A unary one ignores `right`.
Kinds getResult(Operator op, Kinds left, Kinds right);
/// What a value counts as in a condition, when that does not fail.
Kinds getTruth(Kinds kinds);

} // namespace mlir::hako

#endif // JOINIR_LIB_IMPORT_HAKO_KINDS_H
