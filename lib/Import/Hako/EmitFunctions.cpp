//===- EmitFunctions.cpp - Functions, calls and returns -------------------===//

#include "FunctionEmitter.h"

#include "joinir/Import/Hako.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::hako;

SmallVector<Type, 1> FunctionEmitter::getResultTypes(const Version &version) {
  return SmallVector<Type, 1>(needsValue(version.result.kinds),
                              b.typeOf(version.result.kinds));
}

void FunctionEmitter::emitBody(ArrayRef<Typed> parameters) {
  for (auto [variable, value] : llvm::enumerate(parameters)) {
    declare(variable);
    assign(variable, value);
  }
  emit(*source.body);
  if (b.isReachable())
    emitReturn(b.null());
}

void FunctionEmitter::emitFunction() {
  const Version &version = function.version;
  auto inputs = llvm::map_to_vector(
      version.parameters, [&](Kinds kinds) { return b.typeOf(kinds); });
  if (function.takesDepth)
    inputs.push_back(b.getI64Type());
  b.loc = source.loc;
  b.function(
       b.loc, function.name, b.getFunctionType(inputs, getResultTypes(version)),
       [&](ValueRange arguments) {
         SmallVector<Typed> parameters;
         for (auto [value, kinds] : llvm::zip(arguments, version.parameters))
           parameters.push_back({value, kinds});
         if (function.takesDepth)
           depth = arguments.back();
         emitBody(parameters);
       })
      .setPrivate();
}

void FunctionEmitter::emitEntry(StringRef name) {
  b.getContext()->loadDialect<LLVM::LLVMDialect>();
  auto type = b.getFunctionType(
      {b.getI32Type(), b.getType<LLVM::LLVMPointerType>()}, b.getI32Type());
  std::string boxNames;
  for (const Box &box : program.boxes)
    boxNames += box.name.str() + " ";
  isEntry = true;
  b.loc = source.loc;
  b.function(b.loc, name, type, [&](ValueRange arguments) {
    depth = b.integer(0);
    Value count = b.fold<arith::ExtSIOp>(b.getI64Type(), arguments[0]);
    emitBody(b.callRuntime("Start",
                           {count, arguments[1], b.string(boxNames).value},
                           Kinds::Array));
  });
}

/// An integer's low bits, 1 for `true`, and 0 for anything else.
static Value getExitStatus(ValueBuilder &b, Typed result) {
  Typed status = b.choose(
      b.isA(result, Kinds::Int), Kinds::Int, [&] { return result; },
      [&]() -> Typed {
        Typed isTrue = b.choose(
            b.isA(result, Kinds::Bool), Kinds::Bool, [&] { return result; },
            [&] { return b.boolean(false); });
        return {b.fold<arith::ExtUIOp>(b.getI64Type(), isTrue.value),
                Kinds::Int};
      });
  return b.fold<arith::TruncIOp>(b.getI32Type(), status.value);
}

void FunctionEmitter::emitReturn(Typed value) {
  Kinds kinds = function.version.result.kinds;
  SmallVector<Value, 1> results;
  if (isEntry)
    results.push_back(getExitStatus(b, value));
  else if (needsValue(kinds))
    results.push_back(b.as(value, kinds).value);
  (void)b.returnValues(b.loc, results);
}

Typed FunctionEmitter::emitCall(const Target &target, Typed receiver,
                                ArrayRef<Typed> arguments) {
  const Version &version = *target.callee;
  const PlannedFunction &callee = plan.get(&version);
  SmallVector<Value> operands;
  if (version.function.hasReceiver())
    operands.push_back(receiver.value);
  for (Typed argument : arguments)
    operands.push_back(
        b.as(argument, version.parameters[operands.size()]).value);

  // Counting, unlike watching the stack, stops every engine at the same call.
  if (callee.component == function.component) {
    b.require(b.compare(arith::CmpIPredicate::ult, depth, maxRecursion), [&] {
      b.fail("recursion is deeper than the limit of " + Twine(maxRecursion) +
                 " calls",
             b.null());
    });
    operands.push_back(b.fold<arith::AddIOp>(depth, b.integer(1)));
  } else if (callee.takesDepth) {
    operands.push_back(depth);
  }
  auto call = func::CallOp::create(b, b.loc, callee.name,
                                   getResultTypes(version), operands);
  if (target.result.isEmpty())
    return b.never();
  return needsValue(target.result) ? Typed{call.getResult(0), target.result}
                                   : b.null();
}
