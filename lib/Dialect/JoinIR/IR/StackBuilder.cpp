//===- StackBuilder.cpp - Blocks, variables, branches and exits -----------===//
// The insertion block changes only when a block is opened or closed. That is
// why a `defer` leaves an empty scope behind, and the rest of its block moves
// into that scope when the block ends.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/IR/StackBuilder.h"
#include "joinir/Dialect/JoinIR/IR/RegionFlow.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::joinir {

StackBuilder::StackBuilder(MLIRContext *context)
    : OpBuilder(context), dropped(new Block, [](Block *block) {
        // Only invalid IR still uses these. The verifier says so.
        block->dropAllDefinedValueUses();
        delete block;
      }) {
  context->loadDialect<JoinIRDialect, func::FuncDialect>();
}

InFlightDiagnostic StackBuilder::error(Location loc) {
  isFaulty = true;
  return emitError(loc);
}

//===----------------------------------------------------------------------===//
// Opening and closing blocks
//===----------------------------------------------------------------------===//

bool StackBuilder::isReachable() const {
  return frames.empty() || (!frames.back().end && !frames.back().isDead);
}

StackBuilder::Frame &StackBuilder::open(Frame::Kind kind, Block *block) {
  frames.push_back(
      {kind, block, saveInsertionPoint(), !isReachable(), getDepth() + 1});
  closed = {};
  setInsertionPointToEnd(block);
  return frames.back();
}

void StackBuilder::markEnd(Operation *terminator) {
  // A block that is not the builder's gets its terminator from its owner.
  if (frames.empty() || terminator->getBlock() != frames.back().block)
    return;
  Operation *&end = frames.back().end;
  // A loop's body is closed after its step, and runs before it.
  if (!end || (terminator->getNextNode() && terminator->isBeforeInBlock(end)))
    end = terminator;
}

void StackBuilder::unreachable(Location loc) {
  markEnd(ub::UnreachableOp::create(*this, loc));
}

void StackBuilder::endUnlessCompletes(Operation *op) {
  if (frames.empty() || op->getBlock() != frames.back().block ||
      mayComplete(op))
    return;
  InsertionGuard guard(*this);
  setInsertionPointAfter(op);
  unreachable(op->getLoc());
}

void StackBuilder::discard(Operation *op) {
  // It must use nothing that stays: a dead exit is no way to its target.
  op->walk([&](Operation *inner) {
    for (OpOperand &operand : inner->getOpOperands()) {
      Type type = operand.get().getType();
      Value &standIn = standIns[type];
      if (!standIn) {
        OpBuilder builder(getContext());
        builder.setInsertionPointToEnd(dropped.get());
        standIn = ub::PoisonOp::create(builder, op->getLoc(), type);
      }
      operand.set(standIn);
    }
  });
  op->moveBefore(dropped.get(), dropped->begin());
}

void StackBuilder::dropDeadOps(Frame &frame) {
  while (frame.end && &frame.block->back() != frame.end)
    discard(&frame.block->back());
}

void StackBuilder::wrapInDeferred(Frame &frame,
                                  SmallVectorImpl<Value> &values) {
  Block *block = frame.block;
  for (Operation *scope : llvm::reverse(frame.deferred)) {
    if (scope->getBlock() != block)
      continue;
    setInsertionPointToEnd(block);
    if (!std::exchange(frame.end, nullptr))
      YieldOp::create(*this, scope->getLoc(), values);
    moveOpsToEnd(opsAfter(scope), cast<ScopeOp>(scope).getBody());
    if (!values.empty()) {
      IRRewriter rewriter(*this);
      Operation *rebuilt =
          rebuildWithResults(rewriter, scope, ValueRange(values).getTypes());
      discard(scope);
      scope = rebuilt;
      values.assign(scope->result_begin(), scope->result_end());
    }
    endUnlessCompletes(scope);
  }
}

