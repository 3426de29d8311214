//===- IntegerOps.cpp - One view of integer arithmetic --------------------===//

#include "joinir/Analysis/IntegerOps.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::joinir;

template <typename... Ops>
static void spell(DenseMap<TypeID, Opcode> &opcodes, Opcode opcode) {
  (opcodes.try_emplace(TypeID::get<Ops>(), opcode), ...);
}

static DenseMap<TypeID, Opcode> listOpcodes() {
  DenseMap<TypeID, Opcode> map;
  spell<arith::AddIOp, index::AddOp, LLVM::AddOp>(map, Opcode::Add);
  spell<arith::SubIOp, index::SubOp, LLVM::SubOp>(map, Opcode::Sub);
  spell<arith::MulIOp, index::MulOp, LLVM::MulOp>(map, Opcode::Mul);
  spell<arith::DivSIOp, index::DivSOp, LLVM::SDivOp>(map, Opcode::DivS);
  spell<arith::DivUIOp, index::DivUOp, LLVM::UDivOp>(map, Opcode::DivU);
  spell<arith::RemSIOp, index::RemSOp, LLVM::SRemOp>(map, Opcode::RemS);
  spell<arith::RemUIOp, index::RemUOp, LLVM::URemOp>(map, Opcode::RemU);
  spell<arith::AndIOp, index::AndOp, LLVM::AndOp>(map, Opcode::And);
  spell<arith::OrIOp, index::OrOp, LLVM::OrOp>(map, Opcode::Or);
  spell<arith::XOrIOp, index::XOrOp, LLVM::XOrOp>(map, Opcode::Xor);
  spell<arith::ShLIOp, index::ShlOp, LLVM::ShlOp>(map, Opcode::Shl);
  spell<arith::ShRSIOp, index::ShrSOp, LLVM::AShrOp>(map, Opcode::ShrS);
  spell<arith::ShRUIOp, index::ShrUOp, LLVM::LShrOp>(map, Opcode::ShrU);
  spell<arith::MinSIOp, index::MinSOp, LLVM::SMinOp>(map, Opcode::MinS);
  spell<arith::MinUIOp, index::MinUOp, LLVM::UMinOp>(map, Opcode::MinU);
  spell<arith::MaxSIOp, index::MaxSOp, LLVM::SMaxOp>(map, Opcode::MaxS);
  spell<arith::MaxUIOp, index::MaxUOp, LLVM::UMaxOp>(map, Opcode::MaxU);
  spell<arith::ExtSIOp, arith::IndexCastOp, index::CastSOp, LLVM::SExtOp>(
      map, Opcode::CastS);
  spell<arith::ExtUIOp, arith::TruncIOp, arith::IndexCastUIOp, index::CastUOp,
        LLVM::ZExtOp, LLVM::TruncOp>(map, Opcode::CastU);
  spell<arith::CmpIOp, index::CmpOp, LLVM::ICmpOp>(map, Opcode::Compare);
  spell<arith::SelectOp, LLVM::SelectOp>(map, Opcode::Select);
  return map;
}

static IntegerOp decodeScalar(Operation *op, Opcode opcode) {
  IntegerOp decoded{opcode};
  // The three dialects give their predicates the same names.
  if (auto compare = dyn_cast<arith::CmpIOp>(op)) {
    decoded.predicate = compare.getPredicate();
  } else if (auto compare = dyn_cast<index::CmpOp>(op)) {
    decoded.predicate =
        *arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPred()));
  } else if (auto compare = dyn_cast<LLVM::ICmpOp>(op)) {
    decoded.predicate =
        *arith::symbolizeCmpIPredicate(stringifyEnum(compare.getPredicate()));
  } else if (auto flags =
                 dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
    decoded.noSignedWrap = flags.hasNoSignedWrap();
    decoded.noUnsignedWrap = flags.hasNoUnsignedWrap();
  } else if (auto flags = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(op)) {
    decoded.noSignedWrap = flags.hasNoSignedWrap();
    decoded.noUnsignedWrap = flags.hasNoUnsignedWrap();
  }
  return decoded;
}

