//===- ImportHako.cpp - From source files to a module ---------------------===//
// Parse, resolve names, infer kinds, then emit what the entry can reach. Every
// error is found by the first two steps; the others take any program.
//===----------------------------------------------------------------------===//

#include "FunctionEmitter.h"
#include "Sources.h"
#include "joinir/Dialect/JoinIR/Utils/Cleanup.h"
#include "joinir/Import/Hako.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::hako;

/// These are inferred on their own, so that they cannot make the rest slower.
static void emitUncalled(ValueBuilder &b, const Program &program,
                         const Plan &called, const ImportOptions &options,
                         llvm::StringMap<unsigned> &names) {
  DenseSet<const Function *> emitted;
  for (const PlannedFunction &function : called.functions)
    emitted.insert(&function.version.function);
  Inference inference(program, options.inferTypes);
  inference.openWorld();
  SmallVector<Version *> roots;
  for (const Function &function : program.functions) {
    if (!function.box || emitted.contains(&function))
      continue;
    SmallVector<Kinds> arguments(function.numParameters, Kinds::Any);
    if (function.hasReceiver())
      arguments[0] = Kinds::instanceOf(*function.box);
    roots.push_back(&inference.solve(function, arguments));
  }
  Plan plan(inference, roots, names);
  for (const PlannedFunction &function : plan.functions)
    FunctionEmitter(b, program, plan, function).emitFunction();
}

/// Puts the functions after the entry in the order of their sources.
static void sortFunctions(ModuleOp module) {
  auto getPlace = [](Operation *function) {
    SourceSite site(function->getLoc());
    return std::pair(site.file, site.position);
  };
  SmallVector<Operation *> functions(
      llvm::make_pointer_range(llvm::drop_begin(*module.getBody())));
  llvm::sort(functions, [&](Operation *a, Operation *b) {
    return getPlace(a) == getPlace(b) ? a->isBeforeInBlock(b)
                                      : getPlace(a) < getPlace(b);
  });
  for (Operation *function : functions)
    function->moveBefore(module.getBody(), module.end());
}

OwningOpRef<ModuleOp> hako::importHako(llvm::SourceMgr &sources,
                                       MLIRContext &context,
                                       const ImportOptions &options) {
  Program program;
  if (failed(parseSources(sources, program, &context)) ||
      failed(resolveNames(program)))
    return nullptr;
  peelLoopTests(program);

  Inference inference(program, options.inferTypes);
  llvm::StringMap<unsigned> names;
  Plan plan(inference, &inference.solve(*program.entry, {Kinds::Array}), names);

  OwningOpRef<ModuleOp> module = ModuleOp::create(program.entry->loc);
  ValueBuilder b(&context);
  b.setInsertionPointToEnd(module->getBody());
  FunctionEmitter(b, program, plan, plan.functions.front())
      .emitEntry(options.entryName);
  for (const PlannedFunction &function : llvm::drop_begin(plan.functions))
    FunctionEmitter(b, program, plan, function).emitFunction();
  if (options.keepUncalled)
    emitUncalled(b, program, plan, options, names);

  sortFunctions(*module);

  // Each statement has left a value, and folding leaves its operands behind.
  joinir::eraseDeadOps(*module);
  if (failed(verify(*module)))
    return nullptr;
  return module;
}
