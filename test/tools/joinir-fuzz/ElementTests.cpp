//===- ElementTests.cpp - Classes, and the ways to test for them ----------===//
#include "Generator.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

ElementClass ElementClass::choose(Random &random) {
  if (random.percent(45))
    return random.oneOf<ElementClass>(
        {{{{'0', '9'}}},
         {{{'0', '9'}}},
         {{{'\t', '\n'}, {'\r', '\r'}, {' ', ' '}}},
         {{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}},
         {{{'0', '9'}, {'A', 'F'}, {'a', 'f'}}},
         {{{0, 31}, {'"', '"'}, {'\\', '\\'}}},
         {{{',', ','}}},
         {{{0, 0}}},
         {{{128, 255}}}});

  ElementClass members;
  int64_t count =
      random.percent(12) ? random.between(6, 40) : random.between(1, 3);
  int64_t gap = 256 / count;
  for (int64_t first = random.percent(15) ? 0 : random.between(0, gap - 1);
       count > 0 && first < 256; --count) {
    int64_t length = random.percent(55) ? 0 : random.between(0, gap / 2);
    members.ranges.push_back({first, std::min<int64_t>(first + length, 255)});
    first += length + random.between(2, gap);
  }
  return members;
}

bool ElementClass::contains(int64_t value) const {
  return llvm::any_of(ranges, [&](Range range) {
    return range.first <= value && value <= range.last;
  });
}

int64_t ElementClass::sample(Random &random, bool isMember) const {
  Range range = random.pick(ranges);
  if (isMember)
    return random.between(range.first, range.last);
  // Near misses: a neighbour, or a member with one bit changed.
  int64_t value =
      random.oneOf<int64_t>({range.first - 1, range.last + 1,
                             range.first ^ (1 << random.between(0, 7)),
                             random.between(0, 255), random.between(0, 255)});
  for (int tries = 0; tries < 8 && contains(value & 255); ++tries)
    value = random.between(0, 255);
  return value & 255;
}

static Val testRange(Writer &out, Random &random, ElementClass::Range range,
                     const Val &value, bool isSigned) {
  auto compareTo = [&](Relation relation, int64_t constant) {
    return out.compare(relation, isSigned,
                       {value, out.constant(value.type, constant)});
  };
  if (range.first == range.last)
    return compareTo(Relation::Eq, range.first);
  if (!value.type.isFloat() && random.percent(30))
    return out.compare(
        Relation::Le, false,
        {out.binary("subi", {value, out.constant(value.type, range.first)}),
         out.constant(value.type, range.last - range.first)});
  auto isLowEnough = [&] { return compareTo(Relation::Le, range.last); };
  if (range.first == 0)
    return isLowEnough();
  Val isHighEnough = compareTo(Relation::Ge, range.first);
  return random.percent(25) ? out.andThen(isHighEnough, isLowEnough)
                            : out.binary("andi", {isHighEnough, isLowEnough()});
}

Val mlir::joinir::fuzz::testByComparing(Writer &out, Random &random,
                                        const ElementClass &members,
                                        Val element) {
  // Signed spellings change the class above 127, which is as good a test.
  bool isSigned = random.percent(element.type.isFloat() ? 80 : 25);
  if (element.type.width < 32 && random.percent(40)) {
    Scalar wide = random.oneOf({i32, i32, i64});
    element = out.cast(element, wide, isSigned && random.percent(40));
  }
  if (!element.type.isFloat() && random.percent(4))
    element = out.binary("ori", {element, out.constant(element.type, 32)});

  bool shortCircuits = random.percent(25);
  std::optional<Val> found;
  for (ElementClass::Range range : ArrayRef(members.ranges).take_front(6)) {
    auto test = [&] {
      return testRange(out, random, range, element, isSigned);
    };
    if (!found)
      found = test();
    else
      found = shortCircuits ? out.orElse(*found, test)
                            : out.binary("ori", {*found, test()});
  }
  return *found;
}

