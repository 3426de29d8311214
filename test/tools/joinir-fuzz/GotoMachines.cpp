//===- GotoMachines.cpp - Lexers that are a graph of blocks ---------------===//
// Each state reads an element, and then stays or goes to any other state. There
// are two ways in, so the graph is often irreducible.
//===----------------------------------------------------------------------===//

#include "Generator.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

void FunctionGenerator::writeGotoMachine() {
  int64_t stateCount = random.between(2, 5);
  auto name = [](StringRef kind, int64_t state) {
    return ("^" + kind + Twine(state)).str();
  };
  auto anyState = [&] {
    return name("state", random.between(0, stateCount - 1));
  };
  Val option = testOption();
  // The cursor and the hash go from block to block as arguments. An `if` may
  // give another variable a new name, which later blocks cannot use.
  auto restoreVariables = out.checkpoint();
  auto startBlock = [&](const std::string &block) {
    restoreVariables();
    Val position{out.makeName(), module.cursorType};
    Val sum{out.makeName(), i64};
    out.line(block + "(" + position.name + ": " + position.type.str() + ", " +
             sum.name + ": i64):");
    out.set(cursor, position);
    out.set(hash, sum);
  };
  auto passState = [&] {
    Val position = out.get(cursor);
    return "(" + position.name + ", " + out.get(hash).name + " : " +
           position.type.str() + ", i64)";
  };
  auto branch = [&](const Val &condition, std::array<std::string, 2> blocks) {
    std::string values = passState();
    out.line("cf.cond_br " + condition.name + ", " + blocks[0] + values + ", " +
             blocks[1] + values);
  };

  branch(option, {name("state", 0), anyState()});
  for (int64_t state = 0; state < stateCount; ++state) {
    startBlock(name("state", state));
    branch(isBefore({out.get(cursor), y}), {name("read", state), "^done"});

    startBlock(name("read", state));
    Val element = load("%a", out.get(cursor));
    Val stays = testClass(random.pick(module.classes), element);
    if (random.percent(50))
      stays = out.negate(stays);
    bool stepsFirst = random.percent(50);
    if (stepsFirst)
      moveCursor(1);
    branch(stays, {name("stay", state), name("leave", state)});

    startBlock(name("stay", state));
    if (!stepsFirst)
      moveCursor(1);
    if (random.percent(30))
      out.set(hash, out.add(out.get(hash), 1));
    std::string next = random.percent(85) ? name("state", state) : anyState();
    out.line("cf.br " + next + passState());

    startBlock(name("leave", state));
    if (!stepsFirst)
      moveCursor(1);
    mix(out.add(out.get(cursor), state));
    if (random.percent(20))
      trace(element);
    Val choice = testClass(random.pick(module.classes), element);
    branch(choice, {name("state", (state + 1) % stateCount),
                    random.percent(15) ? "^done" : anyState()});
  }
  startBlock("^done");
}
