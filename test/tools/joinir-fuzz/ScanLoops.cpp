//===- ScanLoops.cpp - One loop over a run of elements --------------------===//
#include "Generator.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

Val FunctionGenerator::testInRange(const ScanPlan &plan) {
  Val counter = out.get(plan.counter);
  Val position =
      plan.base ? out.binary("addi", {*plan.base, counter}) : counter;
  auto isWithin = [&](const Val &value, const Val &bound) {
    return isBefore(plan.isBackward ? Operands{bound, value}
                                    : Operands{value, bound});
  };
  auto testBound = [&] {
    int64_t choice = random.between(0, 99);
    if (choice < 8)
      return out.compare(Relation::Ne, false, {position, plan.bound});
    if (choice < 14)
      return isWithin(out.add(position, plan.isBackward ? -1 : 1), plan.bound);
    if (choice < 20)
      return out.compare(
          plan.isBackward ? Relation::Ge : Relation::Le, module.isCursorSigned,
          {position, out.add(plan.bound, plan.isBackward ? 1 : -1)});
    if (choice < 25) // The test is wider than the cursor, as C has it.
      return isWithin(out.cast(position, i64, module.isCursorSigned),
                      out.cast(plan.bound, i64, module.isCursorSigned));
    if (choice < 28) // Only an element can end the loop.
      return out.constant(i1, 1);
    return isWithin(position, plan.bound);
  };
  if (!plan.limit)
    return testBound();
  Val isWithinLimit = isWithin(counter, *plan.limit);
  return random.percent(50) ? out.andThen(isWithinLimit, testBound)
                            : out.binary("andi", {isWithinLimit, testBound()});
}

/// What a loop does with an element that passes.
FunctionGenerator::ElementAction
FunctionGenerator::chooseAction(ScanPlan &plan) {
  Scalar type = random.oneOf({i64, i64, i64, i32, i32, indexType, i16, i8});
  int64_t choice = random.between(0, 99);
  if (choice >= 92)
    return [this](const Val &, const Val &) { writeDisturbance(); };
  if (choice >= 78) { // Copy to the same place, or transform in place.
    StringRef buffer = random.percent(75) ? "%b" : "%a";
    int64_t shift = random.percent(75) ? 0 : random.between(-2, 2);
    bool changes = buffer == "%a" || random.percent(30);
    return [=](const Val &element, const Val &at) {
      Val value = element;
      if (changes && !value.type.isFloat())
        value = out.binary("xori", {value, out.constant(value.type, 32)});
      store(buffer, shift ? out.add(at, shift) : at, value);
    };
  }

  bool isAppend = choice >= 68;
  Var result = out.declare(isAppend ? out.constant(module.cursorType, 0)
                           : random.percent(70) ? out.constant(type, 0)
                                                : writeLeaf(type));
  plan.results.push_back(result);
  if (isAppend)
    return [=](const Val &element, const Val &) {
      store("%b", out.get(result), element);
      out.set(result, out.add(out.get(result), 1));
    };

  int64_t base = random.percent(80) ? random.oneOf({10, 10, 10, 16, 2, 8, 31})
                                    : random.between(-300, 70000);
  int64_t zero = random.oneOf<int64_t>({'0', '0', 0, 'a' - 10});
  const ElementClass &members = random.pick(module.classes);
  return [=, &members](const Val &element, const Val &at) {
    auto getDigit = [&] {
      if (element.type.isFloat() || random.percent(70))
        return out.add(toInteger(element, type), -zero);
      return toInteger(out.add(element, -zero), type);
    };
    auto accumulate = [&](const Val &term) {
      out.set(result, out.binary("addi", {out.get(result), term}));
    };
    auto getTerm = [&] {
      return choice % 2 ? getDigit() : out.constant(type, 1);
    };
    if (choice < 28) { // A number.
      Val sofar = out.get(result);
      out.set(result,
              base == 16 && random.percent(50)
                  ? out.binary("shli", {sofar, out.constant(type, 4)})
                  : out.binary("muli", {sofar, out.constant(type, base)}));
      accumulate(getDigit());
    } else if (choice < 42) { // A count or a sum.
      accumulate(getTerm());
    } else if (choice < 52) { // The same under a condition.
      out.ifElse(testClass(members, element), [&] { accumulate(getTerm()); });
    } else if (choice < 56) {
      accumulate(toInteger(testClass(members, element), type));
    } else if (choice < 60) { // Near misses.
      StringRef name = random.oneOf({"xori", "maxui", "subi", "ori"});
      out.set(result, out.binary(name, {out.get(result), getDigit()}));
    } else if (choice < 63) {
      accumulate(toInteger(at, type));
    } else { // The last element or position.
      out.set(result, toInteger(choice % 2 ? element : at, type));
    }
  };
}

