//===- Scanners.cpp - Programs that are made of scans ---------------------===//
#include "Generator.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

Val FunctionGenerator::isBefore(const Operands &positions) {
  return out.compare(Relation::Lt, module.isCursorSigned, positions);
}

void FunctionGenerator::moveCursor(int64_t amount) {
  out.set(cursor, out.add(out.get(cursor), amount));
}

void FunctionGenerator::writeScanner() {
  Val bound =
      out.cast(random.percent(50) ? y : getSize("%a"), module.cursorType,
               /*isSigned=*/true);
  if (random.percent(15)) {
    Val start = out.get(cursor);
    out.set(cursor, bound);
    writeScanLoop(start, /*isBackward=*/true);
  } else if (random.percent(50)) {
    writeTokenLoop(bound, 0);
  } else {
    writeScanStep(bound, 0);
  }
}

/// What may spoil elements that were read ahead, or a mask that is carried.
void FunctionGenerator::writeDisturbance() {
  if (random.percent(module.hasStateInMemory ? 35 : 10))
    return disturbState();
  int64_t choice = random.between(0, 11);
  if (choice < 2)
    return trace(out.get(cursor));
  if (choice < 4) {
    Val back = out.add(out.get(cursor), -random.oneOf({1, 2, 7, 40, 70}));
    Val hasFuel =
        out.compare(Relation::Gt, true, {out.get(fuel), out.constant(i32, 0)});
    return out.ifElse(hasFuel, [&] {
      out.set(fuel, out.add(out.get(fuel), -1));
      ifInside("%a", back, [&] { out.set(cursor, back); });
    });
  }

  Val at = out.add(out.get(cursor), random.oneOf({0, 1, 2, 3, 9, 33}));
  const ElementClass &members = random.pick(module.classes);
  int64_t value = members.sample(random, random.percent(50));
  if (choice < 6) {
    Val position = out.cast(at, i64, module.isCursorSigned);
    return out.line("func.call @poke(" + position.name + ", " +
                    out.constant(i64, value).name + ") : (i64, i64) -> ()");
  }
  StringRef buffer = random.oneOf({"%a", "%b"});
  ifInside(buffer, at, [&] {
    if (choice < 10)
      store(buffer, at, out.constant(module.element, value));
    else
      swapInAssembly(buffer, at, value);
  });
}

/// A `joinir.scan`, as a front end might write it.
void FunctionGenerator::writeScanOp(const Val &bound) {
  Val from = out.cast(out.get(cursor), indexType, module.isCursorSigned);
  Val to = out.binary(
      "maxsi", {from, out.cast(bound, indexType, module.isCursorSigned)});
  bool isBackward = random.percent(30);
  if (isBackward)
    std::swap(from, to);
  bool hasSecond = random.percent(25);
  bool hasStore = !hasSecond && random.percent(25);
  Val seed = writeLeaf(random.oneOf({i64, i32}));
  std::string second =
      "%b[" + out.constant(indexType, 0).name + "] : " + getBufferType();
  Val stop{out.makeName(), indexType};
  Val sum{out.makeName(), seed.type};
  Val element{out.makeName(), module.element};
  Val other{out.makeName(), module.element};
  out.line(stop.name + ", " + sum.name + " = joinir.scan " +
           (isBackward ? "backward " : "") + from.name + " to " + to.name +
           " (" + element.name + " = %a : " + getBufferType() +
           (hasSecond ? ", " + other.name + " = " + second : "") +
           ") accumulate(" + seed.name + " * " +
           Twine(random.oneOf({1, 1, 10, 16, -3})) + " : " + seed.type.str() +
           ")" + (hasStore ? " store(" + second + ")" : "") + " {");

  if (!hasSecond)
    out.line(other.name + " = arith.select " + out.constant(i1, 1).name + ", " +
             out.cast(z, module.element, false).name + ", " + element.name +
             " : " + element.type.str());
  Val passes = out.compare(hasSecond ? Relation::Eq : Relation::Ne, true,
                           {element, other});
  Val term = toInteger(element, seed.type);
  out.line("joinir.yield " + passes.name + ", " + term.name +
           (hasStore ? ", " + element.name : "") + " : i1, " + term.type.str() +
           (hasStore ? ", " + element.type.str() : ""));
  out.line("}");
  out.set(cursor, out.cast(stop, module.cursorType, true));
  mix(sum);
}

