//===- BringBack.cpp - Put a lowered nest in the old one's place ----------===//
// The lowered function is translated and verified in a module of its own. Only
// then does the real function change: the new blocks move into it, the calls
// that stood for steps and exits give way to the real instructions and to
// branches, and Rewire.cpp connects the result to the code around it.
//===----------------------------------------------------------------------===//

#include "BringBack.h"

#include "DebugRecords.h"
#include "Hints.h"
#include "Rewire.h"
#include "Translation.h"
#include "joinir/Conversion/Annotations.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm::nests;
using namespace mlir::joinir::plugin;
using namespace llvm;

namespace {
class Restorer {
public:
  Restorer(const Nest &nest, const LoopInfo &loops, SentNest &sent,
           Translation &translation)
      : nest(nest), loops(loops), sent(sent), translation(translation),
        function(*nest.getHeader()->getParent()),
        start(nest.loop->getStartLoc()) {
    for (const Loop *outer = nest.loop->getParentLoop(); outer;
         outer = outer->getParentLoop())
      if (nest.exits.contains(outer->getHeader()))
        outerIDs[outer->getHeader()] = outer->getLoopID();
  }

  void markLoops(const Outcome &outcome);
  Counterparts findCounterparts() const;
  /// Returns the first of the new blocks.
  BasicBlock *moveBlocks();
  void restore(Instruction *made, mlir::Operation *op);
  void moveGlobals();

  SmallVector<NewExit> exits;

private:
  /// What the function that `made` calls stands for, as `SentNest::symbols` has
  /// it; or nothing if it is not one of those.
  std::optional<Value *> findMeaning(Instruction *made) const;
  /// The instruction that `op` is, having come through the passes; or null.
  Instruction *findSame(mlir::Operation *op) const;
  DebugLoc getDebugLoc(Instruction *origin) const;
  Instruction *restoreStep(CallInst &call, Instruction &step, bool isHelper);

  const Nest &nest;
  const LoopInfo &loops;
  SentNest &sent;
  Translation &translation;
  Function &function;
  DebugLoc start;
  /// The metadata of the loops around the nest that an exit repeats, by header.
  DenseMap<BasicBlock *, MDNode *> outerIDs;
};
} // namespace

/// An old loop gets its metadata back. LLVM is told to leave alone the loops of
/// a scan, which are as wide and as long as the plan wants them.
void Restorer::markLoops(const Outcome &outcome) {
  DenseMap<BasicBlock *, BasicBlock *> oldHeaders;
  for (auto [made, op] : translation.sources)
    if (BasicBlock *old =
            findHeader(op->getAttr(mlir::joinir::loopAnnotationName)))
      oldHeaders[made->getSuccessor(0)] = old;
  DominatorTree dominators(*translation.function);
  LoopInfo newLoops(dominators);
  for (Loop *loop : newLoops.getLoopsInPreorder()) {
    BasicBlock *old = oldHeaders.lookup(loop->getHeader());
    if (old)
      loop->setLoopID(loops.getLoopFor(old)->getLoopID());
    if (old && !outcome.verdicts.lookup(old).isScan)
      continue;
    loop->setLoopAlreadyUnrolled();
    addStringMetadataToLoop(loop, "llvm.loop.isvectorized", 1);
  }
}

std::optional<Value *> Restorer::findMeaning(Instruction *made) const {
  auto *call = dyn_cast<CallInst>(made);
  Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !sent.symbols.contains(callee->getName()))
    return std::nullopt;
  return sent.symbols.lookup(callee->getName());
}

Instruction *Restorer::findSame(mlir::Operation *op) const {
  // A new op may have the address of one that was erased, but not its mark.
  Instruction *origin = findOrigin(op->getLoc());
  return op->hasAttr(originalName) && sent.ops.lookup(origin) == op ? origin
                                                                    : nullptr;
}

Counterparts Restorer::findCounterparts() const {
  Counterparts found;
  for (auto [made, op] : translation.sources) {
    Value *meaning = findMeaning(made).value_or(nullptr);
    if (auto *target = dyn_cast_or_null<BasicBlock>(meaning))
      found.exits.emplace_back(cast<CallInst>(made), target);
    else if (auto *step = dyn_cast_or_null<Instruction>(meaning))
      found.survivors[step] = made;
    else if (Instruction *same = findSame(op))
      found.survivors[same] = made;
  }
  return found;
}

BasicBlock *Restorer::moveBlocks() {
  for (auto [argument, value] :
       zip_equal(translation.function->args(), sent.arguments))
    argument.replaceAllUsesWith(value);
  BasicBlock *entry = &translation.function->front();
  function.splice(nest.getHeader()->getIterator(), translation.function);
  for (Instruction &instruction : make_early_inc_range(*entry))
    if (auto *slot = dyn_cast<AllocaInst>(&instruction);
        slot && isa<Constant>(slot->getArraySize()))
      slot->moveBefore(function.front().getFirstInsertionPt());
  return entry;
}

DebugLoc Restorer::getDebugLoc(Instruction *origin) const {
  return origin && origin->getFunction() == &function && origin->getDebugLoc()
             ? origin->getDebugLoc()
             : start;
}

