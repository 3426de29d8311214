//===- Interpreter.cpp - Run functions, regions and ops -------------------===//
#include "joinir/Interpreter/Interpreter.h"
#include "BuiltinSemantics.h"
#include "joinir/Support/Limits.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/ProgramStack.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::joinir;

MLIR_DEFINE_EXPLICIT_TYPE_ID(mlir::joinir::SemanticsInterface)

RuntimeValues Frame::getAll(ValueRange range) const {
  RuntimeValues contents;
  for (Value value : range)
    contents.push_back(get(value));
  return contents;
}

FailureOr<RuntimeValue> Frame::getDefined(Value value, Operation *user,
                                          StringRef action) const {
  if (get(value).isPoison())
    return user->emitOpError() << action << " poison";
  return get(value);
}

void Frame::setAll(ValueRange range, ArrayRef<RuntimeValue> contents) {
  for (auto [value, content] : llvm::zip_equal(range, contents))
    set(value, content);
}

void Frame::releaseStack(size_t newSize) {
  while (stack.size() > newSize)
    stack.pop_back_val()->release();
}

Outcome Frame::run(Operation *op) { return interpreter.execute(op, *this); }

Outcome Frame::run(Region &region) {
  if (region.empty())
    return Outcome::next();
  for (Operation *op = &region.front().front();;) {
    Outcome outcome = interpreter.execute(op, *this);
    if (outcome.isError() || outcome.getTerminator())
      return outcome;
    Block *successor = outcome.getSuccessor();
    op = successor ? &successor->front() : op->getNextNode();
    if (!op)
      return Outcome::next();
  }
}

Interpreter::Interpreter(MLIRContext *context, raw_ostream &output)
    : output(output) {
  populateControlFlowSemantics(semantics);
  populateFloatSemantics(semantics);
  populateIntegerSemantics(semantics);
  populateJoinIRSemantics(semantics);
  populateMemRefSemantics(semantics);
  populateScanSemantics(semantics);
  populateTensorSemantics(semantics);
  populateValueSemantics(semantics);
  for (Dialect *dialect : context->getLoadedDialects())
    if (auto *extension = dyn_cast<SemanticsInterface>(dialect))
      extension->populate(semantics);
}

Outcome Interpreter::execute(Operation *op, Frame &frame) {
  if (stepsLeft == 0)
    return emitError(op->getLoc(), "the program has run for too many steps");
  --stepsLeft;

  const Semantics::Rule *&rule = ruleCache[op->getName()];
  if (!rule) {
    auto found = semantics.rules.find(op->getName().getStringRef());
    if (found != semantics.rules.end())
      rule = &found->second;
    else if (op->hasTrait<OpTrait::IsTerminator>() && !op->hasSuccessors() &&
             op->getNumRegions() == 0)
      return Outcome::leave(op);
    else
      return op->emitOpError("is not known to the interpreter");
  }

  if (op->getNumOperands() != 0 &&
      isa<TensorType>(op->getOperand(0).getType()) &&
      op->hasTrait<OpTrait::Elementwise>())
    return op->emitOpError("is known to the interpreter only for scalars");

  auto isPoison = [&](Value operand) { return frame.get(operand).isPoison(); };
  if (rule->seesPoison || llvm::none_of(op->getOperands(), isPoison))
    return rule->handler(op, frame);
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
      op->hasTrait<OpTrait::IsTerminator>())
    return op->emitOpError("uses poison");
  for (Value result : op->getResults())
    frame.set(result, RuntimeValue::poison());
  return Outcome::next();
}

FailureOr<RuntimeValues> Interpreter::call(FunctionOpInterface function,
                                           ArrayRef<RuntimeValue> arguments,
                                           Operation *site) {
  if (!site)
    site = function;
  if (arguments.size() != function.getNumArguments())
    return emitError(site->getLoc())
           << "'" << function.getName() << "' takes "
           << function.getNumArguments() << " argument(s), but is given "
           << arguments.size();

  if (function.isExternal()) {
    auto found = semantics.functions.find(function.getName());
    if (found == semantics.functions.end())
      return emitError(site->getLoc())
             << "the interpreter has no definition of '" << function.getName()
             << "'";
    return found->second(site, arguments);
  }

  if (llvm::getStackPointer() < stackFloor)
    return emitError(site->getLoc(),
                     "recursion is too deep for the interpreter's stack");
  llvm::SaveAndRestore outermost(
      stackFloor,
      stackFloor ? stackFloor : llvm::getStackPointer() - getStackBudget());
  Frame frame(*this);
  frame.setAll(function.getArguments(), arguments);
  Outcome outcome = frame.run(function.getFunctionBody());
  if (outcome.isError())
    return failure();
  Operation *terminator = outcome.getTerminator();
  if (!terminator)
    return RuntimeValues();
  if (!terminator->hasTrait<OpTrait::ReturnLike>() ||
      terminator->getParentOp() != function)
    return terminator->emitOpError("is not known to the interpreter");
  return frame.getAll(terminator->getOperands());
}
