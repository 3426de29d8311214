//===- Reduce.cpp - Shrink a program that fails ---------------------------===//
// Tries one small change after another, and keeps each with which the program
// is still valid and still fails in the same way.
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

#include <chrono>

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::fuzz;

/// Erases `op`. Each result becomes an operand of its type if `usesOperands`,
/// and otherwise zero.
static bool bypass(Operation *op, bool usesOperands) {
  if (op->hasTrait<OpTrait::IsTerminator>() ||
      isa<ModuleOp, SymbolOpInterface>(op) ||
      op->hasTrait<OpTrait::ConstantLike>() ||
      (usesOperands && op->use_empty()))
    return false;
  OpBuilder builder(op);
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    auto operand = llvm::find_if(op->getOperands(), [&](Value value) {
      return value.getType() == result.getType();
    });
    if (usesOperands ? operand == op->operand_end()
                     : !result.getType().isIntOrIndexOrFloat())
      return false;
    result.replaceAllUsesWith(
        usesOperands
            ? *operand
            : arith::ConstantOp::create(builder, op->getLoc(),
                                        builder.getZeroAttr(result.getType())));
  }
  op->erase();
  return true;
}

/// Replaces an `if`, a `switch` or a `join` by one of its regions.
static bool inlineRegion(Operation *op, unsigned index) {
  if (!isa<IfOp, SwitchOp, JoinOp>(op) || index >= op->getNumRegions() ||
      op->getRegion(index).empty())
    return false;
  Block &block = op->getRegion(index).front();
  Operation *end = block.getTerminator();
  ValueRange results = end->getOperands();
  if (auto join = dyn_cast<JoinOp>(op)) {
    if (!llvm::hasSingleElement(join.getLabel().getUsers()) ||
        *join.getLabel().user_begin() != end)
      return false;
    results = results.drop_front();
  } else if (!isa<YieldOp>(end)) {
    return false;
  }
  op->replaceAllUsesWith(results);
  end->erase();
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations());
  op->erase();
  return true;
}

static std::string printWithoutDeadCode(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (Operation &symbol : module.getOps()) {
    auto function = dyn_cast<FunctionOpInterface>(symbol);
    if ((function && function.isExternal()) ||
        (cast<SymbolOpInterface>(symbol).isPrivate() &&
         SymbolTable::symbolKnownUseEmpty(&symbol, module)))
      continue;
    symbol.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
      if (op->getNumRegions() == 0 && isOpTriviallyDead(op))
        op->erase();
    });
    symbol.print(stream, OpPrintingFlags().useLocalScope().assumeVerified());
    stream << "\n";
  }
  return text;
}

/// `program` with change number `change` made to op number `index`, if it can
/// be.
static std::optional<RandomProgram> mutate(RandomProgram program, size_t index,
                                           unsigned change,
                                           MLIRContext &context) {
  OwningOpRef<ModuleOp> module = parsePrograms(program, context);
  SmallVector<Operation *> ops;
  module->walk<WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
  ScopedDiagnosticHandler ignore(&context,
                                 [](Diagnostic &) { return success(); });
  if (index >= ops.size() ||
      !(change < 2 ? bypass(ops[index], change == 1)
                   : inlineRegion(ops[index], change - 2)) ||
      failed(verify(*module)))
    return std::nullopt;
  program.text = printWithoutDeadCode(*module);
  return program;
}

/// The first letters of a failure tell a wrong value from a crash or an error.
static std::string getSymptom(const RandomProgram &program, const Route &route,
                              MLIRContext &context) {
  return findFailure(program, route, context).value_or("").substr(0, 4);
}

/// Drops each pass without which `program` still fails.
static void dropPasses(const RandomProgram &program, Route &route,
                       MLIRContext &context) {
  std::string symptom = getSymptom(program, route, context);
  std::vector<std::string> passes = route.getPasses();
  // Compiled code needs the last one.
  for (size_t index = passes.size() - route.llvmLevel.has_value();
       index-- > 0;) {
    std::vector<std::string> fewer = passes;
    fewer.erase(fewer.begin() + index);
    Route candidate = route;
    candidate.pipeline = llvm::join(fewer, ",");
    if (getSymptom(program, candidate, context) == symptom) {
      route = candidate;
      passes = fewer;
    }
  }
}

void fuzz::reduce(RandomProgram &program, Route &route, MLIRContext &context) {
  // The generator is at fault if a program does not parse.
  if (!parsePrograms(program, context))
    return;
  dropPasses(program, route, context);
  std::string symptom = getSymptom(program, route, context);
  for (const Input &input : std::vector<Input>(program.inputs)) {
    RandomProgram candidate = program;
    candidate.inputs = {input};
    if (getSymptom(candidate, route, context) == symptom) {
      program = candidate;
      break;
    }
  }

  // Each try at a program that hangs takes seconds.
  auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  constexpr unsigned changeCount = 4;
  for (bool shrank = true; std::exchange(shrank, false);) {
    // There are fewer ops than lines.
    for (size_t index = 0; index < StringRef(program.text).count('\n') + 3;
         ++index)
      for (unsigned change = 0; change < changeCount; ++change) {
        if (std::chrono::steady_clock::now() > deadline)
          return;
        std::optional<RandomProgram> candidate =
            mutate(program, index, change, context);
        if (candidate && getSymptom(*candidate, route, context) == symptom) {
          program = *candidate;
          shrank = true;
          break;
        }
      }
  }
}
