//===- HakoToLLVM.cpp - Lower the hako dialect ----------------------------===//
// Strings and tagged values become the two words of a `runtime::Tagged`. Reads
// and writes are inline; whatever allocates or searches calls the library.
//===----------------------------------------------------------------------===//

#include "joinir/Conversion/HakoToLLVM.h"

#include "Lowering.h"
#include "joinir/Runtime/Tagged.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::hako;
using LLVM::ICmpPredicate;

namespace {
/// One `lower` for each op, which gives its result if it has one.
struct OpLowering : Lowering {
  OpLowering(OpBuilder &builder, Operation *op,
             const LLVMTypeConverter &converter)
      : Lowering(builder, op), converter(converter), i8(builder.getI8Type()),
        pair(getPairType(builder.getContext())) {}

  Value lower(LiteralOp op, LiteralOpAdaptor) {
    return pack({constant(int64_t(op.getValue().size())),
                 toWord(addBytes(op.getValue()))});
  }

  Value lower(LengthOp, LengthOpAdaptor in) {
    return unpack(in.getText()).head;
  }

  Value lower(ByteOp, ByteOpAdaptor in) {
    return loadByte(index(getAddress(in.getText()), i8, in.getIndex()));
  }

  Value lower(SliceOp, SliceOpAdaptor in) {
    Words text = unpack(in.getText());
    auto clamp = [&](Value bound, Value least) -> Value {
      return create<LLVM::SMinOp>(create<LLVM::SMaxOp>(bound, least),
                                  text.head);
    };
    Value from = clamp(in.getFrom(), constant(0)), to = clamp(in.getTo(), from);
    return pack({create<LLVM::SubOp>(to, from),
                 create<LLVM::AddOp>(text.payload, from)});
  }

  Value lower(CompareOp op, CompareOpAdaptor in) {
    Words left = unpack(in.getLeft()), right = unpack(in.getRight());
    Value size = create<LLVM::SMinOp>(left.head, right.head);
    Value address = toPointer(left.payload);
    Value order = callMemcmp(address, toPointer(right.payload), size);
    Value byBytes =
        create<LLVM::SCmpOp>(op.getType(), order, constant(0, op.getType()));
    Value byLength = create<LLVM::SCmpOp>(op.getType(), left.head, right.head);
    return create<LLVM::SelectOp>(compare(ICmpPredicate::eq, order, 0),
                                  byLength, byBytes);
  }

  Value lower(FindOp op, FindOpAdaptor in) {
    StringAttr text;
    if (!matchPattern(op.getText(), m_Constant(&text)) ||
        text.size() > INT8_MAX)
      return callRuntime("IndexOf", {unpack(in.getText()), box(in.getCode()),
                                     box(constant(0))})
          .payload;
    // The op may run on any number, so the index is kept inside the table.
    std::string table;
    for (int32_t code = runtime::emptyCode; code <= runtime::otherCode; ++code)
      table += char(FindOp::evaluate(text, code));
    Type i32 = in.getCode().getType();
    Value slot =
        create<LLVM::SubOp>(in.getCode(), constant(runtime::emptyCode, i32));
    slot = create<LLVM::UMinOp>(slot, constant(int64_t(table.size()) - 1, i32));
    return create<LLVM::SExtOp>(i64,
                                loadByte(index(addBytes(table), i8, slot)));
  }

  Value lower(AppendOp, AppendOpAdaptor in) {
    return pack(callRuntime(
        "AppendByte",
        {unpack(in.getText()), box(create<LLVM::SExtOp>(i64, in.getCode()))}));
  }

  Value lower(AppendBytesOp op, AppendBytesOpAdaptor in) {
    Value start =
        MemRefDescriptor(in.getBytes())
            .bufferPtr(builder, loc, converter, op.getBytes().getType());
    Words piece = {create<LLVM::SubOp>(in.getTo(), in.getFrom()),
                   toWord(index(start, i8, in.getFrom()))};
    // Part of a string never changes, so it need not be copied.
    return pack(callRuntime(
        op.getBytes().getDefiningOp<BytesOp>() ? "Concat" : "AppendCopy",
        {unpack(in.getText()), piece}));
  }

