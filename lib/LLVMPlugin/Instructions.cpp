//===- Instructions.cpp - How each instruction reaches MLIR ---------------===//

#include "Instructions.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::nests;

/// A larger callee is not followed, in instructions.
static constexpr unsigned maxHelperSize = 200;

bool nests::isPortable(Type *type) {
  // A named struct would come back under a new name.
  if (auto *record = dyn_cast<StructType>(type); record && !record->isLiteral())
    return false;
  if (type->isAggregateType() || isa<FixedVectorType>(type))
    return all_of(type->subtypes(), isPortable);
  return type->isIntOrPtrTy() || type->isFloatingPointTy() || type->isVoidTy();
}

static bool isScalar(const Type *type) {
  return type->isIntOrPtrTy() || type->isFloatTy() || type->isDoubleTy();
}

static bool isHint(const Instruction &instruction) {
  return isa<LifetimeIntrinsic, AssumeInst, NoAliasScopeDeclInst,
             PseudoProbeInst>(instruction);
}

static bool isFixed(const Instruction &instruction) {
  if (auto *call = dyn_cast<CallBase>(&instruction);
      call && (call->cannotDuplicate() || call->isConvergent() ||
               call->isMustTailCall()))
    return true;
  auto isPassed = [](const Value *operand) {
    return !isa<Instruction, Argument>(operand) ||
           (isPortable(operand->getType()) && !operand->isSwiftError());
  };
  return instruction.isEHPad() || !isPortable(instruction.getType()) ||
         !all_of(instruction.operand_values(), isPassed) ||
         (instruction.isTerminator() &&
          !isa<BranchInst, SwitchInst, InvokeInst, ReturnInst, UnreachableInst>(
              instruction));
}

unsigned nests::countWords(const MemTransferInst &copy) {
  constexpr unsigned maxBytes = 32;
  auto *length = dyn_cast<ConstantInt>(copy.getLength());
  return length && !copy.isVolatile() && length->getValue().ule(maxBytes) &&
                 length->getZExtValue() % 8 == 0
             ? length->getZExtValue() / 8
             : 0;
}

static bool isPlain(const Instruction &instruction) {
  if (isa<PHINode>(instruction) ||
      (instruction.isTerminator() && !isa<InvokeInst>(instruction)))
    return true;
  if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
    return countWords(*copy) != 0;
  if (!all_of(instruction.operand_values(),
              [](const Value *value) { return isScalar(value->getType()); }))
    return false;
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    return store->isSimple();
  if (!isScalar(instruction.getType()))
    return false;
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    return load->isSimple();
  if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return !address->getSourceElementType()->isScalableTy();
  if (auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return isa<MinMaxIntrinsic, SaturatingInst>(intrinsic) ||
           is_contained({Intrinsic::fabs, Intrinsic::fshl, Intrinsic::fshr,
                         Intrinsic::ctpop, Intrinsic::bswap,
                         Intrinsic::bitreverse},
                        intrinsic->getIntrinsicID());
  return isa<BinaryOperator, CmpInst, SelectInst, FreezeInst, TruncInst,
             ZExtInst, SExtInst, PtrToIntInst, IntToPtrInst, FPExtInst,
             BitCastInst>(instruction);
}

Role Roles::getInHelper(const Instruction &instruction) const {
  if (isHint(instruction))
    return Role::Hint;
  if (isFixed(instruction))
    return Role::Fixed;
  if (isPlain(instruction))
    return Role::Plain;
  LibFunc known = NotLibFunc;
  auto *call = dyn_cast<CallInst>(&instruction);
  return call && !call->hasOperandBundles() &&
                 library.getLibFunc(*call, known) && library.has(known) &&
                 (known == LibFunc_memchr || known == LibFunc_strchr)
             ? Role::Search
             : Role::Step;
}

Role Roles::get(const Instruction &instruction) {
  Role role = getInHelper(instruction);
  auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return role == Role::Step && callee && !call->hasOperandBundles() &&
                 isHelper(*callee, *instruction.getFunction())
             ? Role::Helper
             : role;
}

/// To follow a callee is to inline a part of it, so this asks what the inliner
/// would. There must also be a path through it that a scan could skip.
bool Roles::isHelper(const Function &callee, const Function &caller) {
  auto [known, isNew] = helpers.try_emplace(&callee, false);
  if (!isNew || callee.isDeclaration() || callee.isInterposable() ||
      callee.isVarArg() || callee.hasOptNone() || &callee == &caller ||
      callee.hasFnAttribute(Attribute::Naked) ||
      callee.hasFnAttribute("instrument-function-entry-inlined") ||
      callee.hasFnAttribute("patchable-function-entry") ||
      !AttributeFuncs::areInlineCompatible(caller, callee) ||
      any_of(callee.args(), [](const Argument &argument) {
        return argument.hasPassPointeeByValueCopyAttr() ||
               !isScalar(argument.getType());
      }))
    return known->second;

  unsigned size = 0;
  DenseSet<const BasicBlock *> open;
  for (const BasicBlock &block : callee) {
    bool isOpen = true;
    for (const Instruction &instruction : block) {
      Role role = getInHelper(instruction);
      size += role != Role::Hint;
      isOpen &= role != Role::Step && role != Role::Fixed;
      if (size > maxHelperSize)
        return false;
    }
    if (isOpen)
      open.insert(&block);
  }
  SmallVector<const BasicBlock *> worklist = {&callee.getEntryBlock()};
  while (!worklist.empty()) {
    const BasicBlock *block = worklist.pop_back_val();
    if (!open.erase(block))
      continue;
    if (isa<ReturnInst>(block->getTerminator()))
      return known->second = true;
    append_range(worklist, successors(block));
  }
  return false;
}

const Instruction *Roles::findObstacle(const BasicBlock &block) {
  for (const Instruction &instruction : block)
    if (Role role = get(instruction); role == Role::Step || role == Role::Fixed)
      return &instruction;
  return nullptr;
}