/// Something that a loop does for a few elements only.
void FunctionGenerator::writeRarePath(const ScanPlan &plan, const Val &element,
                                      Label loop) {
  const ElementClass &members = random.pick(module.classes);
  int64_t special = members.sample(random, random.percent(50));
  Val isSpecial = out.compare(Relation::Eq, true,
                              {element, out.constant(element.type, special)});
  out.ifElse(isSpecial, [&] {
    int64_t direction = plan.isBackward ? -1 : 1;
    int64_t choice = random.between(0, 9);
    if (choice < 3) { // An escape.
      mix(out.get(plan.counter));
      out.set(plan.counter, out.add(out.get(plan.counter), 2 * direction));
      out.exit(Exit::Continue, loop);
    } else if (choice < 5) { // A terminator of two elements.
      Val next = out.add(out.get(plan.counter), direction);
      ifInside("%a", next, [&] {
        out.exitIf(testClass(members, load("%a", next)), Exit::Break, loop);
      });
    } else if (choice < 7 && !enclosing.empty()) {
      writeExit();
    } else {
      writeDisturbance();
    }
  });
}

void FunctionGenerator::writeScanShape(ScanPlan &plan) {
  Val element;
  Val at;
  auto read = [&] {
    at = out.get(plan.counter);
    if (plan.base)
      at = out.binary("addi", {*plan.base, at});
    if (plan.isBackward)
      at = out.add(at, -1);
    element = load("%a", at);
  };
  auto passes = [&] { return plan.test(element, at); };
  auto act = [&] {
    for (const ElementAction &action : plan.actions)
      action(element, at);
  };
  int64_t stride = (random.percent(3) ? 2 : 1) * (plan.isBackward ? -1 : 1);
  auto step = [&] {
    out.set(plan.counter, out.add(out.get(plan.counter), stride));
  };
  auto actAndStep = [&] {
    act();
    step();
  };
  auto readAndTest = [&] {
    read();
    return passes();
  };

  int64_t shape = random.between(0, 99);
  if (shape < 4) {
    // No exit may leave scf, and its condition may not assign.
    return out.scfWhile(
        [&] { return out.andThen(testInRange(plan), readAndTest); },
        [&] {
          read();
          actAndStep();
        });
  }

  Var isDone = out.declare(out.constant(i1, 0));
  auto writeBody = [&](Label loop) {
    auto leaveUnless = [&](const Val &condition) {
      out.exitIf(out.negate(condition), Exit::Break, loop);
    };
    auto stop = [&] {
      if (random.percent(20))
        mix(element);
      if (!enclosing.empty() && random.percent(12))
        writeExit();
      out.exit(Exit::Break, loop);
    };

    if (shape < 12) { // Rotated.
      out.ifElse(out.negate(readAndTest()), stop);
      actAndStep();
      return leaveUnless(testInRange(plan));
    }
    if (shape < 20) { // One condition.
      leaveUnless(out.andThen(testInRange(plan), readAndTest));
      read();
      return actAndStep();
    }
    if (shape < 27) { // A flag.
      leaveUnless(
          out.binary("andi", {out.negate(out.get(isDone)), testInRange(plan)}));
      return out.ifElse(readAndTest(), actAndStep,
                        [&] { out.set(isDone, out.constant(i1, 1)); });
    }

    leaveUnless(testInRange(plan));
    read();
    if (random.percent(22))
      writeRarePath(plan, element, loop);
    if (shape < 52) {
      out.ifElse(out.negate(passes()), stop);
      actAndStep();
    } else if (shape < 63) {
      out.ifElse(passes(), [&] {
        actAndStep();
        out.exit(Exit::Continue, loop);
      });
      stop();
    } else if (shape < 73) {
      out.ifElse(passes(), actAndStep, stop);
    } else if (shape < 78) { // The step comes first.
      Val goesOn = passes();
      step();
      out.ifElse(out.negate(goesOn), stop);
      act();
    } else if (shape < 82) { // The last element counts too.
      act();
      out.ifElse(out.negate(passes()), stop);
      step();
    } else if (shape < 92) { // A filter.
      out.ifElse(passes(), act);
      step();
    } else {
      out.ifElse(passes(), [&] {
        step();
        out.exit(Exit::Continue, loop);
      });
      actAndStep();
    }
  };
  if (shape < 12)
    out.ifElse(testInRange(plan), [&] { out.loop(writeBody); });
  else
    out.loop(writeBody);
}

void FunctionGenerator::writeScanLoop(const Val &bound, bool isBackward) {
  ScanPlan plan{bound, isBackward, cursor};
  plan.test = chooseTest(plan);
  if (!plan.base && !isBackward && random.percent(8)) {
    plan.base = out.get(cursor);
    plan.counter = out.declare(out.constant(module.cursorType, 0));
  }
  if (!plan.limit && random.percent(12))
    plan.limit = out.add(out.get(plan.counter),
                         random.between(0, 90) * (isBackward ? -1 : 1));
  for (int count = random.oneOf({0, 0, 0, 1, 1, 1, 2}); count > 0; --count)
    plan.actions.push_back(chooseAction(plan));

  writeScanShape(plan);
  if (plan.base)
    out.set(cursor, out.binary("addi", {*plan.base, out.get(plan.counter)}));
  for (Var result : plan.results)
    mix(out.get(result));
}
