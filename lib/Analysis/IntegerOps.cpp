//===- IntegerOps.cpp - One view of integer arithmetic --------------------===//

#include "joinir/Analysis/IntegerOps.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
struct Spellings {
  DenseMap<TypeID, Opcode> opcodes;
  /// The op of `arith` that is created for each opcode.
  DenseMap<Opcode, StringRef> names;
};
} // namespace

template <typename First, typename... Others>
static void spell(Spellings &map, Opcode opcode) {
  map.names[opcode] = First::getOperationName();
  for (TypeID op : {TypeID::get<First>(), TypeID::get<Others>()...})
    map.opcodes[op] = opcode;
}

static Spellings listSpellings() {
  Spellings map;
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

static const Spellings &getSpellings() {
  static const Spellings spellings = listSpellings();
  return spellings;
}

static IntegerOp decodeScalar(Operation *op, Opcode opcode) {
  IntegerOp decoded{opcode};
  // No other op has more to say, and looking for an interface is slow.
  if (!llvm::is_contained({Opcode::Compare, Opcode::Add, Opcode::Sub,
                           Opcode::Mul, Opcode::Shl, Opcode::CastU},
                          opcode))
    return decoded;
  if (auto add = dyn_cast<arith::AddIOp>(op))
    return {opcode, {}, add.hasNoSignedWrap(), add.hasNoUnsignedWrap()};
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
  const DenseMap<TypeID, Opcode> &opcodes = getSpellings().opcodes;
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

static std::optional<unsigned> getOwnIndexWidth(Operation *scope) {
  if (DataLayoutSpecInterface spec =
          isa<ModuleOp>(scope)
              ? cast<ModuleOp>(scope).getDataLayoutSpec()
              : cast<DataLayoutOpInterface>(scope).getDataLayoutSpec())
    for (DataLayoutEntryInterface entry : spec.getSpecForType<IndexType>())
      return cast<IntegerAttr>(entry.getValue()).getInt();
  std::string layout;
  if (auto text = scope->getAttrOfType<StringAttr>(
          LLVM::LLVMDialect::getDataLayoutAttrName()))
    layout = text.str();
  if (auto triple = scope->getAttrOfType<StringAttr>(
          LLVM::LLVMDialect::getTargetTripleAttrName());
      triple && layout.empty())
    layout = llvm::Triple(triple.getValue()).computeDataLayout();
  std::optional<llvm::DataLayout> parsed =
      llvm::expectedToOptional(llvm::DataLayout::parse(layout));
  if (layout.empty() || !parsed)
    return std::nullopt;
  return parsed->getIndexSizeInBits(/*AS=*/0);
}

std::optional<unsigned> mlir::joinir::getIndexWidth(Operation *op) {
  for (; op; op = op->getParentOp())
    if (isa<ModuleOp, DataLayoutOpInterface>(op))
      if (std::optional<unsigned> width = getOwnIndexWidth(op))
        return width;
  return std::nullopt;
}

std::optional<APInt> mlir::joinir::getConstantInteger(Value value) {
  // Most values are turned down here, and most constants need no folding.
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() != 0)
    return std::nullopt;
  unsigned width = getIntegerWidth(value.getType());
  APInt constant;
  if (auto known = dyn_cast<arith::ConstantOp>(op); known && width)
    constant = cast<IntegerAttr>(known.getValue()).getValue();
  else if (!width || !matchPattern(value, m_ConstantInt(&constant)))
    return std::nullopt;
  if (value.getType().isIndex() && !constant.isSignedIntN(32))
    constant = constant.sextOrTrunc(getIndexWidth(op).value_or(width));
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

std::optional<APInt> mlir::joinir::evaluate(Operation *op,
                                            ArrayRef<APInt> operands) {
  IntegerOp decoded = *decodeIntegerOp(op);
  Type type = op->getResult(0).getType();
  unsigned width = getIntegerWidth(type);
  if (!type.isIndex() && !op->getOperand(0).getType().isIndex())
    return evaluate(decoded, operands, width);
  auto evaluateAt = [&](unsigned indexWidth) {
    SmallVector<APInt, 3> narrowed(operands);
    for (auto [value, operand] : llvm::zip(narrowed, op->getOperands()))
      if (operand.getType().isIndex())
        value = value.sextOrTrunc(indexWidth);
    std::optional<APInt> result =
        evaluate(decoded, narrowed, type.isIndex() ? indexWidth : width);
    return result ? result->sextOrTrunc(width) : result;
  };
  std::optional<APInt> narrow = evaluateAt(32), wide = evaluateAt(64);
  // A constant is truncated for its target, so only its low bits need agree.
  if (narrow && wide &&
      (type.isIndex() ? narrow->trunc(32) == wide->trunc(32) : narrow == wide))
    return wide;
  std::optional<unsigned> indexWidth = getIndexWidth(op);
  return indexWidth ? evaluateAt(*indexWidth) : std::nullopt;
}

Known mlir::joinir::foldIntegerOp(Operation *op,
                                  function_ref<Known(Value)> lookup) {
  Opcode opcode = decodeIntegerOp(op)->opcode;
  auto operands = llvm::map_to_vector<3>(op->getOperands(), lookup);
  if (opcode == Opcode::Select) {
    if (operands[0].constant)
      return operands[operands[0].constant->isZero() ? 2 : 1];
    return op->getOperand(1) == op->getOperand(2) ? operands[1] : Known();
  }
  SmallVector<APInt, 2> constants;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    if (!operand.constant)
      continue;
    if ((opcode == Opcode::And || opcode == Opcode::Or) &&
        (operand.constant->isZero() || operand.constant->isAllOnes()))
      return operand.constant->isZero() == (opcode == Opcode::And)
                 ? operand
                 : operands[1 - index];
    constants.push_back(*operand.constant);
  }
  if (constants.size() != operands.size())
    return {};
  return {nullptr, evaluate(op, constants)};
}

/// Whether upstream may fold `op`. It takes an `index` to have 64 bits.
static bool foldsRightly(Operation *op) {
  SmallVector<APInt, 3> operands;
  for (Value operand : op->getOperands())
    if (std::optional<APInt> constant = getConstantInteger(operand))
      operands.push_back(*constant);
  std::optional<IntegerOp> decoded = decodeIntegerOp(op);
  return !decoded || operands.size() != op->getNumOperands() ||
         evaluate(op, operands) ==
             evaluate(*decoded, operands,
                      getIntegerWidth(op->getResult(0).getType()));
}

static Value fold(OpBuilder &builder, Operation *op) {
  SmallVector<Value, 1> folded;
  if (!foldsRightly(op) || failed(builder.tryFold(op, folded)) ||
      folded.empty())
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
    return fold(builder, builder.create(loc, builder.getStringAttr(name),
                                        operands, type));
  };
  Type source = operands.front().getType();
  switch (op.opcode) {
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
    return fold(builder, arith::CmpIOp::create(builder, loc, op.predicate,
                                               operands[0], operands[1]));
  default:
    return named(getSpellings().names.at(op.opcode));
  }
}

arith::CmpIPredicate
mlir::joinir::swapOperands(arith::CmpIPredicate predicate) {
  using P = arith::CmpIPredicate;
  for (auto [less, more] : {std::pair(P::slt, P::sgt),
                            {P::sle, P::sge},
                            {P::ult, P::ugt},
                            {P::ule, P::uge}})
    if (predicate == less || predicate == more)
      return predicate == less ? more : less;
  return predicate;
}
