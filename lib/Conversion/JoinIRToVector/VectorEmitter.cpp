//===- VectorEmitter.cpp - Vector operations for one target ---------------===//

#include "VectorEmitter.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::joinir;

static unsigned getLanes(Value vector) {
  return cast<VectorType>(vector.getType()).getNumElements();
}

Value VectorEmitter::likely(Value condition, bool expected) {
  return LLVM::ExpectOp::create(*this, loc, condition, boolean(expected));
}

Value VectorEmitter::assembly(Type type, Value operand, StringRef text,
                              StringRef constraints, bool isVolatile,
                              ArrayAttr operandAttrs) {
  return LLVM::InlineAsmOp::create(
             *this, loc, type, operand, text, constraints, isVolatile,
             /*is_align_stack=*/false, LLVM::TailCallKind::None,
             /*asm_dialect=*/nullptr, operandAttrs)
      .getRes();
}

Value VectorEmitter::pin(Value value) {
  if (isa < VectorISA::NEON)
    return value;
  return resize(assembly(getI64Type(), resize(value, getI64Type()), "", "=r,0",
                         /*isVolatile=*/false),
                value.getType());
}

Value VectorEmitter::pinHere(Value value) {
  if (isa < VectorISA::NEON)
    return value;
  return resize(assembly(getI64Type(), resize(value, getI64Type()), "", "=r,0",
                         /*isVolatile=*/true),
                value.getType());
}

Value VectorEmitter::splat(Value scalar, unsigned lanes) {
  return createOrFold<vector::BroadcastOp>(
      loc, VectorType::get(lanes, scalar.getType()), scalar);
}

Value VectorEmitter::bitcast(Value value, Type type) {
  return value.getType() == type
             ? value
             : LLVM::BitcastOp::create(*this, loc, type, value);
}

Value VectorEmitter::resizeLanes(Value vector, Type element) {
  auto from = cast<VectorType>(vector.getType());
  if (from.getElementType() == element)
    return vector;
  if (from.getElementTypeBitWidth() < element.getIntOrFloatBitWidth())
    return arith::ExtUIOp::create(*this, loc, from.clone(element), vector);
  return arith::TruncIOp::create(*this, loc, from.clone(element), vector);
}

Value VectorEmitter::toBits(Value lanes) {
  return resize(bitcast(lanes, getIntegerType(getLanes(lanes))), getI64Type());
}

Value VectorEmitter::foldLanes(Value lanes, unsigned bytes) {
  for (; bytes > registerBytes; bytes /= 2) {
    unsigned half = getLanes(lanes) / 2;
    lanes = bitOr(slice(lanes, 0, half), slice(lanes, half, half));
  }
  return lanes;
}

Value VectorEmitter::countZeros(Value bits, bool leading) {
  Value count = leading ? Value(LLVM::CountLeadingZerosOp::create(
                              *this, loc, bits, /*is_zero_poison=*/true))
                        : Value(LLVM::CountTrailingZerosOp::create(
                              *this, loc, bits, /*is_zero_poison=*/true));
  return resize(count, getIndexType());
}

Value VectorEmitter::laneRange(Value first, Value last, unsigned lanes) {
  if (hasLaneMasks() && lanes < 64) {
    auto bit = [&](Value lane) { return shl(index(1), lane); };
    return bitcast(resize(sub(bit(last), bit(first)), getIntegerType(lanes)),
                   VectorType::get(lanes, getI1Type()));
  }
  auto numbers = llvm::to_vector(llvm::seq<uint8_t>(lanes));
  Value lane = bytesConstant(numbers);
  auto below = [&](Value end) {
    return compare(Predicate::slt, lane,
                   splat(resize(end, getI8Type()), lanes));
  };
  return bitAnd(below(last), bitNot(below(first)));
}

Value VectorEmitter::loadLanes(Value buffer, VectorType type, Value position,
                               Value active) {
  Value zeros = active
                    ? arith::ConstantOp::create(*this, loc, getZeroAttr(type))
                    : Value();
  if (::isa<MemRefType>(buffer.getType())) {
    if (active)
      return vector::MaskedLoadOp::create(*this, loc, type, buffer, position,
                                          active, zeros);
    return vector::LoadOp::create(*this, loc, type, buffer, position);
  }
  Value address = elementPointer(buffer, type.getElementType(), position);
  if (active)
    return LLVM::MaskedLoadOp::create(*this, loc, type, address, active, zeros,
                                      /*alignment=*/1);
  return LLVM::LoadOp::create(*this, loc, type, address, /*alignment=*/1);
}

void VectorEmitter::storeLanes(Value vector, Value buffer, Value position,
                               Value active) {
  if (::isa<MemRefType>(buffer.getType())) {
    if (active)
      vector::MaskedStoreOp::create(*this, loc, buffer, position, active,
                                    vector);
    else
      vector::StoreOp::create(*this, loc, vector, buffer, position);
    return;
  }
  Value address = elementPointer(
      buffer, cast<VectorType>(vector.getType()).getElementType(), position);
  if (active)
    LLVM::MaskedStoreOp::create(*this, loc, vector, address, active,
                                /*alignment=*/1);
  else
    LLVM::StoreOp::create(*this, loc, vector, address, /*alignment=*/1);
}

