//===- SplitFunctions.cpp - Keep functions small enough for LLVM ----------===//
// LLVM's time grows faster than a function's size, and its inliner puts every
// function that has one caller into that caller. So this weighs each function
// with what will be inlined into it, callees first, and moves runs of ops out
// of those that are too heavy, innermost first.
//
// An exit that leaves a run becomes a return with a number, and the caller
// takes the exit that has that number.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "joinir/Dialect/JoinIR/Transforms/Passes.h"
#include "joinir/Dialect/JoinIR/Utils/Emitter.h"
#include "joinir/Support/Graphs.h"
#include "joinir/Support/Operations.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

namespace mlir::joinir {
#define GEN_PASS_DEF_SPLITFUNCTIONSPASS
#include "joinir/Dialect/JoinIR/Transforms/Passes.h.inc"
} // namespace mlir::joinir

using namespace mlir;
using namespace mlir::joinir;

/// A function of up to this many ops may be inlined at every call.
static constexpr unsigned maxHelperSize = 200;

namespace {
/// The ops from `first` to `last` in one block, and how they meet the rest.
class Part {
public:
  Part(Operation *first, Operation *last);

  /// Replaces the ops with a call of a new function, which is returned.
  func::FuncOp outline(StringRef name);

private:
  /// The exits of one kind to one target, and where their values are returned.
  struct Way {
    SmallVector<ExitOpInterface> exits;
    unsigned firstResult = 0;
  };

  void fillBody(func::FuncOp function);
  void takeExits(func::CallOp call);

  OpRange ops;
  Location loc;
  SetVector<Operation *> inside;
  SetVector<Value> inputs, constants;
  SmallVector<Value> outputs;
  llvm::MapVector<std::pair<Value, OperationName>, Way> ways;
  /// The outputs, then the values of each way, then the number of the way
  /// taken.
  SmallVector<Type> resultTypes;
};
} // namespace

Part::Part(Operation *first, Operation *last)
    : ops(first->getIterator(), std::next(last->getIterator())),
      loc(first->getLoc()) {
  for (Operation &top : ops)
    top.walk<WalkOrder::PreOrder>([&](Operation *op) {
      inside.insert(op);
      for (Value operand : op->getOperands()) {
        Operation *definition = operand.getDefiningOp();
        if (inside.contains(definition
                                ? definition
                                : operand.getParentBlock()->getParentOp()))
          continue;
        if (isa<LabelType>(operand.getType()))
          ways[{operand, op->getName()}].exits.push_back(
              cast<ExitOpInterface>(op));
        else
          (matchPattern(operand, m_Constant()) ? constants : inputs)
              .insert(operand);
      }
    });
  for (Operation &top : ops)
    for (Value result : top.getResults())
      if (llvm::any_of(result.getUsers(),
                       [&](Operation *user) { return !inside.contains(user); }))
        outputs.push_back(result);

  llvm::append_range(resultTypes, ValueRange(outputs).getTypes());
  for (Way &way : ways.values()) {
    way.firstResult = resultTypes.size();
    llvm::append_range(resultTypes, way.exits[0].getValues().getTypes());
  }
  if (!ways.empty())
    resultTypes.push_back(IntegerType::get(loc.getContext(), 32));
}

void Part::takeExits(func::CallOp call) {
  Emitter emit(call->getNextNode());
  for (auto [number, way] : llvm::enumerate(ways.values())) {
    ExitOpInterface exit = way.exits[0];
    ValueRange values =
        call.getResults().slice(way.firstResult, exit.getValues().size());
    emit.when(emit.eq(call.getResults().back(), number + 1), [&] {
      cast<ExitOpInterface>(emit.clone(*exit))
          .getValuesMutable()
          .assign(values);
    });
  }
}

