//===- BodyWriter.cpp - Write blocks in the llvm dialect ------------------===//

#include "BodyWriter.h"

#include "PlainOps.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace mlir;
using namespace mlir::joinir::plugin;

Value BodyWriter::createConstant(llvm::Constant &constant) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(&body.front());
  Type type = symbols.convert(constant.getType());
  if (!constant.getType()->isPointerTy() || isa<llvm::ConstantData>(constant))
    return createLiteral(builder, constant, type);

  auto *global =
      dyn_cast<llvm::GlobalVariable>(constant.stripInBoundsConstantOffsets());
  LLVM::GlobalOp table = global && global->getType() == constant.getType()
                             ? symbols.getTable(*global)
                             : nullptr;
  std::optional<int64_t> offset =
      table ? constant.getPointerOffsetFrom(global, global->getDataLayout())
            : std::nullopt;
  if (!offset)
    return nullptr;
  Value address = LLVM::AddressOfOp::create(builder, table);
  if (*offset == 0)
    return address;
  return LLVM::GEPOp::create(builder, type, builder.getI8Type(), address,
                             LLVM::GEPArg(int32_t(*offset)));
}

Value BodyWriter::get(llvm::Value *value) {
  if (Value known = values.lookup(value))
    return known;
  auto *constant = dyn_cast<llvm::Constant>(value);
  Value result = constant ? createConstant(*constant) : nullptr;
  if (!result)
    result = getOuter(value);
  return values[value] = result;
}

SmallVector<Value> BodyWriter::getIncoming(llvm::BasicBlock *from,
                                           llvm::BasicBlock *to) {
  SmallVector<Value> incoming;
  for (llvm::PHINode &phi : to->phis())
    incoming.push_back(get(phi.getIncomingValueForBlock(from)));
  return incoming;
}

Operation *BodyWriter::bind(llvm::Instruction &instruction, Operation *op) {
  op->setDiscardableAttr(originalName, builder.getUnitAttr());
  if (op->getNumResults())
    values[&instruction] = op->getResult(0);
  return op;
}

Operation *BodyWriter::writePlain(llvm::Instruction &instruction) {
  return bind(instruction,
              createPlainOp(builder, instruction,
                            symbols.convert(instruction.getType()),
                            [&](llvm::Value *value) { return get(value); }));
}

/// Gives `call` what LLVM knows of the effects of `instruction`.
static void copyEffects(llvm::Instruction &instruction, LLVM::CallOp call) {
  // What may trap or never return must not look like a mere value.
  if (instruction.mayWriteToMemory() || instruction.isVolatile() ||
      instruction.isAtomic() || isa<llvm::AllocaInst>(instruction))
    return;
  LLVM::ModRefInfo access = instruction.mayReadFromMemory()
                                ? LLVM::ModRefInfo::Ref
                                : LLVM::ModRefInfo::NoModRef;
  call.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
      call.getContext(), access, access, access, access, access, access));
  call.setNoUnwind(!instruction.mayThrow());
  call.setWillReturn(instruction.willReturn());
}

Operation *BodyWriter::writeLibraryCall(llvm::CallInst &call) {
  auto operands = llvm::map_to_vector(
      call.args(), [&](llvm::Value *argument) { return get(argument); });
  auto op = LLVM::CallOp::create(
      builder, symbols.getFunction(*call.getCalledFunction()), operands);
  copyEffects(call, op);
  return bind(call, op);
}

Operation *BodyWriter::writeStep(llvm::Instruction &instruction,
                                 ValueRange more) {
  SmallVector<Value> operands;
  for (llvm::Use &operand : instruction.operands())
    if (isPassedToStep(operand, /*isHelper=*/false))
      operands.push_back(get(operand));
  llvm::append_range(operands, more);
  auto op = LLVM::CallOp::create(
      builder,
      symbols.addFunction(Twine("step.") + instruction.getOpcodeName(),
                          &instruction, symbols.convert(instruction.getType()),
                          ValueRange(operands).getTypes()),
      operands);
  // An invoke is also a branch, which no pass may move or drop.
  if (!instruction.isTerminator())
    copyEffects(instruction, op);
  return bind(instruction, op);
}

Block *BodyWriter::addBlock(llvm::BasicBlock *block) {
  Block *added = &body.emplaceBlock();
  for (llvm::PHINode &phi : block->phis())
    added->addArgument(symbols.convert(phi.getType()),
                       getLocationOf(phi, builder.getContext()));
  return added;
}

void BodyWriter::writeBranch(
    llvm::Instruction &terminator,
    function_ref<Block *(llvm::BasicBlock *, SmallVector<Value> &)> getTarget) {
  // An invoke gets here once its call has returned.
  unsigned count =
      isa<llvm::InvokeInst>(terminator) ? 1 : terminator.getNumSuccessors();
  SmallVector<Block *> targets;
  SmallVector<SmallVector<Value>> operands(count);
  for (unsigned index = 0; index < count; ++index)
    targets.push_back(
        getTarget(terminator.getSuccessor(index), operands[index]));
  if (count == 1) {
    LLVM::BrOp::create(builder, operands[0], targets[0]);
    return;
  }

  SmallVector<uint32_t> counts;
  llvm::extractBranchWeights(terminator, counts);
  SmallVector<int32_t> weights(counts.begin(), counts.end());
  Value selector = get(terminator.getOperand(0));
  auto *choice = dyn_cast<llvm::SwitchInst>(&terminator);
  if (!choice) {
    LLVM::CondBrOp::create(
        builder, selector, operands[0], operands[1],
        weights.empty() ? nullptr : builder.getDenseI32ArrayAttr(weights),
        targets[0], targets[1]);
    return;
  }
  auto cases = llvm::map_to_vector(choice->cases(), [](const auto &each) {
    return each.getCaseValue()->getValue();
  });
  SmallVector<ValueRange> caseOperands(operands.begin() + 1, operands.end());
  LLVM::SwitchOp::create(builder, selector, targets[0], operands[0], cases,
                         ArrayRef(targets).drop_front(), caseOperands, weights);
}

void BodyWriter::writeBlocks(ArrayRef<llvm::BasicBlock *> order) {
  for (llvm::BasicBlock *block : order) {
    Block *added = blocks[block] = addBlock(block);
    for (auto [phi, argument] : llvm::zip(block->phis(), added->getArguments()))
      values[&phi] = argument;
  }
  for (llvm::BasicBlock *block : order) {
    builder.setInsertionPointToEnd(blocks[block]);
    for (llvm::Instruction &instruction :
         llvm::make_range(block->getFirstNonPHIIt(), block->end())) {
      setLocation(instruction);
      if (!isa<llvm::BranchInst, llvm::SwitchInst>(instruction))
        write(instruction);
    }
    if (block->getTerminator()->getNumSuccessors() == 0)
      continue;
    writeBranch(*block->getTerminator(),
                [&](llvm::BasicBlock *to, SmallVector<Value> &operands) {
                  operands = getIncoming(block, to);
                  OpBuilder::InsertionGuard guard(builder);
                  return getSuccessor(block, to);
                });
  }
}
