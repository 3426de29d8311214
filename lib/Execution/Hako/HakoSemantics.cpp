//===- HakoSemantics.cpp - The hako dialect in the interpreter ------------===//
// A string or tagged value is a `runtime::Root`. Whatever compiled code leaves
// undefined, such as a read outside a string, is an error here.
//===----------------------------------------------------------------------===//

#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "joinir/Execution/Hako.h"
#include "joinir/Interpreter/Interpreter.h"
#include "joinir/Runtime/Runtime.h"

using namespace mlir;
using namespace mlir::hako;
using joinir::Frame;
using joinir::Outcome;
using joinir::RuntimeValue;
using runtime::Tagged;

static Tagged box(const Frame &frame, Value value) {
  const RuntimeValue &held = frame.get(value);
  Type type = value.getType();
  if (isa<StringType, TaggedType>(type))
    return held.getOpaque<runtime::Root>().get();
  if (type.isInteger(1))
    return Tagged::boolean(held.getBoolean());
  if (type.isInteger(32))
    return runtime::getShortString(int32_t(held.getIndex()));
  if (type.isF64())
    return Tagged::floating(held.getFloat().convertToDouble());
  return type.isInteger(64)
             ? Tagged::integer(held.getIndex())
             : Tagged::pointer(runtime::Int, held.getOpaque<void *>());
}

static RuntimeValue makeInteger(Type type, int64_t number) {
  return APInt(64, number, /*isSigned=*/true)
      .trunc(type.getIntOrFloatBitWidth());
}

static RuntimeValue unbox(Tagged value, Type type) {
  bool isString = value.is(runtime::String);
  if (isa<StringType, TaggedType>(type))
    return RuntimeValue::opaque(runtime::Root(
        isString || isa<TaggedType>(type) ? value : Tagged::view("")));
  if (type.isF64())
    return APFloat(value.getFloat());
  if (type.isInteger(32))
    return makeInteger(type, isString ? getShortCode(value.getString())
                                      : runtime::otherCode);
  return makeInteger(type, value.getInteger());
}

static Outcome give(Frame &frame, Operation *op, Tagged value) {
  return frame.give(op, unbox(value, op->getResultTypes()[0]));
}

static Outcome give(Frame &frame, Operation *op, int64_t number) {
  return frame.give(op, makeInteger(op->getResultTypes()[0], number));
}

static StringRef getText(const Frame &frame, Value string) {
  return box(frame, string).getString();
}

template <typename... Parameters, size_t... indices>
static Tagged invoke(Tagged (*function)(Parameters...),
                     [[maybe_unused]] ArrayRef<Tagged> arguments,
                     std::index_sequence<indices...>) {
  return function(arguments[indices]...);
}

static Outcome runCall(CallOp op, Frame &frame) {
  static const llvm::StringMap<Tagged (*)(ArrayRef<Tagged>)> functions = {
#define HAKO_FUNCTION(Name, Parameters, Effect)                                \
  {#Name, [](ArrayRef<Tagged> arguments) {                                     \
     return invoke(runtime::hako##Name, arguments,                             \
                   std::make_index_sequence<Parameters>());                    \
   }},
#include "joinir/Runtime/Functions.def"
  };
  SmallVector<Tagged, 4> arguments;
  for (Value argument : op.getArguments())
    arguments.push_back(box(frame, argument));
  SourceSite site(op.getLoc());
  arguments.push_back(Tagged::pointer(site.position, site.file.data()));
  return give(frame, op, functions.at(op.getCallee())(arguments));
}

static Outcome runAppendBytes(AppendBytesOp op, Frame &frame) {
  std::string piece;
  const joinir::MemRef &bytes = frame.get(op.getBytes()).getMemRef();
  for (int64_t at = frame.get(op.getFrom()).getIndex();
       at != frame.get(op.getTo()).getIndex(); ++at) {
    FailureOr<RuntimeValue> byte =
        bytes.load(op, op.getBytes().getType().getElementType(), at);
    if (failed(byte))
      return failure();
    if (byte->isPoison())
      return op.emitOpError("appends poison");
    piece += char(byte->getIndex());
  }
  return give(
      frame, op,
      runtime::hakoAppendCopy(box(frame, op.getText()), Tagged::view(piece)));
}

