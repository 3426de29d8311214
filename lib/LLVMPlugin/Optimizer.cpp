//===- Optimizer.cpp - JoinIR's passes, run on a nest ---------------------===//
// These are the passes of `joinir-opt --joinir-raise --joinir-to-llvm`, in
// three stages, so that a nest without a scan is never lowered.
//===----------------------------------------------------------------------===//

#include "Optimizer.h"

#include "Translation.h"
#include "joinir/Conversion/Annotations.h"
#include "joinir/Conversion/Passes.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Dialect/JoinIR/Utils/Report.h"
#include "joinir/Pipelines/Pipelines.h"
#include "joinir/Scan/Plan/Plan.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "llvm/Support/TimeProfiler.h"

#include <cstdlib>
#include <deque>

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::plugin;

/// Each dialect that the passes load needs its conversion. To register all of
/// MLIR would make the plugin several times as large.
static DialectRegistry makeRegistry() {
  DialectRegistry registry;
  arith::registerConvertArithToLLVMInterface(registry);
  cf::registerConvertControlFlowToLLVMInterface(registry);
  registerConvertComplexToLLVMInterface(registry);
  index::registerConvertIndexToLLVMInterface(registry);
  registerConvertFuncToLLVMInterface(registry);
  registerConvertMathToLLVMInterface(registry);
  registerConvertMemRefToLLVMInterface(registry);
  ub::registerConvertUBToLLVMInterface(registry);
  vector::registerConvertVectorToLLVMInterface(registry);
  registerTranslation(registry);
  return registry;
}

bool plugin::isStrict() {
  return !StringRef(std::getenv("JOINIR_STRICT")).empty();
}

Optimizer::Optimizer(bool lowersEveryNest)
    : context(makeRegistry(), MLIRContext::Threading::DISABLED),
      raising(&context), formation(&context), lowering(&context),
      lowersEveryNest(lowersEveryNest),
      printedStages(std::getenv("JOINIR_PRINT_NESTS")) {
  context.loadDialect<LLVM::LLVMDialect, func::FuncDialect, JoinIRDialect>();
  // For users, an error only means that the nest stays as it is.
  context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
    if (isStrict() && diagnostic.getSeverity() == DiagnosticSeverity::Error)
      llvm::reportFatalInternalError(Twine("joinir: ") + diagnostic.str());
    if (!printedStages.empty())
      llvm::errs() << "// " << diagnostic.getLocation() << ": " << diagnostic
                   << "\n";
  });
  raising.addPass(createRaisePass());
  addScanFormationPasses(formation);
  formation.addPass(createPlanScansPass());
  ToLLVMOptions options;
  options.optimize = false;
  buildToLLVMPipeline(lowering, options);
  // What comes back is verified once, as LLVM IR.
  for (PassManager *passes : {&raising, &formation, &lowering})
    passes->enableVerifier(isStrict());
}

void Optimizer::print(StringRef stage, SentNest &sent,
                      llvm::BasicBlock *header) const {
  if (!llvm::is_contained(llvm::split(printedStages, ','), stage))
    return;
  llvm::errs() << "// " << stage << " nest of "
               << header->getParent()->getName();
  if (const llvm::DebugLoc &position = header->back().getDebugLoc())
    llvm::errs() << ", line " << position.getLine();
  llvm::errs() << "\n" << *sent.module << "\n// -----\n";
}

/// Raising may leave the call of an exit inside the loop, where it would look
/// like a side effect. This moves each behind a join around the whole nest.
static void moveExitsOutOfLoops(SentNest &sent) {
  llvm::MapVector<Attribute, SmallVector<LLVM::CallOp, 1>> exits;
  sent.function.walk([&](LLVM::CallOp call) {
    if (isa_and_nonnull<llvm::BasicBlock>(
            sent.symbols.lookup(*call.getCallee())) &&
        call->getParentOfType<LoopOp>())
      exits[call.getCalleeAttr()].push_back(call);
  });
  Block &body = sent.function.front();
  for (auto &[callee, calls] : exits) {
    Operation &first = *llvm::find_if(
        body, [](Operation &op) { return op.getNumRegions() != 0; });
    ImplicitLocOpBuilder builder(calls[0].getLoc(), &first);
    auto join = JoinOp::create(builder, calls[0].getOperandTypes());
    Operation *after = builder.clone(*calls[0]);
    after->setOperands(join.getResults());
    join.getBody()->getOperations().splice(
        join.getBody()->end(), body.getOperations(), first.getIterator(),
        body.back().getIterator());
    builder.setInsertionPointToEnd(join.getBody());
    ub::UnreachableOp::create(builder);

    for (LLVM::CallOp call : calls) {
      Block *block = call->getBlock();
      builder.setInsertionPoint(call);
      auto jump = JumpOp::create(builder, join.getLabel(), call.getOperands());
      while (&block->back() != jump)
        block->back().erase();
    }
  }
}

