//===- VectorEmitter.h - Vector operations for one target -------*- C++ -*-===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_VECTOREMITTER_H
#define JOINIR_CONVERSION_JOINIRTOVECTOR_VECTOREMITTER_H

#include "joinir/Dialect/JoinIR/Utils/Emitter.h"
#include "joinir/Scan/Plan/Target.h"

namespace mlir::joinir {

class VectorEmitter : public Emitter, public VectorTarget {
public:
  VectorEmitter(Operation *op, const VectorTarget &target)
      : Emitter(op), VectorTarget(target) {}

  Value likely(Value condition, bool expected = true);
  Value unlikely(Value condition) { return likely(condition, false); }

  /// `value`, hidden from LLVM, which must compute it here and as it stands.
  Value pin(Value value);
  /// Likewise, and only if this place is reached, so that a branch stays one.
  Value pinHere(Value value);

  Value splat(Value scalar, unsigned lanes);
  Value bitcast(Value value, Type type);
  /// Zero-extends or truncates each lane.
  Value resizeLanes(Value vector, Type element);

  /// A vector of `i1` as the low bits of an `i64`.
  Value toBits(Value lanes);
  /// The `or` of the registers of an `i1` vector that tests `bytes` bytes.
  Value foldLanes(Value lanes, unsigned bytes);
  /// For an `i64` that is not zero, as an `index`.
  Value countZeros(Value bits, bool leading);
  /// An `i1` vector that holds in lanes `first` up to `last`; these are
  /// indices with `first <= last <= lanes`.
  Value laneRange(Value first, Value last, unsigned lanes);

  /// Accesses elements of a memref or behind a pointer: those of the lanes in
  /// `active`, or all if it is null.
  Value loadLanes(Value buffer, VectorType type, Value position,
                  Value active = {});
  void storeLanes(Value vector, Value buffer, Value position,
                  Value active = {});

  /// Loads a word or whole registers, of which only one byte need belong to any
  /// object. All must lie in the unit of protection that holds that byte.
  Value loadAhead(Value pointer, Type type);

  /// `table[index]` in each byte lane. An index of 16 or more must have its top
  /// bit set, and gives 0; on x86, bits 4 to 6 are ignored.
  Value shuffle(Value table, Value indices);
  Value shuffle(ArrayRef<uint8_t> table, Value indices) {
    return shuffle(bytesConstant(table), indices);
  }
  Value bytesConstant(ArrayRef<uint8_t> bytes);

  /// `lanes` lanes, which go round those of `vector` as often as need be.
  Value cycle(Value vector, unsigned lanes);
  /// Every `stride`th lane, from the first.
  Value thin(Value vector, unsigned stride);
  Value intrinsic(StringRef name, Type type, ValueRange operands);

  /// Sums each eight byte lanes into an `i64` lane.
  Value sumBytes(Value bytes);

private:
  /// Joins what `compute` gives for each register's worth of `bytes` bytes.
  Value byRegister(unsigned bytes,
                   function_ref<Value(unsigned offset, unsigned size)> compute);
  Value slice(Value vector, unsigned first, unsigned count);
  Value assembly(Type type, Value operand, StringRef text,
                 StringRef constraints, bool isVolatile,
                 ArrayAttr operandAttrs = {});
};

} // namespace mlir::joinir

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_VECTOREMITTER_H
