//===- StringOps.cpp - Strings, and what they offer to scans --------------===//

#include "joinir/Dialect/Hako/IR/HakoOps.h"
#include "joinir/Runtime/Tagged.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace mlir::hako;

MemRefType hako::getBytesType(MLIRContext *context) {
  return MemRefType::get(ShapedType::kDynamic, IntegerType::get(context, 8));
}

int32_t hako::getShortCode(StringRef text) {
  if (text.size() > 1)
    return runtime::otherCode;
  return text.empty() ? runtime::emptyCode : *text.bytes_begin();
}

OpFoldResult LiteralOp::fold(FoldAdaptor) { return getValueAttr(); }

OpFoldResult LengthOp::fold(FoldAdaptor adaptor) {
  auto text = dyn_cast_if_present<StringAttr>(adaptor.getText());
  return text ? IntegerAttr::get(getType(), int64_t(text.size())) : nullptr;
}

int64_t FindOp::evaluate(StringRef text, int32_t code) {
  return code == runtime::emptyCode ? 0 : int64_t(text.find(char(code)));
}

OpFoldResult FindOp::fold(FoldAdaptor adaptor) {
  auto text = dyn_cast_if_present<StringAttr>(adaptor.getText());
  auto code = dyn_cast_if_present<IntegerAttr>(adaptor.getCode());
  if (!text || !code)
    return nullptr;
  return IntegerAttr::get(getType(), evaluate(text, int32_t(code.getInt())));
}

Value ByteOp::getBuffer() { return getText(); }
Value ByteOp::getPosition() { return getIndex(); }
bool ByteOp::isImmutable() { return true; }
Value ByteOp::createView(OpBuilder &builder, Value buffer) {
  return BytesOp::create(builder, getLoc(), buffer);
}

Value AppendOp::getBase() { return getText(); }
Value AppendOp::getPiece() { return getCode(); }
bool AppendOp::isEmptyPiece(int64_t piece) { return piece == -1; }
Value AppendOp::createRunAppend(OpBuilder &builder, Value base, Value bytes,
                                Value from, Value to) {
  return AppendBytesOp::create(builder, getLoc(), base, bytes, from, to);
}

LogicalResult AppendBytesOp::verify() {
  MemRefType type = getBytes().getType();
  // append_bytes_c1: the buffer has stride 1.
  if (!type.isStrided() || !type.isLastDimUnitStride())
    return emitOpError("needs a buffer with stride 1, but has ") << type;
  return success();
}
