//===- SendOut.cpp - Write a nest in the llvm dialect ---------------------===//
// The nest becomes a function whose arguments are the values that it uses:
//
//   llvm.func @nest(%p, %end) {
//     <context>                  what raising needs to know of the code before
//     <blocks>                   with a call @step.N for each opaque step
//     call @exit.N(<live values>), for each block to which the nest leaves
//   }
//
// LLVM rotates loops, so that the first load and test of a loop come before it.
// Raising undoes that only if it sees them, and the context repeats them for
// it. They are not run twice: the context's ops give way to the instructions
// that they repeat when the nest comes back.
//===----------------------------------------------------------------------===//

#include "SendOut.h"

#include "BodyWriter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace mlir::joinir;
using namespace mlir::joinir::plugin;

/// How far the context reaches back, in instructions, and how deep into the
/// arithmetic before those.
static constexpr unsigned maxContextSize = 32, maxContextDepth = 3;

namespace {
/// Writes a callee for the passes to read. It never comes back.
class HelperWriter final : BodyWriter {
public:
  HelperWriter(func::FuncOp function, Symbols &symbols, const Roles &roles)
      : BodyWriter(function.getBody(), symbols), function(function),
        roles(roles) {}

  /// Returns the globals that the callee uses and that are not tables. They
  /// have become further arguments.
  SmallVector<llvm::Value *> run(llvm::Function &callee) {
    for (auto [argument, value] : llvm::zip(callee.args(), body.getArguments()))
      values[&argument] = value;
    // A block that cannot be written is where the passes lose sight of a path.
    Blocks written;
    for (llvm::BasicBlock &block : callee)
      if (llvm::none_of(block, [&](llvm::Instruction &instruction) {
            return roles.getInHelper(instruction) == Role::Fixed;
          }))
        written.insert(&block);
    writeBlocks(inReversePostOrder(written).getArrayRef());
    builder.setInsertionPointToEnd(&body.front());
    LLVM::BrOp::create(builder, blocks[&callee.front()]);
    function.setType(builder.getFunctionType(body.getArgumentTypes(),
                                             function.getResultTypes()));
    return globals;
  }

private:
  Value getOuter(llvm::Value *value) override {
    globals.push_back(value);
    return body.addArgument(symbols.convert(value->getType()),
                            builder.getLoc());
  }

  Block *getSuccessor(llvm::BasicBlock *, llvm::BasicBlock *to) override {
    Block *&block = blocks[to];
    if (block)
      return block;
    builder.setInsertionPointToEnd(block = addBlock(to));
    Type none = builder.getType<LLVM::LLVMVoidType>();
    LLVM::CallOp::create(builder,
                         symbols.addFunction("unknown", nullptr, none, {}),
                         ValueRange());
    func::ReturnOp::create(
        builder,
        llvm::map_to_vector(function.getResultTypes(), [&](Type type) -> Value {
          return LLVM::PoisonOp::create(builder, type);
        }));
    return block;
  }

  void write(llvm::Instruction &instruction) override {
    Role role = roles.getInHelper(instruction);
    if (isa<llvm::ReturnInst>(instruction))
      func::ReturnOp::create(
          builder,
          llvm::map_to_vector(instruction.operand_values(),
                              [&](llvm::Value *value) { return get(value); }));
    else if (isa<llvm::UnreachableInst>(instruction))
      LLVM::UnreachableOp::create(builder);
    else if (role == Role::Plain)
      writePlain(instruction);
    else if (role == Role::Search)
      writeLibraryCall(cast<llvm::CallInst>(instruction));
    else if (role == Role::Step)
      writeStep(instruction);
  }

  func::FuncOp function;
  const Roles &roles;
  SmallVector<llvm::Value *> globals;
};

class NestWriter final : BodyWriter {
public:
  NestWriter(const Nest &nest, const llvm::LoopInfo &loops, Roles &roles,
             const DenseSet<const llvm::Loop *> &declined, SentNest &sent,
             Symbols &symbols)
      : BodyWriter(sent.function.getBody(), symbols), nest(nest), loops(loops),
        roles(roles), declined(declined), sent(sent),
        none(builder.getType<LLVM::LLVMVoidType>()) {}

  void run();

private:
  Value getOuter(llvm::Value *value) override;
  Block *getSuccessor(llvm::BasicBlock *from, llvm::BasicBlock *to) override;
  void write(llvm::Instruction &instruction) override;

  Value addArgument(llvm::Value *value) {
    sent.arguments.push_back(value);
    return body.addArgument(symbols.convert(value->getType()),
                            builder.getUnknownLoc());
  }
  void writeCall(const Twine &prefix, llvm::Value *meaning,
                 ValueRange operands = {}) {
    LLVM::CallOp::create(
        builder,
        symbols.addFunction(prefix, meaning, none, operands.getTypes()),
        operands);
  }
  Block *addExit(llvm::BasicBlock *target);
  void appendLiveValues(llvm::BasicBlock *target, SmallVector<Value> &to);
  Operation *writeHelperCall(llvm::CallBase &call, ValueRange more);
  void writeContext(llvm::BasicBlock *last);
  void writeGuard(llvm::BasicBlock *block, llvm::BasicBlock *taken);