  Value lower(BytesOp op, BytesOpAdaptor in) {
    Words text = unpack(in.getText());
    Value address = toPointer(text.payload);
    auto view = MemRefDescriptor::poison(builder, loc,
                                         converter.convertType(op.getType()));
    view.setAllocatedPtr(builder, loc, address);
    view.setAlignedPtr(builder, loc, address);
    view.setConstantOffset(builder, loc, 0);
    view.setSize(builder, loc, 0, text.head);
    view.setConstantStride(builder, loc, 0, 1);
    return view;
  }

  Value lower(NullOp, NullOpAdaptor) {
    return pack({constant(runtime::Null), constant(0)});
  }

  Value lower(CastOp op, CastOpAdaptor in) {
    return unbox(box(in.getInput()), op.getType());
  }

  Value lower(TagOp, TagOpAdaptor in) {
    Value head = unpack(in.getValue()).head;
    return create<LLVM::SMinOp>(head, constant(runtime::String));
  }

  Value lower(GetFieldOp op, GetFieldOpAdaptor in) {
    Value field = index(getAddress(in.getBox()), pair, int32_t(op.getField()));
    return unbox(load(field, getFieldMemory(op.getField())), op.getType());
  }

  Value lower(SetFieldOp op, SetFieldOpAdaptor in) {
    Words value = box(in.getValue());
    store(index(getAddress(in.getBox()), pair, int32_t(op.getField())), value,
          getFieldMemory(op.getField()));
    return nullptr;
  }

  Value lower(SizeOp, SizeOpAdaptor in) {
    static_assert(offsetof(runtime::Collection, size) == 0);
    return load(i64, getAddress(in.getCollection()), getLibraryMemory());
  }

  Value lower(GetElementOp, GetElementOpAdaptor in) {
    return pack(
        load(getElement(in.getArray(), in.getIndex()), getLibraryMemory()));
  }

  Value lower(SetElementOp, SetElementOpAdaptor in) {
    Words value = unpack(in.getValue());
    store(getElement(in.getArray(), in.getIndex()), value, getLibraryMemory());
    return nullptr;
  }

  Value lower(CallOp op, CallOpAdaptor in) {
    auto arguments = llvm::map_to_vector(
        in.getArguments(), [&](Value argument) { return box(argument); });
    Words result = callRuntime(op.getFunction(), arguments);
    return unbox(result, op.getType());
  }

private:
  Value getAddress(Value value) { return toPointer(unpack(value).payload); }
  Value getElement(Value array, Value position) {
    Value member = index(getAddress(array), i8,
                         int32_t(offsetof(runtime::Collection, elements)));
    return index(load(pointer, member, getLibraryMemory()), pair, position);
  }

  const LLVMTypeConverter &converter;
  Type i8, pair;
};

template <typename OpT>
struct LowerOp final : ConvertOpToLLVMPattern<OpT> {
  using ConvertOpToLLVMPattern<OpT>::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(OpT op, typename OpT::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (Value result = OpLowering(rewriter, op, *this->getTypeConverter())
                           .lower(op, adaptor))
      rewriter.replaceOp(op, result);
    else
      rewriter.eraseOp(op);
    return success();
  }
};

template <typename... Ops>
void addLowerings(RewritePatternSet &patterns,
                  const LLVMTypeConverter &converter) {
  patterns.add<LowerOp<Ops>...>(converter);
}

struct HakoToLLVMInterface final : ConvertToLLVMPatternInterface {
  using ConvertToLLVMPatternInterface::ConvertToLLVMPatternInterface;

  void loadDependentDialects(MLIRContext *context) const final {
    context->loadDialect<LLVM::LLVMDialect>();
  }

  void populateConvertToLLVMConversionPatterns(
      ConversionTarget &, LLVMTypeConverter &converter,
      RewritePatternSet &patterns) const final {
    converter.addConversion([](Type type) -> std::optional<Type> {
      if (!isa<StringType, TaggedType>(type))
        return std::nullopt;
      return Lowering::getPairType(type.getContext());
    });
    addLowerings<
#define GET_OP_LIST
#include "joinir/Dialect/Hako/IR/HakoOps.cpp.inc"
        >(patterns, converter);
  }
};
} // namespace

void hako::registerConvertHakoToLLVMInterface(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, HakoDialect *dialect) {
    dialect->addInterfaces<HakoToLLVMInterface>();
  });
}