static Val testBySet(Writer &out, const ElementClass &members,
                     const Val &element) {
  auto escape = [](int64_t byte) {
    return "\\" + llvm::utohexstr(byte, false, 2);
  };
  std::string text;
  for (ElementClass::Range range : members.ranges)
    text += escape(range.first) + "-" + escape(range.last);
  return out.op(i1, "joinir.in_set " + element.name + ", <\"" + text +
                        "\"> : " + element.type.str());
}

/// As C compilers test for members below 64. Above, the shift gives poison.
static Val testByBits(Writer &out, const ElementClass &members,
                      const Val &element) {
  uint64_t mask = 0;
  for (int bit = 0; bit < 64; ++bit)
    mask |= uint64_t{members.contains(bit)} << bit;
  Val wide = out.cast(element, i64, false);
  Val shifted = out.binary(
      "shrui", {out.constant(i64, static_cast<int64_t>(mask)), wide});
  Val isLow = out.compare(Relation::Lt, false, {wide, out.constant(i64, 64)});
  return out.select(isLow, {out.cast(shifted, i1, false), out.constant(i1, 0)});
}

Val FunctionGenerator::testByTable(const ElementClass &members,
                                   const Val &element) {
  std::vector<int64_t> flags;
  int64_t noise = random.oneOf({0, 3});
  flags.reserve(256);
  for (int byte = 0; byte < 256; ++byte)
    flags.push_back((members.contains(byte) ? 4 : 0) |
                    random.between(0, noise));
  Scalar type = random.oneOf({i8, i16});
  Val table = out.op(type, module.addTable(type, flags, random.percent(80)));
  Val entry = out.op(type, "memref.load " + table.name + "[" +
                               out.cast(element, indexType, false).name +
                               "] : memref<256x" + type.str() + ">");
  Val mask = out.constant(type, 4);
  if (random.percent(25))
    mask = out.select(testOption(), {out.constant(type, 5), mask});
  return out.compare(
      Relation::Ne, false,
      {out.binary("andi", {entry, mask}), out.constant(type, 0)});
}

Val FunctionGenerator::testBySwitch(const ElementClass &members,
                                    const Val &element) {
  std::vector<std::vector<int64_t>> cases(1);
  for (int byte = 0; byte < 256 && cases[0].size() < 24; ++byte)
    if (members.contains(byte))
      cases[0].push_back(byte);
  Var found = out.declareUnset(i1);
  out.switchOn(element, cases,
               [&](size_t arm) { out.set(found, out.constant(i1, arm == 0)); });
  return out.takeLast();
}

Val FunctionGenerator::testByHelper(const ElementClass &members,
                                    const Val &element) {
  Writer helper(random);
  Val found = testByComparing(helper, random, members, {"%c", element.type});
  helper.line("return " + found.name + " : i1");
  std::string symbol = module.makeSymbol();
  std::string type = element.type.str();
  module.text += "func.func private " + symbol + "(%c: " + type +
                 ") -> i1 {\n" + helper.getText() + "}\n";
  return out.op(i1, "func.call " + symbol + "(" + element.name + ") : (" +
                        type + ") -> i1");
}

Val FunctionGenerator::testClass(const ElementClass &members,
                                 const Val &element) {
  int64_t choice =
      members.ranges.size() > 6 ? random.between(0, 23) : random.between(0, 99);
  if (choice < 10 && element.type == i8)
    return testByTable(members, element);
  if (!element.type.isFloat()) {
    if (random.percent(module.hasStateInMemory ? 25 : 6))
      return testByRunTimeTable(members, element);
    if (choice < 24)
      return testBySet(out, members, element);
    if (choice < 32)
      return testBySwitch(members, element);
    if (choice < 42 && members.ranges[0].first < 64)
      return testByBits(out, members, element);
  }
  if (choice < 90)
    return testByComparing(out, random, members, element);
  return testByHelper(members, element);
}