static void populateStringSemantics(joinir::Semantics &semantics) {
  semantics.add([](LiteralOp op, Frame &frame) {
    return give(frame, op, Tagged::view(op.getValue()));
  });
  semantics.add([](LengthOp op, Frame &frame) {
    return give(frame, op, box(frame, op.getText()).head);
  });
  semantics.add([](ByteOp op, Frame &frame) -> Outcome {
    StringRef text = getText(frame, op.getText());
    int64_t index = frame.get(op.getIndex()).getIndex();
    if (uint64_t(index) >= text.size())
      return op.emitOpError("reads byte ") << index << " of " << text.size();
    return give(frame, op, text[index]);
  });
  semantics.add([](SliceOp op, Frame &frame) {
    auto getBound = [&](Value bound) {
      return std::max<int64_t>(frame.get(bound).getIndex(), 0);
    };
    return give(
        frame, op,
        Tagged::view(getText(frame, op.getText())
                         .slice(getBound(op.getFrom()), getBound(op.getTo()))));
  });
  semantics.add([](CompareOp op, Frame &frame) {
    return give(
        frame, op,
        getText(frame, op.getLeft()).compare(getText(frame, op.getRight())));
  });
  semantics.add([](FindOp op, Frame &frame) {
    return give(frame, op,
                runtime::hakoIndexOf(box(frame, op.getText()),
                                     box(frame, op.getCode()),
                                     Tagged::integer(0)));
  });
  semantics.add([](AppendOp op, Frame &frame) {
    return give(frame, op,
                runtime::hakoConcat(box(frame, op.getText()),
                                    box(frame, op.getCode())));
  });
  semantics.add(runAppendBytes);
  semantics.add([](BytesOp op, Frame &frame) {
    Tagged text = box(frame, op.getText());
    return frame.give(op, joinir::MemRef::wrap(text.get<char>(), text.head));
  });
}

/// Reads or writes the place that `op` names, if there is one.
static Outcome access(Frame &frame, Operation *op, Tagged *place) {
  if (!place)
    return op->emitOpError("names a place that its operand does not have");
  if (op->getNumResults() == 1)
    return give(frame, op, *place);
  *place = box(frame, op->getOperands().back());
  return Outcome::next();
}

template <typename OpT>
static Outcome accessField(OpT op, Frame &frame) {
  Tagged owner = box(frame, op.getBox());
  return access(frame, op,
                owner.head <= runtime::FirstBox
                    ? owner.get<Tagged>() + op.getField()
                    : nullptr);
}

template <typename OpT>
static Outcome accessElement(OpT op, Frame &frame) {
  Tagged owner = box(frame, op.getArray());
  auto *array = owner.get<runtime::Collection>();
  uint64_t index = frame.get(op.getIndex()).getIndex();
  bool exists = owner.is(runtime::Array) && index < uint64_t(array->size);
  return access(frame, op, exists ? array->elements + index : nullptr);
}

void hako::populateHakoSemantics(joinir::Semantics &semantics) {
  populateStringSemantics(semantics);
  semantics.add(
      [](NullOp op, Frame &frame) { return give(frame, op, Tagged::null()); });
  semantics.add([](CastOp op, Frame &frame) {
    return give(frame, op, box(frame, op.getInput()));
  });
  semantics.add([](TagOp op, Frame &frame) {
    return give(frame, op, box(frame, op.getValue()).getTag());
  });
  semantics.add([](SizeOp op, Frame &frame) -> Outcome {
    Tagged owner = box(frame, op.getCollection());
    if (!owner.is(runtime::Array) && !owner.is(runtime::Map))
      return op.emitOpError("needs an array or a map");
    return give(frame, op, owner.get<runtime::Collection>()->size);
  });
  semantics.add(accessField<GetFieldOp>);
  semantics.add(accessField<SetFieldOp>);
  semantics.add(accessElement<GetElementOp>);
  semantics.add(accessElement<SetElementOp>);
  semantics.add(runCall);
}
