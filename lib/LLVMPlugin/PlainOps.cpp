//===- PlainOps.cpp - Ops for plain instructions and constants ------------===//
// Upstream's importer takes whole modules, and alters or refuses much that a
// program may hold. A scan needs only these few kinds of instruction.
//===----------------------------------------------------------------------===//

#include "PlainOps.h"

#include "Instructions.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace mlir;
using namespace mlir::joinir;

/// A larger table is not read, in elements.
static constexpr uint64_t maxTableSize = 4096;

static Operation *createAddress(ImplicitLocOpBuilder &builder,
                                llvm::GetElementPtrInst &gep, Type type,
                                function_ref<Value(llvm::Value *)> get) {
  const llvm::DataLayout &layout = gep.getDataLayout();
  unsigned width = layout.getIndexTypeSizeInBits(gep.getType());
  llvm::SmallMapVector<llvm::Value *, APInt, 4> indices;
  APInt fixed(width, 0);
  gep.collectOffset(layout, width, indices, fixed);

  auto constant = [&](const APInt &value) {
    return get(llvm::ConstantInt::get(gep.getContext(), value));
  };
  Type offsetType = builder.getIntegerType(width);
  Value offset;
  auto add = [&](Value term) {
    offset = offset ? LLVM::AddOp::create(builder, offset, term) : term;
  };
  for (auto &[index, size] : indices) {
    Value term = get(index);
    unsigned indexWidth = index->getType()->getIntegerBitWidth();
    if (indexWidth < width)
      term = LLVM::SExtOp::create(builder, offsetType, term);
    else if (indexWidth > width)
      term = LLVM::TruncOp::create(builder, offsetType, term);
    add(size.isOne() ? term
                     : LLVM::MulOp::create(builder, term, constant(size)));
  }
  if (!offset || !fixed.isZero())
    add(constant(fixed));

  // What holds for each index in turn holds for their sum.
  LLVM::GEPNoWrapFlags flags = LLVM::GEPNoWrapFlags::none;
  if (gep.isInBounds())
    flags = flags | LLVM::GEPNoWrapFlags::inbounds;
  if (gep.hasNoUnsignedWrap())
    flags = flags | LLVM::GEPNoWrapFlags::nuw;
  Operation *op =
      LLVM::GEPOp::create(builder, type, builder.getI8Type(),
                          get(gep.getPointerOperand()), offset, flags);
  // This makes a constant offset an attribute, as the importer does.
  SmallVector<Value> folded;
  (void)builder.tryFold(op, folded);
  return op;
}

/// Loads all words before it stores any, and returns the last store.
static Operation *createCopy(ImplicitLocOpBuilder &builder,
                             llvm::MemTransferInst &copy,
                             function_ref<Value(llvm::Value *)> get) {
  Value source = get(copy.getRawSource()), target = get(copy.getRawDest());
  auto getAddress = [&](Value base, unsigned word) -> Value {
    return word ? LLVM::GEPOp::create(builder, base.getType(),
                                      builder.getI8Type(), base,
                                      LLVM::GEPArg(8 * word))
                : base;
  };
  auto getAlignment = [](llvm::MaybeAlign whole) {
    return llvm::commonAlignment(whole.valueOrOne(), 8).value();
  };
  SmallVector<Value> words;
  for (unsigned word : llvm::seq(llvm::nests::countWords(copy)))
    words.push_back(LLVM::LoadOp::create(builder, builder.getI64Type(),
                                         getAddress(source, word),
                                         getAlignment(copy.getSourceAlign())));
  Operation *store = nullptr;
  for (auto [word, value] : llvm::enumerate(words))
    store = LLVM::StoreOp::create(builder, value, getAddress(target, word),
                                  getAlignment(copy.getDestAlign()));
  return store;
}

static void copyFlags(llvm::Instruction &from, Operation *to) {
  if (auto op = dyn_cast<LLVM::IntegerOverflowFlagsInterface>(to)) {
    auto flags = LLVM::IntegerOverflowFlags::none;
    flags = bitEnumSet(flags, LLVM::IntegerOverflowFlags::nsw,
                       from.hasNoSignedWrap());
    op.setOverflowFlags(bitEnumSet(flags, LLVM::IntegerOverflowFlags::nuw,
                                   from.hasNoUnsignedWrap()));
  }
  if (auto op = dyn_cast<LLVM::ExactFlagInterface>(to))
    op.setIsExact(from.isExact());
  if (auto op = dyn_cast<LLVM::DisjointFlagInterface>(to))
    op.setIsDisjoint(cast<llvm::PossiblyDisjointInst>(from).isDisjoint());
  if (auto op = dyn_cast<LLVM::NonNegFlagInterface>(to))
    op.setNonNeg(from.hasNonNeg());
}

