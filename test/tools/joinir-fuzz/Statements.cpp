//===- Statements.cpp - Random control flow -------------------------------===//
#include "Generator.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

void FunctionGenerator::writeStatements(int64_t most) {
  size_t outerVariables = assignable.size();
  for (; most > 0 && module.budget > 0 && !out.hasEnded(); --most) {
    --module.budget;
    writeStatement();
  }
  // What a block computes should matter, most of the time.
  for (; assignable.size() > outerVariables; assignable.pop_back())
    if (random.percent(85))
      mix(out.get(assignable.back()));
}

void FunctionGenerator::writeStatement() {
  if (wantsScope(25))
    return writeScopeStatement();
  int64_t choice = random.between(0, 99);
  if (choice < 12) {
    assignable.push_back(out.declare(writeExpression(chooseType())));
  } else if (choice < 30) {
    writeEffect();
  } else if (choice < 44 && !enclosing.empty()) {
    out.ifElse(writeCondition(), [&] { writeExit(); });
  } else if (choice < 51) {
    out.ifElse(writeCondition(), [&] { writeArm(); });
  } else if (choice < 60) {
    out.ifElse(writeCondition(), [&] { writeArm(); }, [&] { writeArm(); });
  } else if (choice < 65) {
    writeSwitch();
  } else if (choice < 75) {
    writeFreeLoop();
  } else if (choice < 87) {
    writeCountedLoop();
  } else if (choice < 92) {
    out.join([&](Label label) {
      writeInside({label, false, nullptr}, [&] { writeArm(); });
    });
  } else if (choice < 95) {
    writeForeignRegion();
  } else if (choice < 98) {
    writeLateVariable();
  } else {
    std::string helper = writeHelper(
        [](FunctionGenerator &callee) { callee.writeStatements(3); });
    callHelper(helper, writeLeaf(module.cursorType));
  }
}

void FunctionGenerator::writeEffect() {
  int64_t choice = random.between(0, 9);
  if (choice < 4) {
    Var var = random.pick(assignable);
    out.set(var, writeExpression(out.getType(var)));
  } else if (choice < 6) {
    mix(writeLeaf(i64));
  } else if (choice < 9) {
    trace(writeLeaf(i64));
  } else {
    StringRef buffer = random.oneOf({"%a", "%b"});
    Val at = writeSmall(indexType);
    ifInside(buffer, at, [&] { store(buffer, at, writeLeaf(i8)); });
  }
}

void FunctionGenerator::writeArm() {
  writeStatements(random.between(0, 3));
  if (random.percent(60))
    writeEffect();
  if (!enclosing.empty() && random.percent(25))
    writeExit();
}

void FunctionGenerator::writeExit() {
  if (random.percent(30))
    writeEffect();
  Enclosing target =
      random.percent(45) ? enclosing.back() : random.pick(enclosing);
  if (!target.isLoop)
    return out.exit(Exit::Jump, target.label);
  if (random.percent(50))
    return out.exit(Exit::Break, target.label);
  if (target.step)
    target.step();
  out.exit(Exit::Continue, target.label);
}

void FunctionGenerator::writeSwitch() {
  Val value = writeSmall(random.oneOf({i8, i32, i64, indexType}));
  std::vector<std::vector<int64_t>> cases(random.between(0, 3));
  int64_t next = random.between(-1, 1);
  for (std::vector<int64_t> &values : cases)
    for (int64_t count = random.between(1, 2); count > 0; --count)
      values.push_back(std::exchange(next, next + random.between(1, 2)));
  // The value is never 9.
  bool hasDeadArm = random.percent(20);
  if (hasDeadArm)
    cases.push_back({std::max<int64_t>(next, 9)});
  out.switchOn(value, cases, [&](size_t index) {
    if (hasDeadArm && index + 1 == cases.size())
      out.unreachable();
    else
      writeArm();
  });
}

void FunctionGenerator::writeInside(Enclosing target, Writer::Body body) {
  enclosing.push_back(std::move(target));
  body();
  enclosing.pop_back();
}

/// A loop that anything may leave or repeat, since each trip first uses fuel.
void FunctionGenerator::writeFreeLoop() {
  Var trips = out.declare(out.constant(random.oneOf({i32, i64}), 0));
  readOnly.push_back(trips);
  out.loop([&](Label label) {
    if (random.percent(25))
      writeEffect();
    Val next = out.add(out.get(trips), 1);
    out.set(trips, next);
    out.exitIf(
        out.compare(Relation::Gt, true,
                    {next, out.constant(next.type, random.between(1, 6))}),
        Exit::Break, label);
    writeInside({label, true, nullptr}, [&] {
      writeStatements(4);
      writeArm();
    });
  });
  readOnly.pop_back();
}