Value VectorEmitter::slice(Value vector, unsigned first, unsigned count) {
  if (count == getLanes(vector))
    return vector;
  return LLVM::ShuffleVectorOp::create(
      *this, loc, vector, vector,
      llvm::to_vector(llvm::seq<int32_t>(first, first + count)));
}

Value VectorEmitter::byRegister(
    unsigned bytes, function_ref<Value(unsigned, unsigned)> compute) {
  auto part = [&](auto &self, unsigned offset, unsigned size) -> Value {
    if (size <= registerBytes)
      return compute(offset, size);
    Value low = self(self, offset, size / 2),
          high = self(self, offset + size / 2, size / 2);
    return LLVM::ShuffleVectorOp::create(
        *this, loc, low, high,
        llvm::to_vector(llvm::seq<int32_t>(2 * getLanes(low))));
  };
  return part(part, 0, bytes);
}

// LLVM takes a load that is larger than an object, even a volatile one, not to
// touch that object, and may drop the stores before it. It cannot see into
// this.
Value VectorEmitter::loadAhead(Value pointer, Type type) {
  bool isArm = isa == VectorISA::NEON;
  // The operand is an address that the instruction may compute for itself.
  ArrayAttr isMemory = getArrayAttr(getDictionaryAttr(
      getNamedAttr(LLVM::InlineAsmOp::getElementTypeAttrName(),
                   TypeAttr::get(getI8Type()))));
  auto load = [&](Value address, Type loaded, StringRef text,
                  StringRef result) {
    return assembly(loaded, address, text,
                    (result + (isArm ? ",*Q" : ",*m") + ",~{memory}").str(),
                    /*isVolatile=*/false, isMemory);
  };
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return load(pointer, type, isArm ? "ldr $0, $1" : "movq $1, $0", "=r");
  unsigned bytes =
      vector.getNumElements() * vector.getElementTypeBitWidth() / 8;
  return bitcast(byRegister(bytes,
                            [&](unsigned offset, unsigned size) {
                              return load(elementPointer(pointer, getI8Type(),
                                                         index(offset)),
                                          VectorType::get(size, getI8Type()),
                                          isArm ? "ldr ${0:q}, $1"
                                          : isa >= VectorISA::AVX2
                                              ? "vmovups $1, $0"
                                              : "movups $1, $0",
                                          isArm                      ? "=w"
                                          : isa == VectorISA::AVX512 ? "=v"
                                                                     : "=x");
                            }),
                 type);
}

Value VectorEmitter::bytesConstant(ArrayRef<uint8_t> bytes) {
  return arith::ConstantOp::create(
      *this, loc,
      DenseElementsAttr::get(VectorType::get(bytes.size(), getI8Type()),
                             bytes));
}

Value VectorEmitter::cycle(Value vector, unsigned lanes) {
  if (lanes == getLanes(vector))
    return vector;
  return LLVM::ShuffleVectorOp::create(
      *this, loc, vector, vector,
      llvm::map_to_vector(llvm::seq<int32_t>(lanes), [&](int32_t lane) {
        return int32_t(lane % getLanes(vector));
      }));
}

Value VectorEmitter::thin(Value vector, unsigned stride) {
  if (stride == 1)
    return vector;
  return LLVM::ShuffleVectorOp::create(
      *this, loc, vector, vector,
      llvm::map_to_vector(
          llvm::seq<int32_t>(getLanes(vector) / stride),
          [&](int32_t lane) { return int32_t(lane * stride); }));
}

Value VectorEmitter::intrinsic(StringRef name, Type type, ValueRange operands) {
  return LLVM::CallIntrinsicOp::create(*this, loc, type, getStringAttr(name),
                                       operands)
      .getResult(0);
}

Value VectorEmitter::shuffle(Value table, Value indices) {
  unsigned lanes = getLanes(indices);
  if (lanes < 16)
    return cycle(shuffle(table, cycle(indices, 16)), lanes);
  return byRegister(lanes, [&](unsigned offset, unsigned size) {
    return intrinsic(isa == VectorISA::NEON ? "llvm.aarch64.neon.tbl1"
                     : size == 16           ? "llvm.x86.ssse3.pshuf.b.128"
                     : size == 32           ? "llvm.x86.avx2.pshuf.b"
                                            : "llvm.x86.avx512.pshuf.b.512",
                     VectorType::get(size, getI8Type()),
                     {cycle(table, size), slice(indices, offset, size)});
  });
}

Value VectorEmitter::sumBytes(Value bytes) {
  if (isa < VectorISA::SSE2) {
    // Adds neighbours, in lanes that double in width.
    for (unsigned width = 8; width < 64; width *= 2) {
      bytes = bitcast(bytes, VectorType::get(getLanes(bytes) / 2,
                                             getIntegerType(2 * width)));
      bytes = add(shr(bytes, width), bitAnd(bytes, llvm::maxUIntN(width)));
    }
    return bytes;
  }
  return byRegister(getLanes(bytes), [&](unsigned offset, unsigned size) {
    Value part = slice(bytes, offset, size);
    StringRef name = size == 16   ? "llvm.x86.sse2.psad.bw"
                     : size == 32 ? "llvm.x86.avx2.psad.bw"
                                  : "llvm.x86.avx512.psad.bw.512";
    return intrinsic(name, VectorType::get(size / 8, getI64Type()),
                     {part, constant(part.getType(), 0)});
  });
}