/// Gives the innermost block its terminator, and takes it off the stack.
StackBuilder::Frame StackBuilder::close(ValueRange yielded) {
  assert(!frames.empty() && "no block is open");
  SmallVector<Value> values(yielded);
  dropDeadOps(frames.back());
  wrapInDeferred(frames.back(), values);
  Frame frame = frames.pop_back_val();
  Operation *op = frame.block->getParentOp();
  Location loc = op->getLoc();
  setInsertionPointToEnd(frame.block);
  if (!frame.end) {
    switch (frame.kind) {
    case Frame::Function:
      func::ReturnOp::create(*this, loc, values);
      break;
    case Frame::ReturnScope:
    case Frame::Join:
      if (op->getNumResults() == 0)
        JumpOp::create(*this, loc, cast<JoinOp>(op).getLabel());
      else
        ub::UnreachableOp::create(*this, loc);
      break;
    case Frame::Loop:
      ContinueOp::create(*this, loc, cast<LoopOp>(op).getLabel(),
                         frame.nextValues);
      break;
    case Frame::Arm:
    case Frame::LoopElse:
    case Frame::Cleanup:
    case Frame::Deferred:
      YieldOp::create(*this, loc, values);
      break;
    case Frame::SharedBody:
      break;
    }
  }
  restoreInsertionPoint(frame.outer);
  return frame;
}

/// The arm that comes after `arm` in the source, if that is yet to be built.
static Block *getNextArm(Block *arm) {
  Operation *op = arm->getParentOp();
  unsigned index = arm->getParent()->getRegionNumber();
  // A switch has its default arm in the first region.
  bool isLast = isa<SwitchOp>(op) ? index == 0 : index == 1;
  Region &next = op->getRegion((index + 1) % op->getNumRegions());
  return isLast || next.empty() ? nullptr : &next.front();
}

void StackBuilder::end(ValueRange values) {
  Frame frame = close(values);
  Operation *op = frame.block->getParentOp();
  // Arms that were left out do nothing, and so does a scope's cleanup so far.
  if (frame.kind == Frame::Arm) {
    InsertionGuard guard(*this);
    for (Block *arm = frame.block; (arm = getNextArm(arm));) {
      setInsertionPointToEnd(arm);
      YieldOp::create(*this, op->getLoc());
    }
  }

  switch (frame.kind) {
  case Frame::Function:
  case Frame::ReturnScope:
    break;
  case Frame::SharedBody:
    if (frame.end)
      markEnd(frame.end);
    break;
  case Frame::Deferred:
    frames.back().deferred.push_back(cast<ScopeOp>(op));
    ++frames.back().depth;
    break;
  default:
    endUnlessCompletes(op);
  }
  bool mayBeContinued = frame.kind == Frame::Loop || frame.kind == Frame::Arm;
  closed = {mayBeContinued ? op : nullptr, frame.isDead, frame.tests};
  if (frame.closesParent)
    end(frame.kind == Frame::ReturnScope ? op->getResults() : ValueRange());
}

/// Null if anything has been built since.
Operation *StackBuilder::getStatementJustClosed() {
  if (!closed.op || closed.op->getBlock() != getInsertionBlock())
    return nullptr;
  // Nothing counts that was built after a statement that always exits.
  bool isLast = std::next(closed.op->getIterator()) == getInsertionPoint() ||
                isa_and_nonnull<ub::UnreachableOp>(closed.op->getNextNode());
  return isLast ? closed.op : nullptr;
}

func::FuncOp StackBuilder::beginFunction(Location loc, StringRef name,
                                         FunctionType type) {
  auto function = func::FuncOp::create(*this, loc, name, type);
  open(Frame::Function, function.addEntryBlock()).isDead = false;
  beginReturnScope(loc, type.getResults());
  frames.back().closesParent = true;
  return function;
}

JoinOp StackBuilder::beginReturnScope(Location loc, TypeRange resultTypes) {
  auto join = JoinOp::create(*this, loc, resultTypes);
  open(Frame::ReturnScope, join.getBody());
  return join;
}

JoinOp StackBuilder::beginBlock(Location loc, StringRef label) {
  auto join = JoinOp::create(*this, loc, TypeRange());
  Frame &frame = open(Frame::Join, join.getBody());
  frame.name = label;
  frame.out = join.getLabel();
  return join;
}