Operation *plugin::createPlainOp(ImplicitLocOpBuilder &builder,
                                 llvm::Instruction &instruction, Type type,
                                 function_ref<Value(llvm::Value *)> get) {
  if (auto *gep = dyn_cast<llvm::GetElementPtrInst>(&instruction))
    return createAddress(builder, *gep, type, get);
  if (auto *copy = dyn_cast<llvm::MemTransferInst>(&instruction))
    return createCopy(builder, *copy, get);
  auto *call = dyn_cast<llvm::IntrinsicInst>(&instruction);
  SmallVector<Value> operands;
  for (llvm::Value *operand : call ? call->args() : instruction.operands())
    operands.push_back(get(operand));

  if (auto *load = dyn_cast<llvm::LoadInst>(&instruction))
    return LLVM::LoadOp::create(builder, type, operands[0],
                                load->getAlign().value());
  if (auto *store = dyn_cast<llvm::StoreInst>(&instruction))
    return LLVM::StoreOp::create(builder, operands[0], operands[1],
                                 store->getAlign().value());
  if (auto *compare = dyn_cast<llvm::ICmpInst>(&instruction))
    return LLVM::ICmpOp::create(
        builder,
        *LLVM::symbolizeICmpPredicate(
            llvm::CmpInst::getPredicateName(compare->getPredicate())),
        operands[0], operands[1]);
  if (auto *compare = dyn_cast<llvm::FCmpInst>(&instruction))
    // Both number their predicates alike.
    return LLVM::FCmpOp::create(
        builder, *LLVM::symbolizeFCmpPredicate(compare->getPredicate()),
        operands[0], operands[1]);

  // The dialect names its other ops after LLVM's.
  std::string name = "llvm.";
  if (call)
    name += "intr." + llvm::Intrinsic::getBaseName(call->getIntrinsicID())
                          .drop_front(name.size())
                          .str();
  else
    name += instruction.getOpcodeName();
  Operation *op = builder.OpBuilder::create(
      builder.getLoc(), builder.getStringAttr(name), operands, type);
  copyFlags(instruction, op);
  return op;
}

Value plugin::createLiteral(ImplicitLocOpBuilder &builder,
                            llvm::Constant &constant, Type type) {
  if (isa<llvm::PoisonValue>(constant))
    return LLVM::PoisonOp::create(builder, type);
  if (isa<llvm::UndefValue>(constant))
    return LLVM::UndefOp::create(builder, type);
  if (isa<llvm::ConstantPointerNull>(constant))
    return LLVM::ZeroOp::create(builder, type);
  if (!type.isIntOrFloat())
    return nullptr;
  if (auto *integer = dyn_cast<llvm::ConstantInt>(&constant))
    return LLVM::ConstantOp::create(builder, type, integer->getValue());
  if (auto *real = dyn_cast<llvm::ConstantFP>(&constant))
    return LLVM::ConstantOp::create(builder, type, real->getValueAPF());
  return nullptr;
}

DenseIntElementsAttr plugin::readTable(llvm::GlobalVariable &global,
                                       MLIRContext *context) {
  if (!global.isConstant() || !global.hasDefinitiveInitializer() ||
      global.isThreadLocal() || global.getAddressSpace() != 0)
    return nullptr;
  // Clang splits an array that ends in zeros into the fields of a struct, so
  // the type says little. Take that of the first number, or else bytes.
  const llvm::DataLayout &layout = global.getDataLayout();
  uint64_t size = layout.getTypeAllocSize(global.getValueType());
  llvm::Type *element = global.getValueType();
  while (element->isAggregateType() && element->getNumContainedTypes())
    element = element->getContainedType(0);
  unsigned width = element->isIntegerTy() ? element->getIntegerBitWidth() : 0;
  if (!llvm::is_contained({16U, 32U, 64U}, width) || size % (width / 8))
    width = 8;
  element = llvm::Type::getIntNTy(global.getContext(), width);
  if (size == 0 || size / (width / 8) > maxTableSize)
    return nullptr;

  SmallVector<APInt> values;
  for (APInt offset(64, 0); offset.ult(size); offset += width / 8) {
    llvm::Constant *value = llvm::ConstantFoldLoadFromConst(
        global.getInitializer(), element, offset, layout);
    if (!isa_and_nonnull<llvm::ConstantInt, llvm::UndefValue>(value))
      return nullptr;
    values.push_back(isa<llvm::UndefValue>(value) ? APInt(width, 0)
                                                  : value->getUniqueInteger());
  }
  return DenseIntElementsAttr::get(
      RankedTensorType::get(values.size(), IntegerType::get(context, width)),
      values);
}