Instruction *Restorer::restoreStep(CallInst &call, Instruction &step,
                                   bool isHelper) {
  Instruction *copy = step.clone();
  Use *next = call.arg_begin();
  for (Use &operand : copy->operands())
    if (isPassedToStep(operand, isHelper))
      operand.set(*next++);
  if (step.getFunction() != &function)
    copy->dropUnknownNonDebugMetadata();
  call.replaceAllUsesWith(copy);

  if (auto *invoke = dyn_cast<InvokeInst>(copy)) {
    BasicBlock *block = call.getParent();
    invoke->setNormalDest(block->splitBasicBlock(&call));
    block->getTerminator()->eraseFromParent();
    invoke->insertInto(block, block->end());
    // A helper's globals come last.
    BasicBlock *pad = invoke->getUnwindDest();
    size_t count = range_size(pad->phis()) + nest.exits.lookup(pad).size();
    exits.push_back({invoke, pad, {next, next + count}});
  } else {
    copy->insertBefore(call.getIterator());
  }
  call.eraseFromParent();
  return copy;
}

void Restorer::restore(Instruction *made, mlir::Operation *op) {
  Instruction *origin = findOrigin(op->getLoc());
  bool isCopy = origin && op->hasAttr(originalName);
  bool isSame = findSame(op);
  if (isSame && !nest.contains(origin)) {
    made->replaceAllUsesWith(origin);
    made->eraseFromParent();
    return;
  }

  auto *call = dyn_cast<CallInst>(made);
  Value *meaning = findMeaning(made).value_or(nullptr);
  if (findMeaning(made) && !meaning) {
    call->eraseFromParent();
    return;
  }
  if (auto *target = dyn_cast_or_null<BasicBlock>(meaning)) {
    BasicBlock *block = call->getParent();
    // Nothing after the call can run.
    block->splitBasicBlock(call->getNextNode());
    made = block->getTerminator();
    made->setSuccessor(0, target);
    made->setMetadata(LLVMContext::MD_loop, outerIDs.lookup(target));
    exits.push_back({made, target, {call->arg_begin(), call->arg_end()}});
    call->eraseFromParent();
  } else if (auto *step = dyn_cast_or_null<Instruction>(meaning)) {
    origin = step;
    made = restoreStep(
        *call, *step,
        call->getCalledFunction()->getName().starts_with(helperPrefix));
  } else if (isCopy && made->getOpcode() == origin->getOpcode()) {
    // A clone may be in a place where the rest no longer holds.
    if (isSame)
      made->copyMetadata(*origin);
    else
      made->copyMetadata(*origin, {LLVMContext::MD_tbaa});
    if (isSame && isa<FPMathOperator>(made))
      made->copyFastMathFlags(origin);
    if (isSame && call)
      call->setAttributes(cast<CallInst>(origin)->getAttributes());
  }
  made->setDebugLoc(getDebugLoc(origin));
  if (isSame && !nest.remains(origin->getParent()))
    made->takeName(origin);
}

void Restorer::moveGlobals() {
  Module &module = *function.getParent();
  for (GlobalValue &global :
       make_early_inc_range(translation.module->global_values())) {
    if (global.use_empty())
      continue;
    if (Value *meaning = sent.symbols.lookup(global.getName())) {
      global.replaceAllUsesWith(meaning);
    } else if (auto *callee = dyn_cast<Function>(&global)) {
      callee->replaceAllUsesWith(
          module
              .getOrInsertFunction(callee->getName(), callee->getFunctionType(),
                                   callee->getAttributes())
              .getCallee());
    } else {
      global.removeFromParent();
      module.insertGlobalVariable(cast<GlobalVariable>(&global));
    }
  }
}

/// The widest vector in `function`, in bits.
static uint64_t getWidestVector(const Function &function) {
  uint64_t widest = 0;
  for (const BasicBlock &block : function)
    for (const Instruction &instruction : block)
      if (isa<CallInst>(instruction) &&
          isa<FixedVectorType>(instruction.getType()))
        widest = std::max<uint64_t>(
            widest, instruction.getType()->getPrimitiveSizeInBits());
  return widest;
}

LogicalResult nests::bringBack(const Nest &nest, const LoopInfo &loops,
                               SentNest &sent, const Outcome &outcome) {
  Function &function = *nest.getHeader()->getParent();
  std::optional<Translation> translation =
      translate(sent, function.getContext());
  if (!translation)
    return failure();

  // Otherwise LLVM would refuse the operands of an intrinsic.
  AttributeFuncs::updateMinLegalVectorWidthAttr(
      function, getWidestVector(*translation->function));
  Restorer restorer(nest, loops, sent, *translation);
  restorer.markLoops(outcome);
  if (function.getSubprogram())
    copyDebugRecords(nest, *translation->function, restorer.findCounterparts());
  // The header's phis are about to go, and the arguments may stand for them.
  SmallVector<PHINode *> entryPhis = copyEntryPhis(nest, sent.arguments);
  BasicBlock *entry = restorer.moveBlocks();
  for (PHINode *phi : reverse(entryPhis))
    phi->insertInto(entry, entry->begin());
  for (auto [made, op] : translation->sources)
    restorer.restore(made, op);
  dropHints(nest);
  rewire(nest, entry, restorer.exits);
  // Only now does each global that an exit passes have a use.
  restorer.moveGlobals();
  return success();
}