static void attachFacts(LoopOp loop, const LoopFacts &facts) {
  Builder builder(loop.getContext());
  if (facts.maxTrips)
    loop->setDiscardableAttr("joinir.max_trips",
                             builder.getI64IntegerAttr(*facts.maxTrips));
  if (facts.expectedTrips)
    loop->setDiscardableAttr("joinir.expected_trips",
                             builder.getI64IntegerAttr(*facts.expectedTrips));
  if (facts.isReentered && !loop->getParentOfType<LoopOp>())
    loop->setDiscardableAttr("joinir.reentered", builder.getUnitAttr());
  if (facts.isCold)
    loop->setDiscardableAttr("joinir.cold", builder.getUnitAttr());
}

static bool carriesMasks(SentNest &sent, llvm::BasicBlock *header) {
  return sent.function
      .walk([&](LoopOp loop) {
        return loop->hasAttr(carriedBlocksName) &&
                       findHeader(loop->getAttr(loopAnnotationName)) == header
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

static Verdict judge(const LoopRecord &record, Location loc) {
  if (record.done.contains("vectorized"))
    return {true, {}, record.done.at("vectorized").front().str()};
  Missing missing = record.getMissing("vectorized", loc);
  return {false, missing.tag, missing.message};
}

/// `-ftime-trace` shows each stage under its name.
static bool runStage(StringRef name, PassManager &passes, SentNest &sent) {
  llvm::TimeTraceScope trace(name);
  return succeeded(passes.run(*sent.module));
}

Outcome Optimizer::run(SentNest &sent, llvm::BasicBlock *header,
                       const DenseMap<llvm::BasicBlock *, LoopFacts> &facts) {
  print("sent", sent, header);
  // Raising folds branches, which may leave nothing of a loop.
  Outcome outcome;
  sent.function.walk([&](LLVM::BrOp branch) {
    if (llvm::BasicBlock *own = findHeader(branch.getLoopAnnotationAttr()))
      outcome.verdicts[own] = {false, "never-repeats",
                               "the loop never starts a second trip"};
  });
  if (!runStage("joinir-raise", raising, sent) ||
      !sent.function.getBody().hasOneBlock())
    return Outcome();
  moveExitsOutOfLoops(sent);
  std::deque<std::pair<llvm::BasicBlock *, LoopRecord>> records;
  LoopRecorder recorder(sent.function.getContext());
  sent.function.walk([&](LoopOp loop) {
    if (llvm::BasicBlock *own = findHeader(loop->getAttr(loopAnnotationName))) {
      attachFacts(loop, facts.lookup(own));
      recorder.watch(loop, records.emplace_back(own, LoopRecord()).second);
    }
  });
  print("raised", sent, header);
  if (!runStage("joinir-form-scans", formation, sent))
    return Outcome();
  print("scans", sent, header);

  for (const auto &[own, record] : records)
    outcome.verdicts[own] = judge(record, sent.function.getLoc());
  outcome.needsOutermost = lowersEveryNest ||
                           outcome.verdicts.lookup(header).isScan ||
                           carriesMasks(sent, header);
  if (!outcome.needsOutermost)
    return outcome;

  for (auto helper : sent.module->getOps<func::FuncOp>()) {
    helper.eraseBody();
    helper.setPrivate();
  }
  if (!runStage("joinir-to-llvm", lowering, sent))
    return Outcome();
  print("lowered", sent, header);
  return outcome;
}