//===----------------------------------------------------------------------===//
// Variables and branches
//===----------------------------------------------------------------------===//

Value StackBuilder::declare(Location loc, StringRef name, Type type) {
  return VarOp::create(*this, loc, name, type);
}

Value StackBuilder::declare(Location loc, StringRef name, Value initialValue) {
  Value variable = declare(loc, name, initialValue.getType());
  set(loc, variable, initialValue);
  return variable;
}

Value StackBuilder::get(Location loc, Value variable) {
  return GetOp::create(*this, loc, variable);
}

LogicalResult StackBuilder::checkAssignment(Location loc, Value variable,
                                            Value value) {
  auto declaration = variable.getDefiningOp<VarOp>();
  if (!declaration)
    return error(loc) << "only a variable can be assigned to";
  if (declaration.getValueType() != value.getType())
    return error(loc) << "'" << declaration.getName() << "' holds "
                      << declaration.getValueType() << ", and cannot be given "
                      << value.getType();
  return success();
}

void StackBuilder::set(Location loc, Value variable, Value value) {
  (void)checkAssignment(loc, variable, value);
  SetOp::create(*this, loc, variable, value);
}

LogicalResult StackBuilder::checkCondition(Location loc, Value condition) {
  Type type = condition.getType();
  if (type.isSignlessInteger(1))
    return success();
  if (isa<VarType>(type))
    return error(loc) << "the condition is a variable, not its value";
  return error(loc) << "the condition must be a boolean, but has type " << type;
}

Value StackBuilder::logicalNot(Location loc, Value operand) {
  (void)checkCondition(loc, operand);
  return arith::XOrIOp::create(
      *this, loc, operand,
      arith::ConstantOp::create(*this, loc, getBoolAttr(true)));
}

IfOp StackBuilder::beginIf(Location loc, Value condition) {
  (void)checkCondition(loc, condition);
  auto branch =
      IfOp::create(*this, loc, TypeRange(), condition, /*withElse=*/false);
  open(Frame::Arm, branch.getThenBlock());
  return branch;
}

LogicalResult StackBuilder::beginElse(Location loc) {
  Operation *op = getStatementJustClosed();
  if (auto loop = dyn_cast_or_null<LoopOp>(op)) {
    beginLoopElse(loc, loop);
    return success();
  }
  auto branch = dyn_cast_or_null<IfOp>(op);
  if (!branch || branch.getElseBlock())
    return error(loc) << "'else' does not follow an 'if' or a loop";
  open(Frame::Arm, &branch.getElseRegion().emplaceBlock());
  return success();
}

IfOp StackBuilder::beginConditional(Location loc, Type type, Value condition) {
  (void)checkCondition(loc, condition);
  auto branch = IfOp::create(*this, loc, type, condition, /*withElse=*/true);
  open(Frame::Arm, branch.getThenBlock());
  return branch;
}

SwitchOp StackBuilder::beginSwitch(Location loc, Value value,
                                   ArrayRef<SmallVector<int64_t>> cases) {
  auto branch = SwitchOp::create(*this, loc, TypeRange(), value, cases);
  open(Frame::Arm, &branch->getRegion(cases.empty() ? 0 : 1).front());
  return branch;
}

LogicalResult StackBuilder::nextArm(ValueRange values) {
  if (frames.empty() || frames.back().kind != Frame::Arm)
    return failure();
  Block *next = getNextArm(frames.back().block);
  if (!next || isCleanup(next->getParent()))
    return failure();
  close(values);
  open(Frame::Arm, next);
  return success();
}

//===----------------------------------------------------------------------===//
// Cleanups
//===----------------------------------------------------------------------===//

ScopeOp StackBuilder::beginScope(Location loc) {
  auto scope = ScopeOp::create(*this, loc);
  open(Frame::Arm, scope.getBody());
  return scope;
}