  const Nest &nest;
  const llvm::LoopInfo &loops;
  Roles &roles;
  const DenseSet<const llvm::Loop *> &declined;
  SentNest &sent;
  Type none;
  DenseMap<std::pair<llvm::BasicBlock *, llvm::BasicBlock *>, Block *>
      backEdges;
  unsigned contextDepth = 0;
};
} // namespace

/// Whether `value` is the pointer to glibc's table of character classes, or the
/// address of that pointer.
static bool isClassTable(llvm::Value *value) {
  if (auto *load = dyn_cast<llvm::LoadInst>(value); load && load->isSimple())
    value = load->getPointerOperand();
  auto *call = dyn_cast<llvm::CallInst>(value);
  llvm::Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->isDeclaration() &&
         callee->getName() == "__ctype_b_loc";
}

/// Whether to repeat `instruction`, which comes before the nest. Raising
/// compares the addresses before a loop with those in it, and a choice among
/// constants tells the scans which values to expect.
static bool isTelling(const llvm::Instruction &instruction) {
  return isa<llvm::GetElementPtrInst, llvm::SExtInst, llvm::ZExtInst>(
             instruction) ||
         instruction.getOpcode() == llvm::Instruction::Add ||
         ((isa<llvm::SelectInst>(instruction) ||
           instruction.isBitwiseLogicOp()) &&
          llvm::any_of(instruction.operand_values(),
                       llvm::IsaPred<llvm::ConstantInt>));
}

Value NestWriter::getOuter(llvm::Value *value) {
  auto *instruction = dyn_cast<llvm::Instruction>(value);
  bool isRepeated =
      instruction && !isa<llvm::InvokeInst>(instruction) &&
      (isClassTable(value) ||
       (contextDepth < maxContextDepth &&
        roles.get(*instruction) == Role::Plain && isTelling(*instruction)));
  if (!isRepeated)
    return addArgument(value);

  // These go at the end of the entry block, whose branch is written last.
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&body.front());
  Location loc = builder.getLoc();
  setLocation(*instruction);
  ++contextDepth;
  auto *call = dyn_cast<llvm::CallInst>(value);
  Operation *op = call ? writeLibraryCall(*call) : writePlain(*instruction);
  sent.ops[instruction] = op;
  // Memory may have changed between this load and the loop.
  if (isa<llvm::LoadInst>(value))
    writeCall("unknown", nullptr);
  --contextDepth;
  builder.setLoc(loc);
  return op->getResult(0);
}

void NestWriter::appendLiveValues(llvm::BasicBlock *target,
                                  SmallVector<Value> &to) {
  for (llvm::Instruction *live : nest.exits.find(target)->second)
    to.push_back(get(live));
}

Block *NestWriter::addExit(llvm::BasicBlock *target) {
  Block *block = addBlock(target);
  builder.setInsertionPointToEnd(block);
  SmallVector<Value> operands(block->getArguments());
  appendLiveValues(target, operands);
  writeCall("exit", target, operands);
  LLVM::UnreachableOp::create(builder);
  return block;
}

Block *NestWriter::getSuccessor(llvm::BasicBlock *from, llvm::BasicBlock *to) {
  if (!blocks.contains(to))
    return blocks[to] = addExit(to);
  const llvm::Loop *loop = loops.getLoopFor(to);
  if (!nest.blocks.contains(to) || loop->getHeader() != to ||
      !loop->contains(from))
    return blocks[to];

  // One branch may repeat two loops, so each back edge has a block of its own
  // for the annotation by which its loop is known.
  Block *&edge = backEdges[{from, to}];
  if (edge)
    return edge;
  builder.setInsertionPointToEnd(edge = addBlock(to));
  MLIRContext *context = builder.getContext();
  FusedLoc start = FusedLoc::get(context, {getLocationOf(to->back(), context)},
                                 builder.getStringAttr("header"));
  BoolAttr mustProgress =
      llvm::isMustProgress(loop) ? builder.getBoolAttr(true) : nullptr;
  auto vectorize =
      isVectorizingForbidden(*loop) || declined.contains(loop)
          ? LLVM::LoopVectorizeAttr::get(context, builder.getBoolAttr(true), {},
                                         {}, {}, {}, {}, {})
          : nullptr;
  LLVM::BrOp::create(builder, edge->getArguments(), blocks[to])
      .setLoopAnnotationAttr(LLVM::LoopAnnotationAttr::get(
          context, {}, vectorize, {}, {}, {}, {}, {}, {}, {}, {}, mustProgress,
          {}, start, {}, {}));
  return edge;
}