/// A loop that may become `scf.for`, often at the edge of its counter's range.
void FunctionGenerator::writeCountedLoop() {
  Scalar type = random.oneOf({indexType, i64, i32, i32, i8, i16});
  bool isSigned = random.percent(55);
  bool isDown = random.percent(35);
  int64_t stride = random.oneOf({1, 1, 1, 2, 3}) * (isDown ? -1 : 1);
  Relation relation = isDown ? random.oneOf({Relation::Gt, Relation::Ge})
                             : random.oneOf({Relation::Lt, Relation::Le});
  if (random.percent(6))
    relation = Relation::Ne;

  int64_t floor = isSigned ? random.oneOf({0, 0, -4}) : (isDown ? 3 : 0);
  if (random.percent(20))
    floor = random.oneOf<int64_t>({llvm::maxIntN(type.width) - 8,
                                   llvm::maxIntN(type.width) - 3,
                                   llvm::minIntN(type.width) + 1, -9, 0});
  auto writeEnd = [&](bool isLow) {
    Val small =
        isLow && random.percent(60) ? out.constant(type, 0) : writeSmall(type);
    return floor ? out.binary("addi", {small, out.constant(type, floor)})
                 : small;
  };
  Var counter = out.declare(writeEnd(!isDown));
  Var bound = out.declare(writeEnd(isDown));
  std::optional<Val> anyStride;
  if (random.percent(8))
    anyStride = out.add(writeSmall(type), isDown ? -8 : 1);
  auto step = [&, stride] {
    Val now = out.get(counter);
    out.set(counter, anyStride ? out.binary("addi", {now, *anyStride})
                               : out.add(now, stride));
  };
  auto leaveAtEnd = [&](Label label) {
    Val more =
        out.compare(relation, isSigned, {out.get(counter), out.get(bound)});
    out.exitIf(out.negate(more), Exit::Break, label);
  };

  readOnly.push_back(counter);
  // Half of these loops have no way out but their test.
  llvm::SaveAndRestore outerLabels(enclosing);
  bool isSealed = random.percent(50);
  if (isSealed)
    enclosing.clear();
  auto writeBody = [&] {
    writeStatements(3);
    mix(out.get(counter));
    if (random.percent(6))
      out.set(bound, out.add(out.get(bound), isDown ? 1 : -1));
  };
  out.loop([&](Label label) {
    if (random.percent(25)) {
      // C's `for` and `do`: `continue` jumps to the step.
      bool testsLast = random.percent(30);
      if (!testsLast)
        leaveAtEnd(label);
      out.join(
          [&](Label next) { writeInside({next, false, nullptr}, writeBody); });
      step();
      if (testsLast)
        leaveAtEnd(label);
      return;
    }
    leaveAtEnd(label);
    auto maySkip = [&] {
      out.ifElse(writeCondition(), [&] {
        step();
        out.exit(Exit::Continue, label);
      });
    };
    if (isSealed && wantsScope(40))
      writeScope(maySkip);
    else if (isSealed && random.percent(40))
      maySkip();
    if (isSealed)
      writeBody();
    else
      writeInside({label, true, step}, writeBody);
    step();
  });
  readOnly.pop_back();
  if (random.percent(60))
    mix(out.get(counter));
}

void FunctionGenerator::writeForeignRegion() {
  llvm::SaveAndRestore outerLabels(enclosing, {});
  auto body = [&] { writeArm(); };
  int64_t choice = random.between(0, 2);
  if (choice == 0)
    return out.scfIf(writeCondition(), body, body);

  Scalar type = random.oneOf({indexType, i32});
  Val end = writeSmall(type);
  if (choice == 1)
    return out.scfFor({out.constant(type, 0), end}, [&](const Val &counter) {
      mix(counter);
      body();
    });

  // The way that scf imitates a break.
  Var counter = out.declare(out.constant(type, 0));
  Var goesOn = out.declare(out.constant(i1, 1));
  out.scfWhile(
      [&] {
        Val more = out.compare(Relation::Lt, true, {out.get(counter), end});
        return out.binary("andi", {more, out.get(goesOn)});
      },
      [&] {
        out.scfIf(
            writeCondition(), [&] { out.set(goesOn, out.constant(i1, 0)); },
            [&] {
              body();
              out.set(counter, out.add(out.get(counter), 1));
            });
      });
  mix(out.get(counter));
}

/// A variable that holds poison on the paths where nothing reads it.
void FunctionGenerator::writeLateVariable() {
  Var late = out.declareUnset(chooseType());
  Val isSet = writeCondition();
  out.ifElse(isSet, [&] { out.set(late, writeExpression(out.getType(late))); });
  writeStatements(2);
  out.ifElse(isSet, [&] {
    assignable.push_back(late);
    writeArm();
    assignable.pop_back();
    mix(out.get(late));
  });
}
