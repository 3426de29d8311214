//===- Scopes.cpp - Random scopes and cleanups ----------------------------===//
#include "Generator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::joinir::fuzz;

bool FunctionGenerator::wantsScope(int percent) {
  return module.hasScopes && random.percent(percent);
}

/// A cleanup cannot pass SSA values in or out, so each scope gets a
/// `joinir.var` that its body, its cleanup and the code after it all use.
void FunctionGenerator::writeScope(Writer::Body body) {
  Var shared = out.declareVariable(writeLeaf(random.oneOf({i64, i64, i32})));
  assignable.push_back(shared);
  out.scope(body, [&] {
    llvm::SaveAndRestore outerLabels(enclosing, {});
    if (random.percent(70))
      trace(out.get(shared));
    if (random.percent(60))
      out.set(shared, out.add(out.get(shared), random.between(1, 9)));
    if (random.percent(50))
      writeArm();
  });
  assignable.pop_back();
  // With nothing after it, a scope's end is the exit that follows it.
  if (random.percent(60))
    mix(out.get(shared));
}

/// A body with several ways out. It may end in another scope, as after `defer`.
void FunctionGenerator::writeScopeStatement() {
  writeScope([&] {
    for (int64_t count = random.between(0, 2); count > 0; --count) {
      writeStatements(1);
      if (!enclosing.empty())
        out.ifElse(writeCondition(), [&] { writeExit(); });
    }
    if (random.percent(40))
      writeScopeStatement();
    else
      writeArm();
  });
}