std::optional<IntegerOp> mlir::joinir::decodeIntegerOp(Operation *op) {
  static const DenseMap<TypeID, Opcode> opcodes = listOpcodes();
  auto found = op ? opcodes.find(op->getName().getTypeID()) : opcodes.end();
  if (found == opcodes.end())
    return std::nullopt;
  Opcode opcode = found->second;
  Value scalar =
      opcode == Opcode::Select ? op->getOperand(0) : op->getResult(0);
  if (!getIntegerWidth(scalar.getType()))
    return std::nullopt;
  // Operands with no bit in common, which LLVM makes of an addition.
  if (auto bitwise = dyn_cast<LLVM::OrOp>(op);
      bitwise && bitwise.getIsDisjoint())
    return IntegerOp{Opcode::Add, {}, true, true};
  return decodeScalar(op, opcode);
}

unsigned mlir::joinir::getIntegerWidth(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  return type.isSignlessInteger() ? type.getIntOrFloatBitWidth() : 0;
}

std::optional<APInt> mlir::joinir::getConstantInteger(Value value) {
  // Most values are turned down here, and most constants need no folding.
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() != 0)
    return std::nullopt;
  unsigned width = getIntegerWidth(value.getType());
  if (auto known = dyn_cast<arith::ConstantOp>(op); known && width)
    return cast<IntegerAttr>(known.getValue()).getValue();
  APInt constant;
  if (!width || !matchPattern(value, m_ConstantInt(&constant)))
    return std::nullopt;
  return constant.sextOrTrunc(width);
}

static bool isDefined(Opcode opcode, const APInt &a, const APInt &b) {
  switch (opcode) {
  case Opcode::DivS:
  case Opcode::RemS:
    return !b.isZero() && !(a.isMinSignedValue() && b.isAllOnes());
  case Opcode::DivU:
  case Opcode::RemU:
    return !b.isZero();
  case Opcode::Shl:
  case Opcode::ShrS:
  case Opcode::ShrU:
    return b.ult(a.getBitWidth());
  default:
    return true;
  }
}

std::optional<APInt> mlir::joinir::evaluate(const IntegerOp &op,
                                            ArrayRef<APInt> operands,
                                            unsigned width) {
  const APInt &a = operands.front(), &b = operands.back();
  if (!isDefined(op.opcode, a, b))
    return std::nullopt;
  switch (op.opcode) {
  case Opcode::Add:
    return a + b;
  case Opcode::Sub:
    return a - b;
  case Opcode::Mul:
    return a * b;
  case Opcode::DivS:
    return a.sdiv(b);
  case Opcode::DivU:
    return a.udiv(b);
  case Opcode::RemS:
    return a.srem(b);
  case Opcode::RemU:
    return a.urem(b);
  case Opcode::And:
    return a & b;
  case Opcode::Or:
    return a | b;
  case Opcode::Xor:
    return a ^ b;
  case Opcode::Shl:
    return a.shl(b);
  case Opcode::ShrS:
    return a.ashr(b);
  case Opcode::ShrU:
    return a.lshr(b);
  case Opcode::MinS:
    return llvm::APIntOps::smin(a, b);
  case Opcode::MinU:
    return llvm::APIntOps::umin(a, b);
  case Opcode::MaxS:
    return llvm::APIntOps::smax(a, b);
  case Opcode::MaxU:
    return llvm::APIntOps::umax(a, b);
  case Opcode::CastS:
    return a.sextOrTrunc(width);
  case Opcode::CastU:
    return a.zextOrTrunc(width);
  case Opcode::Compare:
    return APInt(1, arith::applyCmpPredicate(op.predicate, a, b));
  case Opcode::Select:
    return operands[a.isZero() ? 2 : 1];
  }
  llvm_unreachable("unknown opcode");
}

