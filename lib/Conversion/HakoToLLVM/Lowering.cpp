//===- Lowering.cpp - Build llvm ops for Hakorune's values ----------------===//
// Patterns keep no state, yet a large program needs thousands of symbols. So
// the few that are shared go first in the module, where a search finds them at
// once, and the rest go last, each numbered after the one before it.
//===----------------------------------------------------------------------===//

#include "Lowering.h"

#include "joinir/Runtime/Tagged.h"

#include <numeric>

using namespace mlir;
using namespace mlir::hako;
using LLVM::ICmpPredicate;

Type Lowering::getPairType(MLIRContext *context) {
  Type word = IntegerType::get(context, 64);
  return LLVM::LLVMStructType::getLiteral(context, {word, word});
}

Value Lowering::constant(int64_t number, Type type) {
  return create<LLVM::ConstantOp>(type ? type : i64, number);
}

Value Lowering::compare(ICmpPredicate predicate, Value a, int64_t b) {
  return create<LLVM::ICmpOp>(predicate, a, constant(b, a.getType()));
}

Value Lowering::index(Value address, Type element, LLVM::GEPArg position) {
  return create<LLVM::GEPOp>(pointer, element, address, ArrayRef(position));
}

Value Lowering::pack(Words words) {
  Value pair = create<LLVM::PoisonOp>(getPairType(builder.getContext()));
  pair = create<LLVM::InsertValueOp>(pair, words.head, ArrayRef<int64_t>{0});
  return create<LLVM::InsertValueOp>(pair, words.payload, ArrayRef<int64_t>{1});
}

Words Lowering::unpack(Value pair) {
  // Most pairs come straight from `pack`.
  auto second = pair.getDefiningOp<LLVM::InsertValueOp>();
  auto first = second
                   ? second.getContainer().getDefiningOp<LLVM::InsertValueOp>()
                   : nullptr;
  if (first && first.getPosition()[0] == 0 && second.getPosition()[0] == 1)
    return {first.getValue(), second.getValue()};
  return {create<LLVM::ExtractValueOp>(pair, ArrayRef<int64_t>{0}),
          create<LLVM::ExtractValueOp>(pair, ArrayRef<int64_t>{1})};
}

Words Lowering::box(Value lowered) {
  Type type = lowered.getType();
  if (type == i64)
    return {constant(runtime::Int), lowered};
  if (type == pointer)
    return box(toWord(lowered));
  if (type.isInteger(1))
    return {constant(runtime::Bool), create<LLVM::ZExtOp>(i64, lowered)};
  if (type.isF64())
    return {constant(runtime::Float), create<LLVM::BitcastOp>(i64, lowered)};
  if (!type.isInteger(32))
    return unpack(lowered);
  Value hasByte = compare(ICmpPredicate::ne, lowered, runtime::emptyCode);
  Value byte = create<LLVM::AndOp>(lowered, constant(255, type));
  return {create<LLVM::ZExtOp>(i64, hasByte),
          toWord(index(getAllBytes(), builder.getI8Type(), byte))};
}

Value Lowering::unbox(Words words, Type type) {
  if (isa<TaggedType>(type))
    return pack(words);
  if (isa<StringType>(type))
    return pack({create<LLVM::SMaxOp>(words.head, constant(0)), words.payload});
  if (type == i64)
    return words.payload;
  if (type.isInteger(1))
    return create<LLVM::TruncOp>(type, words.payload);
  if (type.isF64())
    return create<LLVM::BitcastOp>(type, words.payload);

  // Only a string of one byte may be read; any other value reads a constant.
  Value hasByte = compare(ICmpPredicate::eq, words.head, 1);
  Value address =
      create<LLVM::SelectOp>(hasByte, toPointer(words.payload), getAllBytes());
  Value byte = create<LLVM::ZExtOp>(type, loadByte(address));
  Value isEmpty = compare(ICmpPredicate::eq, words.head, 0);
  Value empty = constant(runtime::emptyCode, type),
        other = constant(runtime::otherCode, type);
  return create<LLVM::SelectOp>(hasByte, byte,
                                create<LLVM::SelectOp>(isEmpty, empty, other));
}

ArrayAttr Lowering::getMemory(const Twine &name) {
  MLIRContext *context = builder.getContext();
  auto root = LLVM::TBAARootAttr::get(context, builder.getStringAttr("hako"));
  auto type = LLVM::TBAATypeDescriptorAttr::get(
      context, name.str(), LLVM::TBAAMemberAttr::get(root, 0));
  return builder.getArrayAttr(LLVM::TBAATagAttr::get(type, type, 0));
}

Value Lowering::load(Type type, Value address, ArrayAttr memory) {
  auto access = create<LLVM::LoadOp>(type, address);
  access.setTBAATags(memory);
  return access;
}

