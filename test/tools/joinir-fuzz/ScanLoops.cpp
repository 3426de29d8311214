//===- ScanLoops.cpp - One loop over a run of elements --------------------===//
#include "Generator.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

Val FunctionGenerator::getPosition(const ScanPlan &plan) {
  Val counter = out.get(plan.counter);
  return plan.base ? out.binary("addi", {*plan.base, counter}) : counter;
}

Val FunctionGenerator::testInRange(const ScanPlan &plan) {
  Val counter = out.get(plan.counter);
  Val position = getPosition(plan);
  Val end = plan.storedBound ? out.get(*plan.storedBound) : plan.bound;
  auto isWithin = [&](const Val &value, const Val &bound) {
    return isBefore(plan.isBackward ? Operands{bound, value}
                                    : Operands{value, bound});
  };
  auto testBound = [&] {
    int64_t choice = random.between(0, 99);
    if (choice < 8)
      return out.compare(Relation::Ne, false, {position, end});
    if (choice < 14)
      return isWithin(out.add(position, plan.isBackward ? -1 : 1), end);
    if (choice < 20)
      return out.compare(plan.isBackward ? Relation::Ge : Relation::Le,
                         module.isCursorSigned,
                         {position, out.add(end, plan.isBackward ? 1 : -1)});
    if (choice < 25) // The test is wider than the cursor, as C has it.
      return isWithin(out.cast(position, i64, module.isCursorSigned),
                      out.cast(end, i64, module.isCursorSigned));
    if (choice < 28) // Only an element can end the loop.
      return out.constant(i1, 1);
    if (choice < 65 && plan.base) { // The counter, which may be negative.
      Val last = out.binary("subi", {end, *plan.base});
      return out.compare(plan.isBackward ? Relation::Gt : Relation::Lt, true,
                         {counter, last});
    }
    return isWithin(position, end);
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
  if (random.percent(module.hasStateInMemory ? 35 : 15))
    return chooseAppend(plan);
  if (random.percent(10))
    return chooseTextCount(plan);
  int64_t choice = random.between(0, 88);
  if (choice >= 82)
    return [this](const Val &, const Val &) { writeDisturbance(); };
  if (choice >= 68) { // Copy to the same place, or transform in place.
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

  Var result = declareState(random.percent(70) ? out.constant(type, 0)
                                               : writeLeaf(type));
  plan.results.push_back(result);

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
    } else if (choice < 45 && !element.type.isFloat()) { // A sum that may trap.
      int64_t trapsAt = members.sample(random, true);
      out.ifElse(out.compare(Relation::Ne, false,
                             {element, out.constant(element.type, trapsAt)}),
                 [&] {
                   accumulate(
                       toInteger(divideByElement(element, trapsAt), type));
                 });
    } else if (choice < 52) { // A count or a sum under a condition.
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

/// Several elements in a trip, while so many are left.
void FunctionGenerator::writeUnrolledShape(ScanPlan &plan) {
  int64_t direction = plan.isBackward ? -1 : 1;
  int64_t copies = random.oneOf({2, 3, 4, 4});
  bool stepsOnce = random.percent(60);
  bool isBounded = random.percent(85);
  auto step = [&](int64_t count) {
    out.set(plan.counter, out.add(out.get(plan.counter), count * direction));
  };
  out.loop([&](Label loop) {
    if (isBounded) {
      Val last = out.add(getPosition(plan), (copies - 1) * direction);
      Val fits = isBefore(plan.isBackward ? Operands{plan.bound, last}
                                          : Operands{last, plan.bound});
      out.exitIf(out.negate(fits), Exit::Break, loop);
    }
    for (int64_t copy = 0; copy < copies; ++copy) {
      int64_t ahead = stepsOnce ? copy : 0;
      Val at = out.add(getPosition(plan), ahead * direction - plan.isBackward);
      Val element = load("%a", at);
      out.ifElse(out.negate(plan.test(element, at)), [&] {
        step(ahead);
        out.exit(Exit::Break, loop);
      });
      // One copy may differ from the others.
      for (const ElementAction &action : plan.actions)
        if (random.percent(95))
          action(element, at);
      if (!stepsOnce)
        step(1);
    }
    if (stepsOnce)
      step(copies);
  });
}

void FunctionGenerator::writeScanShape(ScanPlan &plan) {
  Val element;
  Val at;
  auto read = [&] {
    at = getPosition(plan);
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
  std::optional<int64_t> escape;
  if (random.percent(6))
    escape = random.pick(module.classes).sample(random, random.percent(50));
  auto step = [&] {
    Val next = out.add(out.get(plan.counter), stride);
    if (escape) {
      Val isEscape = out.compare(
          Relation::Eq, true, {element, out.constant(element.type, *escape)});
      next = out.select(isEscape, {out.add(next, stride), next});
    }
    out.set(plan.counter, next);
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
  else if (wantsScope(25))
    out.loop([&](Label loop) { writeScope([&] { writeBody(loop); }); });
  else
    out.loop(writeBody);
}

void FunctionGenerator::writeScanLoop(const Val &bound, bool isBackward) {
  ScanPlan plan{bound, isBackward, cursor};
  plan.test = chooseTest(plan);
  if (!plan.base && random.percent(isBackward ? 35 : 14)) {
    // The counter is negative if it runs down from its base, or up to it.
    Val start = out.get(cursor);
    plan.base = random.percent(60) ? start : bound;
    plan.counter = declareState(out.binary("subi", {start, *plan.base}));
  }
  if (module.hasStateInMemory && random.percent(50))
    plan.storedBound = declareState(bound);
  if (!plan.limit && random.percent(12))
    plan.limit = out.add(out.get(plan.counter),
                         random.between(0, 90) * (isBackward ? -1 : 1));
  for (int count = random.oneOf({0, 0, 0, 0, 1, 1, 1, 1, 2, 3}); count > 0;
       --count)
    plan.actions.push_back(chooseAction(plan));

  bool isUnrolled = !plan.limit && random.percent(7);
  if (isUnrolled)
    writeUnrolledShape(plan);
  if (!isUnrolled || random.percent(60))
    writeScanShape(plan);
  if (plan.base)
    out.set(cursor, getPosition(plan));
  for (Var result : plan.results)
    mix(out.get(result));
}
