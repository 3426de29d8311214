//===- WriteValues.cpp - Text, values and variables -----------------------===//
#include "Writer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>

using namespace mlir;
using namespace mlir::joinir::fuzz;

std::string Scalar::str() const {
  if (kind == Index)
    return "index";
  return (isFloat() ? "f" : "i") + std::to_string(width);
}

Writer::Writer(Random &random)
    : random(random),
      usualStorage(random.oneOf({Storage::SSA, Storage::SSA, Storage::SSA,
                                 Storage::Variable, Storage::Memory})) {}

std::string Writer::resolve(std::string name) const {
  for (auto alias = aliases.find(name); alias != aliases.end();
       alias = aliases.find(name))
    name = alias->second;
  return name;
}

std::string Writer::getText() const {
  std::string text;
  for (StringRef rest : lines) {
    for (size_t at = rest.find('%'); at != StringRef::npos;
         at = rest.find('%')) {
      size_t length = 1 + rest.substr(at + 1).take_while(llvm::isAlnum).size();
      text +=
          rest.take_front(at).str() + resolve(rest.substr(at, length).str());
      rest = rest.substr(at + length);
    }
    text += rest.str() + "\n";
  }
  return text;
}

size_t Writer::append(const Twine &text) {
  lines.push_back(std::string(size_t{2} * depth, ' ') + text.str());
  return lines.size() - 1;
}

void Writer::line(const Twine &text) {
  if (!ended)
    append(text);
}

std::string Writer::makeName(StringRef prefix) {
  return ("%" + prefix + Twine(nextName++)).str();
}

Val Writer::op(Scalar type, const Twine &text) {
  Val result{makeName(), type};
  line(result.name + " = " + text);
  return result;
}

Val Writer::constant(Scalar type, int64_t value) {
  if (type == i1)
    return op(type, value & 1 ? "arith.constant true" : "arith.constant false");
  if (!type.isFloat())
    value = llvm::SignExtend64(value, type.width);
  return op(type, "arith.constant " + Twine(value) +
                      (type.isFloat() ? ".0 : " : " : ") + type.str());
}

Val Writer::binary(StringRef name, const Operands &operands, StringRef flags) {
  bool swaps =
      llvm::is_contained({"addi", "muli", "andi", "ori", "xori"}, name) &&
      random.percent(20);
  const auto &[lhs, rhs] = operands;
  return op(lhs.type, "arith." + name + " " + (swaps ? rhs : lhs).name + ", " +
                          (swaps ? lhs : rhs).name + flags + " : " +
                          lhs.type.str());
}

Val Writer::add(const Val &value, int64_t amount) {
  if (random.percent(amount < 0 ? 70 : 5))
    return binary("subi", {value, constant(value.type, -amount)});
  StringRef flags = random.percent(15) ? " overflow<nsw>" : "";
  return binary("addi", {value, constant(value.type, amount)}, flags);
}

Val Writer::compare(Relation relation, bool isSigned,
                    const Operands &operands) {
  static constexpr std::array names = {"eq", "ne", "lt", "ge", "gt", "le"};
  static constexpr std::array mirrors = {0, 1, 4, 5, 2, 3};
  auto number = static_cast<unsigned>(relation);
  auto [lhs, rhs] = operands;
  if (random.percent(25)) {
    std::swap(lhs, rhs);
    number = mirrors[number];
  }
  // Each relation stands beside its opposite.
  bool isNegated = random.percent(10);
  number ^= isNegated;

  std::string predicate = names[number];
  if (lhs.type.isFloat())
    predicate.insert(0, isSigned != isNegated ? "o" : "u");
  else if (number > 1)
    predicate.insert(0, isSigned ? "s" : "u");
  Val result =
      op(i1, (lhs.type.isFloat() ? "arith.cmpf " : "arith.cmpi ") + predicate +
                 ", " + lhs.name + ", " + rhs.name + " : " + lhs.type.str());
  return isNegated ? negate(result) : result;
}

Val Writer::negate(const Val &condition) {
  return binary("xori", {condition, constant(i1, 1)});
}

Val Writer::select(const Val &condition, const Operands &choices) {
  return op(choices.lhs.type, "arith.select " + condition.name + ", " +
                                  choices.lhs.name + ", " + choices.rhs.name +
                                  " : " + choices.lhs.type.str());
}

Val Writer::cast(const Val &value, Scalar type, bool isSigned) {
  if (value.type == type)
    return value;
  StringRef name = isSigned ? "extsi" : "extui";
  // Upstream's canonicalizer drops a cast from `index` to a narrow type and
  // back, so only a value that should fit takes that way.
  if (value.type == indexType && (type.isFloat() || type.width < 32))
    return cast(cast(value, i64, isSigned), type, isSigned);
  if (type.isFloat())
    name = isSigned ? "sitofp" : "uitofp";
  else if (type == indexType || value.type == indexType)
    name = isSigned ? "index_cast" : "index_castui";
  else if (type.width < value.type.width)
    name = "trunci";
  return op(type, "arith." + name + " " + value.name + " : " +
                      value.type.str() + " to " + type.str());
}

Var Writer::declareUnset(Scalar type) {
  Storage storage =
      random.percent(90)
          ? usualStorage
          : random.oneOf({Storage::SSA, Storage::Variable, Storage::Memory});
  return declareIn(storage, type);
}

Var Writer::declareVariable(const Val &initial) {
  Var var = declareIn(Storage::Variable, initial.type);
  set(var, initial);
  return var;
}

Var Writer::declareIn(Storage storage, Scalar type) {
  std::string text = "ub.poison : " + type.str();
  if (storage == Storage::Variable)
    text = "joinir.var \"x" + std::to_string(nextName) + "\" : " + type.str();
  else if (storage == Storage::Memory)
    text = "memref.alloca() : memref<" + type.str() + ">";
  Val current = op(type, text);
  if (storage == Storage::Memory)
    current.name += "[] : memref<" + type.str() + ">";
  variables.push_back({storage, current});
  return variables.size() - 1;
}

Var Writer::declareAt(const Twine &place, const Val &initial) {
  Var var = variables.size();
  variables.push_back({Storage::Memory, {place.str(), initial.type}});
  set(var, initial);
  return var;
}

Var Writer::declare(const Val &initial) {
  Var var = declareUnset(initial.type);
  if (variables[var].storage == Storage::SSA && !ended)
    lines.pop_back();
  set(var, initial);
  return var;
}

Val Writer::get(Var var) {
  auto [storage, current] = variables[var];
  std::string type = current.type.str();
  if (storage == Storage::Variable)
    return op(current.type, "joinir.get " + current.name + " : " + type);
  if (storage == Storage::Memory)
    return op(current.type, "memref.load " + current.name);
  return current;
}

Val Writer::takeLast() {
  Val value = get(variables.size() - 1);
  variables.pop_back();
  return value;
}

void Writer::set(Var var, const Val &value) {
  auto &[storage, current] = variables[var];
  assert(current.type == value.type && "a variable keeps its type");
  std::string type = current.type.str();
  if (storage == Storage::Variable)
    line("joinir.set " + current.name + ", " + value.name + " : " + type);
  else if (storage == Storage::Memory)
    line("memref.store " + value.name + ", " + current.name);
  else
    current = value;
}