/// A loop that takes token after token, as a lexer does.
void FunctionGenerator::writeTokenLoop(const Val &bound, int depth) {
  out.loop([&](Label label) {
    Val start = out.get(cursor);
    auto leaveAtEnd = [&] {
      out.exitIf(out.negate(isBefore({out.get(cursor), bound})), Exit::Break,
                 label);
    };
    // Whatever else happens, the cursor does not stay where it was.
    auto step = [&] {
      if (random.percent(60))
        return moveCursor(1);
      out.ifElse(out.compare(Relation::Eq, false, {out.get(cursor), start}),
                 [&] { moveCursor(1); });
    };
    writeInside({label, true, step}, [&] {
      bool scansFirst = random.percent(30);
      if (scansFirst)
        writeScanStep(bound, depth + 1);
      leaveAtEnd();
      do {
        writeScanStep(bound, depth + 1);
        if (random.percent(20))
          leaveAtEnd();
      } while (module.budget > 0 && random.percent(70));
    });
    step();
  });
}

/// Finds where a line ends, trims that end, and scans within it.
void FunctionGenerator::writeLine(const Val &bound, int depth) {
  Val start = out.get(cursor);
  writeScanLoop(bound, /*isBackward=*/false);
  Val lineEnd = out.get(cursor);
  if (random.percent(50))
    writeScanLoop(start, /*isBackward=*/true);
  Val end = out.get(cursor);
  out.set(cursor, start);
  writeScanStep(end, depth + 1);
  out.set(cursor, lineEnd);
}

void FunctionGenerator::writeScanStep(const Val &bound, int depth) {
  if (wantsScope(35))
    return writeScope([&] { writeScanStep(bound, depth); });
  --module.budget;
  bool mayNest = depth < 3 && module.budget > 0;
  Val start = out.get(cursor);
  int64_t choice = random.between(0, 99);
  if (choice < 12 && mayNest) {
    out.ifElse(isBefore({start, bound}), [&] {
      const ElementClass &members = random.pick(module.classes);
      auto arm = [&] {
        if (random.percent(40))
          moveCursor(1);
        writeScanStep(bound, depth + 1);
      };
      out.ifElse(testClass(members, load("%a", start)), arm, arm);
    });
  } else if (choice < 20 && mayNest) {
    writeLine(bound, depth);
  } else if (choice < 24 && mayNest) {
    writeTokenLoop(bound, depth);
  } else if (choice < 29) {
    writeScanOp(bound);
  } else if (choice < 45) {
    if (module.scanHelpers.empty() || random.percent(35))
      module.scanHelpers.push_back(writeHelper([](FunctionGenerator &callee) {
        callee.writeScanLoop(callee.y, /*isBackward=*/false);
      }));
    callHelper(random.pick(module.scanHelpers), bound);
  } else if (choice < 53) {
    writeScanUnderGuard(bound);
  } else if (choice < 59) {
    auto body = [](FunctionGenerator &callee) { callee.writeGotoMachine(); };
    callHelper(writeHelper(body, /*hasBlocks=*/true), bound);
  } else {
    writeScanLoop(bound, /*isBackward=*/false);
  }

  if (depth > 0 && random.percent(75))
    mix(out.binary("subi", {out.get(cursor), start}));
  if (depth > 0 && random.percent(18))
    writeDisturbance();
  if (random.percent(8))
    writeStatements(1);
}