/// Like `createOrFold`, but compiled once for all ops.
static Value create(OpBuilder &builder, Location loc, StringRef name, Type type,
                    ValueRange operands,
                    ArrayRef<NamedAttribute> attributes = {}) {
  Operation *op = builder.create(loc, builder.getStringAttr(name), operands,
                                 type, attributes);
  SmallVector<Value, 1> folded;
  if (failed(builder.tryFold(op, folded)) || folded.empty())
    return op->getResult(0);
  op->erase();
  return folded.front();
}

static StringRef getCastName(Type from, Type to, bool isSigned) {
  if (from.isIndex() || to.isIndex())
    return isSigned ? arith::IndexCastOp::getOperationName()
                    : arith::IndexCastUIOp::getOperationName();
  if (getIntegerWidth(to) < getIntegerWidth(from))
    return arith::TruncIOp::getOperationName();
  return isSigned ? arith::ExtSIOp::getOperationName()
                  : arith::ExtUIOp::getOperationName();
}

Value mlir::joinir::createIntegerOp(OpBuilder &builder, Location loc,
                                    const IntegerOp &op, Type type,
                                    ValueRange operands) {
  auto named = [&](StringRef name) {
    return create(builder, loc, name, type, operands);
  };
  Type source = operands.front().getType();
  switch (op.opcode) {
  case Opcode::Add:
    return named(arith::AddIOp::getOperationName());
  case Opcode::Sub:
    return named(arith::SubIOp::getOperationName());
  case Opcode::Mul:
    return named(arith::MulIOp::getOperationName());
  case Opcode::DivS:
    return named(arith::DivSIOp::getOperationName());
  case Opcode::DivU:
    return named(arith::DivUIOp::getOperationName());
  case Opcode::RemS:
    return named(arith::RemSIOp::getOperationName());
  case Opcode::RemU:
    return named(arith::RemUIOp::getOperationName());
  case Opcode::And:
    return named(arith::AndIOp::getOperationName());
  case Opcode::Or:
    return named(arith::OrIOp::getOperationName());
  case Opcode::Xor:
    return named(arith::XOrIOp::getOperationName());
  case Opcode::Shl:
    return named(arith::ShLIOp::getOperationName());
  case Opcode::ShrS:
    return named(arith::ShRSIOp::getOperationName());
  case Opcode::ShrU:
    return named(arith::ShRUIOp::getOperationName());
  case Opcode::MinS:
    return named(arith::MinSIOp::getOperationName());
  case Opcode::MinU:
    return named(arith::MinUIOp::getOperationName());
  case Opcode::MaxS:
    return named(arith::MaxSIOp::getOperationName());
  case Opcode::MaxU:
    return named(arith::MaxUIOp::getOperationName());
  case Opcode::Select:
    return named(arith::SelectOp::getOperationName());
  case Opcode::CastS:
  case Opcode::CastU:
    return source == type
               ? operands.front()
               : named(getCastName(source, type, op.opcode == Opcode::CastS));
  case Opcode::Compare:
    if (isa<LLVM::LLVMPointerType>(source))
      return LLVM::ICmpOp::create(
          builder, loc,
          *LLVM::symbolizeICmpPredicate(stringifyEnum(op.predicate)),
          operands[0], operands[1]);
    return builder.createOrFold<arith::CmpIOp>(loc, op.predicate, operands[0],
                                               operands[1]);
  }
  llvm_unreachable("unknown opcode");
}

arith::CmpIPredicate
mlir::joinir::swapOperands(arith::CmpIPredicate predicate) {
  using P = arith::CmpIPredicate;
  switch (predicate) {
  case P::slt:
    return P::sgt;
  case P::sle:
    return P::sge;
  case P::sgt:
    return P::slt;
  case P::sge:
    return P::sle;
  case P::ult:
    return P::ugt;
  case P::ule:
    return P::uge;
  case P::ugt:
    return P::ult;
  case P::uge:
    return P::ule;
  default:
    return predicate;
  }
}