void Part::fillBody(func::FuncOp function) {
  OpBuilder builder = OpBuilder::atBlockEnd(function.addEntryBlock());
  IRMapping mapping;
  mapping.map(inputs.getArrayRef(), function.getArguments());
  for (Value constant : constants)
    builder.clone(*constant.getDefiningOp(), mapping);
  for (Operation *op : inside)
    for (OpOperand &operand : op->getOpOperands())
      if (Value replacement = mapping.lookupOrNull(operand.get()))
        operand.set(replacement);

  auto unused = llvm::map_to_vector(resultTypes, [&](Type type) -> Value {
    return ub::PoisonOp::create(builder, loc, type);
  });
  auto join = JoinOp::create(builder, loc, resultTypes);
  func::ReturnOp::create(builder, loc, join.getResults());
  Block *body = join.getBody();
  moveOpsToEnd(ops, body);
  auto leave = [&](unsigned number, unsigned firstResult, ValueRange values) {
    SmallVector<Value> results = unused;
    llvm::copy(values, results.begin() + firstResult);
    if (!ways.empty())
      results.back() = arith::ConstantIntOp::create(builder, loc, number, 32);
    JumpOp::create(builder, loc, join.getLabel(), results);
  };
  builder.setInsertionPointToEnd(body);
  leave(0, 0, outputs);
  for (auto [number, way] : llvm::enumerate(ways.values())) {
    for (ExitOpInterface exit : way.exits) {
      builder.setInsertionPoint(exit);
      leave(number + 1, way.firstResult, exit.getValues());
      exit.erase();
    }
  }
}

func::FuncOp Part::outline(StringRef name) {
  OpBuilder builder(&*ops.begin());
  auto function = func::FuncOp::create(
      loc, name,
      builder.getFunctionType(ValueRange(inputs.getArrayRef()).getTypes(),
                              resultTypes));
  function.setPrivate();
  function.setNoInline(true);
  function->setAttr("passthrough", builder.getStrArrayAttr({"noinline"}));
  auto call =
      func::CallOp::create(builder, loc, function, inputs.getArrayRef());
  takeExits(call);
  for (auto [output, result] : llvm::zip(outputs, call.getResults())) {
    // A constant is worth more to the ops after it than a result.
    Value replacement =
        matchPattern(output, m_Constant())
            ? builder.clone(*output.getDefiningOp())->getResult(0)
            : result;
    output.replaceUsesWithIf(replacement, [&](OpOperand &use) {
      return !inside.contains(use.getOwner());
    });
  }
  fillBody(function);
  return function;
}

/// Whether each op would mean the same in another function.
static bool canSplit(func::FuncOp function) {
  return function.getBody().hasOneBlock() &&
         !findOp(function.getBody(), [](Operation *op) {
           StringRef dialect = op->getName().getDialectNamespace();
           return isa<VarOp, memref::AllocaOp>(op) || dialect == "llvm" ||
                  dialect == "affine";
         });
}

namespace {
struct SplitFunctionsPass final
    : joinir::impl::SplitFunctionsPassBase<SplitFunctionsPass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTable symbols(module);
    DenseMap<StringAttr, unsigned> numCalls;
    module.walk(
        [&](func::CallOp call) { ++numCalls[call.getCalleeAttr().getAttr()]; });

    callWeights.clear();
    for (auto [op, isRecursive] :
         sortCalleesFirst(module, getAnalysis<CallGraph>())) {
      auto function = dyn_cast<func::FuncOp>(op);
      if (!function)
        continue;
      uint64_t weight = weigh(function);
      if (weight > 2 * uint64_t(partSize) && canSplit(function)) {
        unsigned count = 0;
        weight = split(function.front(), [&](Part part) {
          std::string name;
          do
            name = (function.getName() + ".part" + Twine(++count)).str();
          while (symbols.lookup(name));
          symbols.insert(part.outline(name), function->getIterator());
          ++numParts;
        });
      }
      if (weight <= maxHelperSize ||
          numCalls.lookup(function.getSymNameAttr()) == 1)
        callWeights[function.getSymNameAttr()] =
            std::min<uint64_t>(weight, partSize);
    }
  }

  uint64_t weigh(Operation *root) {
    uint64_t weight = 0;
    root->walk([&](Operation *op) {
      auto call = dyn_cast<func::CallOp>(op);
      weight +=
          1 + (call ? callWeights.lookup(call.getCalleeAttr().getAttr()) : 0);
    });
    return weight;
  }

  /// Returns the weight that stays in `block`.
  uint64_t split(Block &block, function_ref<void(Part)> outline) {
    uint64_t kept = 1, run = 0;
    Operation *first = nullptr;
    for (Operation &op :
         llvm::make_early_inc_range(block.without_terminator())) {
      first = first ? first : &op;
      run += isControlFlow(&op) ? 1 : weigh(&op);
      for (Region &region : op.getRegions())
        if (isControlFlow(&op) && !region.empty())
          run += split(region.front(), outline);
      if (run < partSize)
        continue;
      outline(Part(std::exchange(first, nullptr), &op));
      run = 0;
      ++kept;
    }
    return kept + run;
  }

  /// What a call adds to its caller, for the functions that will be inlined.
  DenseMap<StringAttr, uint64_t> callWeights;
};
} // namespace
