//===- Faults.cpp - Miscompile on purpose ---------------------------------===//
// The kinds of mistake that a loop pass might make. The tests check that the
// random programs expose each of them.
//===----------------------------------------------------------------------===//

#include "Routes.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;
using namespace mlir::joinir;

/// A `continue` passes two carriers in the wrong order.
static void swapCarriers(ContinueOp op) {
  SmallVector<Value> values(op.getValues());
  if (values.size() < 2 || values[0].getType() != values[1].getType())
    return;
  std::swap(values[0], values[1]);
  op.getValuesMutable().assign(values);
}

/// A `break` leaves only the innermost loop.
static void shortenBreak(BreakOp op) {
  auto innermost = op->getParentOfType<LoopOp>();
  if (innermost.getResultTypes() == op.getValues().getTypes())
    op.getLabelMutable().assign(innermost.getLabel());
}

/// A test of positions ignores their sign.
static void ignoreSign(arith::CmpIOp op) {
  if (op.getPredicate() == arith::CmpIPredicate::slt)
    op.setPredicate(arith::CmpIPredicate::ult);
}

/// A division runs before the test that guards it.
static void speculate(Operation *op) {
  StringRef name = op->getName().stripDialect();
  if (!name.contains("div") && !name.contains("rem"))
    return;
  Operation *guard = op->getParentOp();
  if (isa<IfOp>(guard) && llvm::all_of(op->getOperands(), [&](Value operand) {
        return operand.getParentBlock() != op->getBlock();
      }))
    op->moveBefore(guard);
}

/// A byte set loses its highest member.
static void loseMember(InSetOp op) {
  ByteSet highest;
  highest.insert(op.getSet().members().back());
  op.setBytesAttr(ByteSetAttr::get(op.getContext(), op.getSet() & ~highest));
}

/// A read also touches the next element, and throws it away.
static void readAhead(memref::LoadOp op) {
  if (!op.getMemRefType().isDynamicDim(0))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value next = arith::AddIOp::create(
      builder, op.getIndices()[0], arith::ConstantIndexOp::create(builder, 1));
  Value element = memref::LoadOp::create(builder, op.getMemRef(), next);
  memref::StoreOp::create(builder, element, op.getMemRef(), next);
}

/// A call is taken to leave the buffer alone.
static void ignoreWrite(func::CallOp op) {
  if (op.getCallee() == "poke")
    op.erase();
}

namespace {
struct FaultPass : PassWrapper<FaultPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FaultPass)

  FaultPass() = default;
  FaultPass(const FaultPass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "test-inject-fault"; }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (kind == "swap-carriers")
      module.walk(swapCarriers);
    else if (kind == "shorten-break")
      module.walk(shortenBreak);
    else if (kind == "ignore-sign")
      module.walk(ignoreSign);
    else if (kind == "speculate")
      module.walk(speculate);
    else if (kind == "lose-member")
      module.walk(loseMember);
    else if (kind == "read-ahead")
      module.walk([](memref::LoadOp op) {
        if (!op.getIndices().empty())
          readAhead(op);
      });
    else if (kind == "ignore-write")
      module.walk(ignoreWrite);
    else
      llvm::reportFatalUsageError("unknown kind of fault");
  }

  Option<std::string> kind{*this, "kind"};
};
} // namespace

void fuzz::registerFaultPass() { PassRegistration<FaultPass>(); }