LogicalResult StackBuilder::beginCleanup(Location loc) {
  auto scope = dyn_cast_or_null<ScopeOp>(getStatementJustClosed());
  if (!scope)
    return error(loc) << "the cleanup does not follow a scope";
  // The cleanup runs even if the scope's body always exits.
  bool isDead = closed.isDead;
  scope.getCleanup()->clear();
  open(Frame::Cleanup, scope.getCleanup()).isDead = isDead;
  return success();
}

LogicalResult StackBuilder::beginDefer(Location loc) {
  if (frames.empty() || frames.back().block != getInsertionBlock())
    return error(loc) << "'defer' is not directly inside a function, a loop, "
                         "a branch or a block";
  open(Frame::Deferred, ScopeOp::create(*this, loc).getCleanup());
  return success();
}

//===----------------------------------------------------------------------===//
// Exits
//===----------------------------------------------------------------------===//

/// Gives null if the function has no such block. Fails if a cleanup or another
/// dialect's op lies in between.
FailureOr<StackBuilder::Frame *>
StackBuilder::findTarget(Location loc, StringRef keyword,
                         function_ref<bool(const Frame &)> isTarget) {
  bool isInCleanup = false;
  for (Frame &frame : llvm::reverse(frames)) {
    if (isTarget(frame)) {
      if (isInCleanup)
        return error(loc) << "'" << keyword << "' cannot leave a cleanup";
      for (Block *block = getInsertionBlock(); block && block != frame.block;) {
        Operation *parent = block->getParentOp();
        if (parent && !isControlFlow(parent))
          return error(loc) << "'" << keyword << "' cannot leave '"
                            << parent->getName() << "'";
        block = parent ? parent->getBlock() : nullptr;
      }
      return &frame;
    }
    if (frame.kind == Frame::ReturnScope)
      break;
    isInCleanup |=
        frame.kind == Frame::Cleanup || frame.kind == Frame::Deferred;
  }
  return static_cast<Frame *>(nullptr);
}

FailureOr<StackBuilder::Frame *>
StackBuilder::findLabelled(Location loc, StringRef keyword, StringRef label) {
  FailureOr<Frame *> target = findTarget(loc, keyword, [&](const Frame &frame) {
    return label.empty() ? static_cast<bool>(frame.next) : frame.name == label;
  });
  if (failed(target) || *target)
    return target;
  if (label.empty())
    return error(loc) << "'" << keyword << "' is not inside a loop";
  return error(loc) << "no enclosing statement is labelled '" << label << "'";
}

static bool isJoinLabel(Value label) {
  return isa<JoinOp>(label.getParentBlock()->getParentOp());
}

LogicalResult StackBuilder::breakOut(Location loc, StringRef label) {
  FailureOr<Frame *> target = findLabelled(loc, "break", label);
  if (failed(target))
    return failure();
  if (Value out = (*target)->out; isJoinLabel(out))
    markEnd(JumpOp::create(*this, loc, out));
  else
    markEnd(BreakOp::create(*this, loc, out));
  return success();
}

LogicalResult StackBuilder::continueLoop(Location loc, StringRef label) {
  FailureOr<Frame *> target = findLabelled(loc, "continue", label);
  if (failed(target))
    return failure();
  Value next = (*target)->next;
  if (!next)
    return error(loc) << "'" << label << "' does not label a loop";
  if (isJoinLabel(next))
    markEnd(JumpOp::create(*this, loc, next));
  else
    markEnd(ContinueOp::create(*this, loc, next, (*target)->nextValues));
  return success();
}

LogicalResult StackBuilder::returnValues(Location loc, ValueRange values) {
  FailureOr<Frame *> target = findTarget(loc, "return", [](const Frame &frame) {
    return frame.kind == Frame::ReturnScope;
  });
  if (failed(target))
    return failure();
  if (!*target)
    return error(loc) << "'return' is not inside a function";
  auto join = cast<JoinOp>((*target)->block->getParentOp());
  if (!llvm::equal(values.getTypes(), join.getResultTypes()))
    return error(loc) << "returns (" << values.getTypes()
                      << ") from a function that returns ("
                      << join.getResultTypes() << ")";
  markEnd(JumpOp::create(*this, loc, join.getLabel(), values));
  return success();
}

} // namespace mlir::joinir
