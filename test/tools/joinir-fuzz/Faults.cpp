//===- Faults.cpp - Miscompile on purpose ---------------------------------===//
// The kinds of mistake that a loop pass might make. The tests check that the
// random programs expose each of them. Two further kinds are no mistakes, but
// provoke one in a pass of upstream's, to check who gets the blame.
//===----------------------------------------------------------------------===//

#include "Routes.h"
#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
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

/// Adds zero to a program's result, in a way that `canonicalize` gets wrong: it
/// drops the cast of an `index` to 32 bits and back.
static void narrowIndex(func::ReturnOp op) {
  auto function = op->getParentOfType<func::FuncOp>();
  if (function.isPrivate())
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Type index = builder.getIndexType(), i64 = builder.getI64Type();
  Value wide = arith::OrIOp::create(
      builder,
      arith::IndexCastOp::create(builder, index, function.getArgument(2)),
      arith::ConstantIndexOp::create(builder, int64_t(1) << 32));
  Value low = arith::IndexCastUIOp::create(builder, builder.getI32Type(), wide);
  Value high = arith::ShRUIOp::create(
      builder, arith::IndexCastUIOp::create(builder, index, low),
      arith::ConstantIndexOp::create(builder, 32));
  op->setOperand(
      0, arith::AddIOp::create(builder, op.getOperand(0),
                               arith::IndexCastOp::create(builder, i64, high)));
}

/// Adds a call that never runs, and whose operand `remove-dead-values` erases.
/// It comes after a jump, so that a lowering drops it and hides the fault.
static void addDeadCall(func::ReturnOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  auto outer = JoinOp::create(builder, TypeRange());
  builder.setInsertionPointToEnd(outer.getBody());
  auto inner = JoinOp::create(builder, TypeRange());
  Value no = arith::ConstantIntOp::create(builder, 0, 1);
  auto never = scf::IfOp::create(
      builder, arith::CmpIOp::create(builder, arith::CmpIPredicate::ne, no, no),
      /*withElseRegion=*/false);
  for (JoinOp join : {outer, inner}) {
    builder.setInsertionPointToEnd(join.getBody());
    JumpOp::create(builder, outer.getLabel());
  }
  builder.setInsertionPointToStart(never.thenBlock());
  Value one = arith::ConstantIntOp::create(builder, 1, 64);
  func::CallOp::create(builder, "trace", TypeRange(), one);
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
    else if (kind == "narrow-index")
      module.walk(narrowIndex);
    else if (kind == "dead-call")
      module.walk(addDeadCall);
    else
      llvm::reportFatalUsageError("unknown kind of fault");
  }

  Option<std::string> kind{*this, "kind"};
};
} // namespace

void fuzz::registerFaultPass() { PassRegistration<FaultPass>(); }