Words Lowering::load(Value address, ArrayAttr memory) {
  return {load(i64, address, memory),
          load(i64, index(address, i64, 1), memory)};
}

void Lowering::store(Value address, Words words, ArrayAttr memory) {
  create<LLVM::StoreOp>(words.head, address).setTBAATags(memory);
  create<LLVM::StoreOp>(words.payload, index(address, i64, 1))
      .setTBAATags(memory);
}

template <typename OpT>
OpT Lowering::getOrInsert(StringRef name, function_ref<OpT()> build) {
  if (auto found = module.lookupSymbol<OpT>(name))
    return found;
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(module.getBody());
  return build();
}

LLVM::GlobalOp Lowering::createGlobal(StringRef name, StringRef bytes) {
  auto global = create<LLVM::GlobalOp>(
      LLVM::LLVMArrayType::get(builder.getI8Type(), bytes.size()),
      /*isConstant=*/true, LLVM::Linkage::Private, name,
      builder.getStringAttr(bytes));
  global.setUnnamedAddr(LLVM::UnnamedAddr::Global);
  return global;
}

Value Lowering::getSharedBytes(const Twine &name, StringRef bytes) {
  std::string symbol = name.str();
  return create<LLVM::AddressOfOp>(getOrInsert<LLVM::GlobalOp>(
      symbol, [&] { return createGlobal(symbol, bytes); }));
}

Value Lowering::getAllBytes() {
  std::array<uint8_t, 256> bytes;
  std::iota(bytes.begin(), bytes.end(), 0);
  return getSharedBytes("hako.all-bytes", llvm::toStringRef(ArrayRef(bytes)));
}

Value Lowering::addBytes(StringRef bytes) {
  constexpr StringLiteral prefix = "hako.bytes-";
  uint64_t last = 0;
  for (Operation &op : llvm::reverse(*module.getBody())) {
    auto global = dyn_cast<LLVM::GlobalOp>(op);
    StringRef name = global ? global.getSymName() : "";
    if (name.consume_front(prefix) && !name.getAsInteger(10, last))
      break;
  }
  OpBuilder::InsertPoint here = builder.saveInsertionPoint();
  builder.setInsertionPointToEnd(module.getBody());
  LLVM::GlobalOp global = createGlobal((prefix + Twine(last + 1)).str(), bytes);
  builder.restoreInsertionPoint(here);
  return create<LLVM::AddressOfOp>(global);
}

static void describeEffect(LLVM::LLVMFuncOp declaration,
                           RuntimeFunction::Effect effect) {
  MLIRContext *context = declaration.getContext();
  declaration.setNoUnwind(true);
  declaration.setWillReturn(effect < RuntimeFunction::MayFail);
  if (effect == RuntimeFunction::Fails)
    declaration.setPassthroughAttr(
        Builder(context).getStrArrayAttr({"cold", "noreturn"}));
  if (effect > RuntimeFunction::Reads)
    return;
  // What these allocate and fill, a program can reach only through the result.
  LLVM::ModRefInfo access = effect == RuntimeFunction::Pure
                                ? LLVM::ModRefInfo::NoModRef
                                : LLVM::ModRefInfo::Ref;
  declaration.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
      context, access, access, access, access, access, access));
}

Words Lowering::callRuntime(const RuntimeFunction &function,
                            ArrayRef<Words> arguments) {
  SmallVector<Value> words;
  for (Words argument : arguments)
    llvm::append_values(words, argument.head, argument.payload);
  if (function.takesSite()) {
    SourceSite site(loc);
    words.push_back(constant(site.position));
    words.push_back(toWord(
        getSharedBytes("hako.file-" + site.file, site.file.str() + '\0')));
  }
  std::string name = ("hako" + function.name).str();
  auto callee = getOrInsert<LLVM::LLVMFuncOp>(name, [&] {
    auto declaration = create<LLVM::LLVMFuncOp>(
        name,
        LLVM::LLVMFunctionType::get(getPairType(builder.getContext()),
                                    SmallVector<Type>(words.size(), i64)));
    describeEffect(declaration, function.effect);
    return declaration;
  });
  auto call = create<LLVM::CallOp>(callee, words);
  // The library touches fields only to make an instance. The collector reads
  // them too, but it also finds a value that is still in a register.
  if (function.name != "NewBox" && function.name != "StaticBox")
    call.setTBAATags(getLibraryMemory());
  return unpack(call.getResult());
}

Value Lowering::callMemcmp(Value left, Value right, Value size) {
  auto callee = getOrInsert<LLVM::LLVMFuncOp>("memcmp", [&] {
    return create<LLVM::LLVMFuncOp>(
        "memcmp", LLVM::LLVMFunctionType::get(builder.getI32Type(),
                                              {pointer, pointer, i64}));
  });
  return create<LLVM::CallOp>(callee, ValueRange{left, right, size})
      .getResult();
}