Operation *NestWriter::writeHelperCall(llvm::CallBase &call, ValueRange more) {
  auto operands = llvm::map_to_vector(
      call.args(), [&](llvm::Value *argument) { return get(argument); });
  llvm::append_range(operands, more);
  SmallVector<Type> results;
  if (!call.getType()->isVoidTy())
    results.push_back(symbols.convert(call.getType()));
  // Each call has its own copy, which is public so that no pass inlines it.
  auto helper = func::FuncOp::create(
      symbols.builder, symbols.addName(helperPrefix, &call),
      builder.getFunctionType(ValueRange(operands).getTypes(), results));
  helper.addEntryBlock();
  for (llvm::Value *global :
       HelperWriter(helper, symbols, roles).run(*call.getCalledFunction()))
    operands.push_back(get(global));
  return bind(call, func::CallOp::create(builder, helper, operands));
}

void NestWriter::write(llvm::Instruction &instruction) {
  // MLIR sees no edge to a landing pad. The call takes what the pad needs.
  SmallVector<Value> forPad;
  if (auto *invoke = dyn_cast<llvm::InvokeInst>(&instruction)) {
    forPad = getIncoming(invoke->getParent(), invoke->getUnwindDest());
    appendLiveValues(invoke->getUnwindDest(), forPad);
  }
  Role role = roles.get(instruction);
  if (role == Role::Hint)
    return;
  sent.ops[&instruction] =
      role == Role::Plain ? writePlain(instruction)
      : role == Role::Search
          ? writeLibraryCall(cast<llvm::CallInst>(instruction))
      : role == Role::Helper
          ? writeHelperCall(cast<llvm::CallBase>(instruction), forPad)
          : writeStep(instruction, forPad);
}

/// Repeats the branch of `block`, which went to `taken`.
void NestWriter::writeGuard(llvm::BasicBlock *block, llvm::BasicBlock *taken) {
  llvm::Instruction *terminator = block->getTerminator();
  if (isa<llvm::InvokeInst>(terminator) || block->getUniqueSuccessor() ||
      roles.get(*terminator) != Role::Plain)
    return;
  Block *passed = &body.emplaceBlock(), *failed = &body.emplaceBlock();
  setLocation(*terminator);
  writeBranch(*terminator, [&](llvm::BasicBlock *to, SmallVector<Value> &) {
    return to == taken ? passed : failed;
  });
  builder.setInsertionPointToEnd(failed);
  writeCall("never", nullptr);
  LLVM::UnreachableOp::create(builder);
  builder.setInsertionPointToEnd(passed);
}

/// Repeats what runs between the last write and the end of `last`.
void NestWriter::writeContext(llvm::BasicBlock *last) {
  SmallVector<llvm::Instruction *> context;
  for (llvm::Instruction *at = last->getTerminator();
       context.size() < maxContextSize;) {
    Role role = roles.get(*at);
    if (role != Role::Hint &&
        (at->mayWriteToMemory() || isa<llvm::PHINode>(at)))
      break;
    if (role == Role::Plain)
      context.push_back(at);
    llvm::BasicBlock *before = at->getParent()->getUniquePredecessor();
    if (!at->getPrevNode() && !before)
      break;
    at = at->getPrevNode() ? at->getPrevNode() : before->getTerminator();
  }
  // Only a load needs its context.
  while (!context.empty() && !isa<llvm::LoadInst>(context.back()))
    context.pop_back();

  DenseMap<llvm::BasicBlock *, llvm::BasicBlock *> taken;
  taken[last] = nest.getHeader();
  for (llvm::BasicBlock *block = last;
       !context.empty() && block != context.back()->getParent();
       block = block->getUniquePredecessor())
    taken[block->getUniquePredecessor()] = block;
  for (llvm::Instruction *instruction : llvm::reverse(context)) {
    setLocation(*instruction);
    if (instruction->isTerminator())
      writeGuard(instruction->getParent(), taken[instruction->getParent()]);
    else
      sent.ops[instruction] = writePlain(*instruction);
  }
}

void NestWriter::run() {
  Block *entry = &body.emplaceBlock(), *start = &body.emplaceBlock();
  llvm::BasicBlock *header = nest.getHeader();
  builder.setInsertionPointToEnd(start);
  setLocation(header->back());
  SmallVector<Value> initial;
  if (llvm::BasicBlock *predecessor = nest.getPredecessor()) {
    writeContext(predecessor);
    initial = getIncoming(predecessor, header);
  } else {
    for (llvm::PHINode &phi : header->phis())
      initial.push_back(addArgument(&phi));
  }
  Block *beforeLoop = builder.getInsertionBlock();
  writeBlocks(nest.blocks.getArrayRef());

  setLocation(header->back());
  builder.setInsertionPointToEnd(beforeLoop);
  LLVM::BrOp::create(builder, initial, blocks[header]);
  builder.setInsertionPointToEnd(entry);
  LLVM::BrOp::create(builder, start);
  sent.function.setFunctionType(LLVM::LLVMFunctionType::get(
      none, llvm::to_vector(body.getArgumentTypes())));
}

SentNest plugin::sendOut(const Nest &nest, const llvm::LoopInfo &loops,
                         Roles &roles,
                         const DenseSet<const llvm::Loop *> &declined,
                         MLIRContext *context) {
  SentNest sent;
  Symbols symbols(sent, *nest.getHeader()->getParent(), context);
  NestWriter(nest, loops, roles, declined, sent, symbols).run();
  return sent;
}
