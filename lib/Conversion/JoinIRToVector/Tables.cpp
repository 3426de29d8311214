//===- Tables.cpp - Looking a vector of bytes up in a table ---------------===//
// The table is loaded again for each block, and nothing is prepared from it. So
// a short run pays no more than a long one does for each of its blocks.
//===----------------------------------------------------------------------===//

#include "Tables.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

/// Tables are read in halves of this many entries.
static constexpr unsigned half = 128;

/// The entries `[first, last)` that vector code reads.
static std::pair<unsigned, unsigned> getRange(LookupOp lookup) {
  SmallVector<uint8_t> bytes = lookup.getSet().members();
  return {bytes.empty() || bytes.front() < half ? 0 : half,
          lookup.getSet().isAscii() ? half : 2 * half};
}

Value joinir::emitTableIsReadable(VectorEmitter &emit, LookupOp lookup,
                                  Value first) {
  auto [begin, end] = getRange(lookup);
  Value table = lookup.getTable(), start = emit.add(lookup.getOffset(), begin);
  if (isa<MemRefType>(table.getType())) {
    Value size = emit.createOrFold<memref::DimOp>(emit.loc, table, 0);
    return emit.bitAnd(emit.ule(start, size), emit.ule(emit.index(end - begin),
                                                       emit.sub(size, start)));
  }
  // The table may be shorter than we read. It is enough that the page holds an
  // entry that the loop reads.
  unsigned page = emit.getProtectionBytes();
  Value inPage = emit.bitAnd(emit.add(emit.getAddress(table), start), page - 1);
  Value fits = emit.ule(inPage, page - (end - begin));
  return lookup.getSet() == ~ByteSet()
             ? fits
             : emit.bitAnd(fits, emit.inSet(first, lookup.getSet()));
}

/// Picks each lane's entry from `count` rows of 16, starting with row `first`.
static Value pickRow(VectorEmitter &emit, Value bytes, unsigned first,
                     unsigned count,
                     function_ref<Value(unsigned)> lookUpInRow) {
  if (count == 1)
    return lookUpInRow(first);
  count /= 2;
  Value low = pickRow(emit, bytes, first, count, lookUpInRow),
        high = pickRow(emit, bytes, first + count, count, lookUpInRow);
  return emit.select(emit.ne(emit.bitAnd(bytes, count * 16), 0), high, low);
}

/// Looks the low seven bits of each lane up in the 128 entries that `load`
/// gives parts of.
static Value
lookUpInHalf(VectorEmitter &emit, Value bytes,
             function_ref<Value(unsigned first, unsigned count)> load) {
  unsigned lanes = cast<VectorType>(bytes.getType()).getNumElements();
  if (emit.registerBytes == 64) {
    Value low = load(0, 64), indices = emit.cycle(bytes, 64),
          high = load(64, 64);
    return emit.cycle(emit.intrinsic("llvm.x86.avx512.vpermi2var.qi.512",
                                     low.getType(), {low, indices, high}),
                      lanes);
  }
  Value columns = emit.bitAnd(bytes, 15);
  return pickRow(emit, bytes, 0, half / 16, [&](unsigned row) {
    return emit.shuffle(load(row * 16, 16), columns);
  });
}

static Value lookUpInBoth(VectorEmitter &emit, Value bytes,
                          function_ref<Value(unsigned first)> lookUpFrom) {
  Value low = lookUpFrom(0),
        isHigh = emit.compare(Emitter::Predicate::slt, bytes, 0);
  if (emit.registerBytes == 64)
    return emit.select(isHigh, lookUpFrom(half), low);
  // Eight more shuffles are dearer than a branch that most text never takes.
  return emit.join(bytes.getType(), [&](Value label) {
    emit.leaveIf(emit.likely(emit.eq(emit.toBits(emit.freeze(isHigh)), 0)),
                 label, low);
    emit.leave(label, emit.select(isHigh, lookUpFrom(half), low));
  })[0];
}

Value joinir::emitLookup(VectorEmitter &emit, LookupOp lookup, Value bytes) {
  auto lookUpFrom = [&](unsigned start) {
    return lookUpInHalf(emit, bytes, [&](unsigned first, unsigned count) {
      Value table = lookup.getTable(),
            position = emit.add(lookup.getOffset(), start + first);
      auto type = VectorType::get(count, emit.getI8Type());
      return isa<MemRefType>(table.getType())
                 ? emit.freeze(emit.loadLanes(table, type, position))
                 : emit.loadAhead(
                       emit.elementPointer(table, emit.getI8Type(), position),
                       type);
    });
  };
  auto [begin, end] = getRange(lookup);
  return end - begin == half ? lookUpFrom(begin)
                             : lookUpInBoth(emit, bytes, lookUpFrom);
}

Value joinir::emitMap(VectorEmitter &emit, MapByteOp map, Value bytes) {
  return lookUpInBoth(emit, bytes, [&](unsigned start) {
    return lookUpInHalf(emit, bytes, [&](unsigned first, unsigned count) {
      return emit.bytesConstant(llvm::to_vector_of<uint8_t>(
          map.getTable().slice(start + first, count)));
    });
  });
}