std::function<Val(const Val &, const Val &)>
FunctionGenerator::chooseTest(ScanPlan &plan) {
  const ElementClass &members = random.pick(module.classes);
  auto anyRelation = static_cast<Relation>(random.between(0, 5));
  bool isSigned = random.percent(50);
  int64_t choice = random.between(0, 99);

  if (choice < 15) { // A class that depends on a run-time value.
    Val wanted = out.cast(z, module.element, false);
    Relation relation = random.percent(55) ? Relation::Ne : anyRelation;
    bool hasConstantPart = random.percent(35);
    return [=, &members](const Val &element, const Val &) {
      Val passes = out.compare(relation, isSigned, {element, wanted});
      if (!hasConstantPart)
        return passes;
      return out.binary("andi",
                        {passes, out.negate(testClass(members, element))});
    };
  }

  if (choice < 27) { // Two buffers, or two places in one.
    StringRef other = random.percent(80) ? "%b" : "%a";
    int64_t shift =
        other == "%b" && random.percent(75) ? 0 : random.between(-2, 3);
    Relation relation = random.percent(80) ? Relation::Eq : anyRelation;
    return [=](const Val &element, const Val &at) {
      return out.compare(
          relation, isSigned,
          {element, load(other, shift ? out.add(at, shift) : at)});
    };
  }

  if (choice < 35 && !plan.isBackward) { // A literal.
    std::vector<int64_t> &literal = module.literals.emplace_back();
    for (int64_t count = random.oneOf({1, 2, 3, 4, 5, 7, 8, 9, 16, 21});
         count > 0; --count)
      literal.push_back(members.sample(random, true) & 127);
    Val table =
        out.op(module.element, module.addTable(module.element, literal));
    auto length = static_cast<int64_t>(literal.size());
    plan.base = out.get(cursor);
    plan.counter = out.declare(out.constant(module.cursorType, 0));
    plan.limit = out.constant(module.cursorType, length);
    return [=, counter = plan.counter](const Val &element, const Val &) {
      Val index = out.cast(out.get(counter), indexType, module.isCursorSigned);
      Val expected =
          out.op(element.type, "memref.load " + table.name + "[" + index.name +
                                   "] : memref<" + Twine(length) + "x" +
                                   element.type.str() + ">");
      return out.compare(Relation::Eq, true, {element, expected});
    };
  }

  if (choice < 38) // A near miss: the test depends on the position too.
    return [=, &members](const Val &element, const Val &at) {
      Val isSpecial =
          out.compare(Relation::Eq, false, {at, out.cast(z, at.type, false)});
      return out.binary("xori", {testClass(members, element), isSpecial});
    };

  if (choice < (module.element == i8 ? 43 : 60) && !module.element.isFloat()) {
    // A test that would trap on an element which the loop never divides by.
    int64_t trapsAt = members.sample(random, random.percent(70));
    int64_t threshold = random.oneOf({0, 1, 3, 10, 50});
    return [=](const Val &element, const Val &) {
      auto test = [&] {
        Val quotient = divideByElement(element, trapsAt);
        return out.compare(anyRelation, isSigned,
                           {quotient, out.constant(quotient.type, threshold)});
      };
      if (random.percent(25))
        return test();
      return out.andThen(
          out.compare(Relation::Ne, false,
                      {element, out.constant(element.type, trapsAt)}),
          test);
    };
  }

  if (choice >= 95) { // A terminator of two elements, or an escaped one.
    int64_t shift = random.oneOf({1, 1, -1, 2});
    return [=, &members](const Val &element, const Val &at) {
      return out.negate(out.andThen(testClass(members, element), [&] {
        Val neighbor = out.add(at, shift);
        return out.andThen(isInside("%a", neighbor), [&] {
          return testClass(members, load("%a", neighbor));
        });
      }));
    };
  }

  bool isComplement = random.percent(45);
  return [=, &members](const Val &element, const Val &) {
    Val found = testClass(members, element);
    return isComplement ? out.negate(found) : found;
  };
}
