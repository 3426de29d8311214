//===- State.cpp - State, tables and output in memory ---------------------===//
// `%s` holds fields and `%t` a table. An input may lay either over a buffer, so
// a pass must check for overlap before it keeps them in registers.
//===----------------------------------------------------------------------===//

#include "Generator.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

/// The bytes of `%s` from `offset` on, as a memref of another type.
static std::string viewState(Writer &out, int64_t offset,
                             const std::string &type) {
  Val start = out.constant(indexType, offset);
  return out
      .op(i8, "memref.view %s[" + start.name + "][] : memref<?xi8> to " + type)
      .name;
}

/// A variable that may be a field, through a memref of rank 0 or 1, or a
/// global.
Var FunctionGenerator::declareState(const Val &initial) {
  if (!module.hasStateInMemory || module.fieldsUsed == fieldCount ||
      random.percent(30))
    return out.declare(initial);
  Scalar type = initial.type;
  int64_t choice = random.between(0, 9);
  if (choice < 2) {
    Val global = out.op(type, module.addTable(type, {0}, /*isConstant=*/false));
    Val first = out.constant(indexType, 0);
    return out.declareAt(global.name + "[" + first.name + "] : memref<1x" +
                             type.str() + ">",
                         initial);
  }

  int64_t offset = getFieldOffset(module.fieldsUsed++);
  if (choice < 6) {
    std::string memRef = "memref<" + type.str() + ">";
    return out.declareAt(viewState(out, offset, memRef) + "[] : " + memRef,
                         initial);
  }
  int64_t size = type.width / 8;
  std::string memRef =
      "memref<" + std::to_string(stateSize / size) + "x" + type.str() + ">";
  Val index = out.constant(indexType, offset / size);
  return out.declareAt(
      viewState(out, 0, memRef) + "[" + index.name + "] : " + memRef, initial);
}

Val FunctionGenerator::lookUp(const Val &element) {
  module.usesTable = true;
  Val index = out.cast(toInteger(element, i8), indexType, false);
  return out.op(i8, "memref.load %t[" + index.name + "] : memref<?xi8>");
}

Val FunctionGenerator::testByRunTimeTable(const ElementClass &members,
                                          const Val &element) {
  Val mask = out.constant(i8, 1 << (&members - module.classes.data()));
  if (random.percent(20))
    mask = out.select(testOption(), {out.constant(i8, 3), mask});
  return out.compare(
      Relation::Ne, false,
      {out.binary("andi", {lookUp(element), mask}), out.constant(i8, 0)});
}

/// A flag that is the same for a whole call.
Val FunctionGenerator::testOption() {
  Val bit = out.binary("andi", {z, out.constant(i64, random.oneOf({1, 2}))});
  return out.compare(Relation::Ne, false, {bit, out.constant(i64, 0)});
}

/// Changes a field by a call, or changes an entry of the table.
void FunctionGenerator::disturbState() {
  if (module.fieldsUsed > 0 && random.percent(60)) {
    Val field = out.constant(i64, random.between(0, module.fieldsUsed - 1));
    return out.line("func.call @bump(" + field.name + ") : (i64) -> ()");
  }
  Val index =
      out.constant(indexType, random.pick(module.classes).sample(random, true));
  Val entry = out.constant(i8, random.between(0, 7));
  out.line("memref.store " + entry.name + ", %t[" + index.name +
           "] : memref<?xi8>");
}

/// An append to a buffer, or to wider elements in `%s`.
FunctionGenerator::ElementAction
FunctionGenerator::chooseAppend(ScanPlan &plan) {
  Var length = declareState(out.constant(module.cursorType, 0));
  plan.results.push_back(length);
  StringRef buffer = random.percent(85) ? "%b" : "%a";
  std::function<void(const Val &, const Val &)> put =
      [=](const Val &at, const Val &value) { store(buffer, at, value); };
  Val room = getSize(buffer);
  bool isWide = random.percent(25);
  if (isWide) {
    Scalar type = random.oneOf({i16, i32});
    int64_t count = wideOutputSize / (type.width / 8);
    std::string memRef =
        "memref<" + std::to_string(count) + "x" + type.str() + ">";
    room = out.constant(indexType, count);
    put = [=, wide = viewState(out, 0, memRef)](const Val &at,
                                                const Val &value) {
      Val index = out.cast(at, indexType, module.isCursorSigned);
      out.line("memref.store " + toInteger(value, type).name + ", " + wide +
               "[" + index.name + "] : " + memRef);
    };
  }

  int copies = random.percent(15) ? 2 : 1;
  bool terminates = random.percent(25);
  bool isMapped = random.percent(20);
  bool isOptional = random.percent(12);
  std::optional<Var> capacity;
  if (isWide || copies > 1 || terminates || random.percent(30))
    capacity = declareState(out.add(out.cast(room, i64, true), -2));
  std::optional<Var> last;
  if (random.percent(10))
    last = declareState(out.constant(i32, -1));

  auto append = [=](const Val &element) {
    if (capacity) {
      Val used = out.cast(out.get(length), i64, module.isCursorSigned);
      out.ifElse(out.compare(Relation::Ge, true, {used, out.get(*capacity)}),
                 [&] {
                   trace(used);
                   out.set(length, out.constant(module.cursorType, 0));
                 });
    }
    for (int copy = 0; copy < copies; ++copy) {
      put(out.get(length), isMapped && copy == 0 ? lookUp(element) : element);
      out.set(length, out.add(out.get(length), 1));
    }
    if (terminates)
      put(out.get(length), out.constant(module.element, 0));
  };
  return [=](const Val &element, const Val &) {
    if (isOptional)
      return out.ifElse(testOption(), [&] { append(element); });
    if (!last)
      return append(element);
    // Squeezes a run of equal elements into one.
    Val now = toInteger(element, i32);
    out.ifElse(out.compare(Relation::Ne, false, {now, out.get(*last)}),
               [&] { append(element); });
    out.set(*last, now);
  };
}

/// Counts words, or lines and columns.
FunctionGenerator::ElementAction
FunctionGenerator::chooseTextCount(ScanPlan &plan) {
  Scalar type = random.oneOf({i64, i64, i32, i8});
  Var count = declareState(out.constant(type, 0));
  Var since = declareState(writeSmall(type));
  Var widest = declareState(out.constant(type, 0));
  plan.results.insert(plan.results.end(), {count, since, widest});
  const ElementClass &separators = random.pick(module.classes);
  bool countsWords = random.percent(45);
  bool keepsWidest = random.percent(25);
  int64_t firstColumn = countsWords ? 0 : random.between(0, 1);
  return [=, &separators](const Val &element, const Val &) {
    auto atSeparator = [&] {
      Val term = countsWords ? out.get(since) : out.constant(type, 1);
      out.set(count, out.binary("addi", {out.get(count), term}));
      if (keepsWidest)
        out.set(widest, out.binary("maxui", {out.get(widest), out.get(since)}));
      out.set(since, out.constant(type, firstColumn));
    };
    out.ifElse(testClass(separators, element), atSeparator, [&] {
      out.set(since,
              countsWords ? out.constant(type, 1) : out.add(out.get(since), 1));
    });
  };
}
