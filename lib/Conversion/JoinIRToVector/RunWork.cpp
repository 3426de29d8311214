//===- RunWork.cpp - Summing up and copying a run -------------------------===//

#include "RunWork.h"

#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// The positions `[first, last)` of a run.
struct Span {
  Span(WideScan &wide, Value from, Value stop) : first(from), last(stop) {
    if (wide.scan.getBackward())
      std::swap(first, last);
  }
  Value first, last;
};
} // namespace

/// `term` before it was zero-extended.
static Value getNarrow(Value term) {
  while (auto extension = term.getDefiningOp<arith::ExtUIOp>())
    term = extension.getIn();
  return term;
}

/// Goes on with accumulator `index` one element at a time.
static Value emitScalarAccumulator(WideScan &wide, unsigned index, Value seed,
                                   Value from, Value stop) {
  VectorEmitter &emit = wide.emit;
  return emit.loop(
      seed.getType(), {from, seed}, [&](Value label, ValueRange now) {
        emit.leaveIf(emit.eq(now[0], stop), label, now[1]);
        bool backward = wide.scan.getBackward();
        Value next = emit.add(now[0], backward ? -1 : 1);
        Value term =
            emitScanBody(emit, wide.scan, backward ? next : now[0])[1 + index];
        emit.repeat(
            label,
            {next,
             emit.add(emit.mul(now[1], wide.scan.getScales()[index]), term)});
      })[0];
}

static Value emitSum(WideScan &wide, unsigned index, Value seed, Value from,
                     Value stop) {
  VectorEmitter &emit = wide.emit;
  Value term = getNarrow(wide.scan.getTerms()[index]);
  Type type = seed.getType(), i64 = emit.getI64Type();
  bool isCount = term.getType().isInteger(1),
       isBytes = term.getType().isInteger(8) && wide.elementBytes == 1 &&
                 wide.plan.getLanes() >= 16;
  unsigned lanes = std::max(32u, emit.registerBytes) / wide.elementBytes *
                   (isCount && wide.elementBytes > 1 ? 2 : 1);
  if (emit.isCapped)
    lanes = wide.plan.getLanes();
  Span run(wide, from, stop);

  // Counts are kept as a scalar, and sums in lanes.
  auto getPart = [&](Value position, Value active, bool masksLoad) -> Value {
    Value terms = wide.widen(
        term, wide.load(position, lanes, masksLoad ? active : Value()));
    if (active)
      terms = emit.select(active, terms, 0);
    if (isCount)
      return LLVM::CtPopOp::create(emit, emit.loc, emit.toBits(terms));
    return isBytes ? emit.sumBytes(terms) : emit.resizeLanes(terms, type);
  };
  Type totalType = isCount   ? i64
                   : isBytes ? VectorType::get(lanes / 8, i64)
                             : VectorType::get(lanes, type);

  return emit.join(type, [&](Value done) {
    Value length = emit.sub(run.last, run.first);
    std::pair<Value, Value> window =
        wide.scan.isRaw() ? std::pair(run.first, run.last) : wide.emitWindow();
    if (!emit.hasLaneMasks()) {
      // The ends of an empty run need not be in the buffer.
      Value isTiny =
          emit.bitOr(emit.eq(length, 0),
                     emit.ult(emit.sub(window.second, window.first), lanes));
      emit.when(isTiny, [&] {
        emit.leave(done, emitScalarAccumulator(wide, index, seed, from, stop));
      });
    }
    SmallVector<Value> state = {run.first, emit.constant(totalType, 0)};
    state = emit.join(ValueRange(state).getTypes(), [&](Value label) {
      // A long run is worth a partial block, to have the others aligned.
      emit.leaveIf(emit.likely(emit.ule(length, 8 * lanes)), label, state);
      Value head = emit.bitAnd(
          emit.sub(emit.index(0), emit.add(wide.emitOrigin(), run.first)),
          lanes - 1);
      emit.leave(label,
                 {emit.add(run.first, head),
                  getPart(run.first, emit.laneRange(emit.index(0), head, lanes),
                          false)});
    });
    for (unsigned blocks : {4, 1}) {
      state = emit.loop(
          ValueRange(state).getTypes(), state,
          [&](Value label, ValueRange now) {
            emit.leaveIf(emit.ule(emit.sub(run.last, now[0]), blocks * lanes),
                         label, now);
            Value part = getPart(now[0], {}, false);
            for (unsigned block = 1; block < blocks; ++block)
              part = emit.add(
                  part, getPart(emit.add(now[0], block * lanes), {}, false));
            emit.repeat(label, {emit.add(now[0], blocks * lanes),
                                emit.add(now[1], part)});
          });
    }
    // Positions on a raw pointer may be negative.
    Value start = emit.hasLaneMasks()
                      ? state[0]
                      : emit.binary(Opcode::MinS, state[0],
                                    emit.sub(window.second, lanes));
    Value active = emit.laneRange(emit.sub(state[0], start),
                                  emit.sub(run.last, start), lanes);
    Value total =
        emit.add(state[1], getPart(start, active, emit.hasLaneMasks()));
    if (!isCount)
      total = vector::ReductionOp::create(emit, emit.loc,
                                          vector::CombiningKind::ADD, total);
    emit.leave(done, emit.add(seed, emit.resize(total, type)));
  })[0];
}

static uint64_t power(uint64_t base, unsigned exponent) {
  uint64_t result = 1;
  while (exponent--)
    result *= base;
  return result;
}

/// The number that a vector of byte `digits` spells. Each round joins
/// neighbours in lanes of twice the width; any bytes fit as digits, since the
/// base is below 256.
static Value joinDigits(VectorEmitter &emit, Value digits, uint64_t base,
                        bool areBelowBase) {
  unsigned lanes = cast<VectorType>(digits.getType()).getNumElements();
  for (unsigned width = 8; width < 64; width *= 2, base *= base) {
    lanes /= 2;
    digits = emit.bitcast(
        digits, VectorType::get(lanes, emit.getIntegerType(2 * width)));
    // True digits leave room to do both halves in one multiplication.
    if (areBelowBase && width < 32)
      digits = emit.shr(emit.mul(digits, base << width | 1), width);
    else
      digits =
          emit.add(emit.mul(emit.bitAnd(digits, llvm::maxUIntN(width)), base),
                   emit.shr(digits, width));
  }
  Value number = emit.constant(emit.getI64Type(), 0);
  for (unsigned lane = 0; lane < lanes; ++lane)
    number = emit.add(
        emit.mul(number, base),
        LLVM::ExtractElementOp::create(emit, emit.loc, digits,
                                       emit.constant(emit.getI64Type(), lane)));
  return number;
}

/// The `count` bytes from the start of a raw scan, from 1 to 15, as the last of
/// 16 lanes. Fewer than 8 come from the one or two aligned words that hold
/// them.
static Value loadEndingAt(WideScan &wide, Value from, Value count) {
  VectorEmitter &emit = wide.emit;
  Type i8 = emit.getI8Type(), i64 = emit.getI64Type();
  Value buffer = wide.scan.getBuffers()[0], address = emit.getAddress(buffer),
        end = emit.add(from, count);
  auto bitsUpToAWord = [&](Value bytes) {
    return emit.resize(
        emit.mul(emit.bitAnd(emit.sub(emit.index(0), bytes), 7), 8), i64);
  };
  auto loadAt = [&](Value position) {
    return emit.bitcast(wide.load(position, 8)[0], i64);
  };
  auto loadAround = [&](Value position) {
    Value aligned =
        emit.sub(position, emit.bitAnd(emit.add(address, position), 7));
    return emit.loadAhead(emit.elementPointer(buffer, i8, aligned), i64);
  };
  ValueRange words = emit.join({i64, i64}, [&](Value label) {
    emit.when(emit.ule(emit.index(8), count), [&] {
      emit.leave(label, {emit.shl(loadAt(from), bitsUpToAWord(count)),
                         loadAt(emit.sub(end, 8))});
    });
    Value last = LLVM::FshlOp::create(
        emit, emit.loc, loadAround(emit.sub(end, 1)), loadAround(from),
        bitsUpToAWord(emit.add(address, end)));
    emit.leave(label, {last, last});
  });
  Value both = LLVM::InsertElementOp::create(
      emit, emit.loc, emit.splat(words[0], 2), words[1], emit.constant(i64, 1));
  return emit.bitcast(both, VectorType::get(16, i8));
}

/// The first block takes the digits that do not fill one, in its last lanes.
static Value emitNumber(WideScan &wide, unsigned index, Value seed, Value from,
                        Value stop) {
  VectorEmitter &emit = wide.emit;
  ScanOp scan = wide.scan;
  Value term = getNarrow(scan.getTerms()[index]);
  uint64_t base = scan.getScales()[index];
  Type i64 = emit.getI64Type();
  bool areBelowBase = base <= 16 && ScanFacts::of(scan).hasTrueDigits;
  constexpr unsigned lanes = 16;

  return emit.join(seed.getType(), [&](Value done) {
    Value count = emit.bitAnd(emit.sub(stop, from), lanes - 1),
          end = emit.add(from, count), start = emit.sub(end, lanes);
    Value head = emit.join(i64, [&](Value label) {
      Value all = emit.index(lanes),
            active = emit.laneRange(emit.sub(all, count), all, lanes);
      SmallVector<Value> elements;
      if (emit.hasLaneMasks()) {
        elements = wide.load(start, lanes, active);
      } else {
        emit.leaveIf(emit.eq(count, 0), label, emit.resize(seed, i64));
        if (!wide.scan.isRaw())
          emit.when(emit.unlikely(emit.compare(Emitter::Predicate::slt, start,
                                               wide.emitWindow().first)),
                    [&] {
                      emit.leave(done, emitScalarAccumulator(wide, index, seed,
                                                             from, stop));
                    });
        elements = wide.scan.isRaw()
                       ? SmallVector{loadEndingAt(wide, from, count)}
                       : wide.load(start, lanes);
      }
      Value scaled = emit.resize(seed, i64);
      for (unsigned bit = 1; bit < lanes; bit *= 2)
        scaled = emit.mul(scaled,
                          emit.select(emit.ne(emit.bitAnd(count, bit), 0),
                                      emit.constant(i64, power(base, bit)), 1));
      Value digits = emit.select(active, wide.widen(term, elements), 0);
      emit.leave(label, emit.add(scaled,
                                 joinDigits(emit, digits, base, areBelowBase)));
    })[0];

    emit.loop({}, {end, head}, [&](Value label, ValueRange now) {
      emit.leaveIf(emit.likely(emit.eq(now[0], stop)), done,
                   emit.resize(now[1], seed.getType()));
      Value digits = wide.widen(term, wide.load(now[0], lanes));
      emit.repeat(label,
                  {emit.add(now[0], lanes),
                   emit.add(emit.mul(now[1], power(base, lanes)),
                            joinDigits(emit, digits, base, areBelowBase))});
    });
    emit.unreachable();
  })[0];
}

Value mlir::joinir::emitAccumulator(WideScan &wide, unsigned index, Value seed,
                                    Value from, Value stop) {
  ScanOp scan = wide.scan;
  int64_t scale = scan.getScales()[index];
  if (getIntegerWidth(seed.getType()) <= 64) {
    if (scale == 1)
      return emitSum(wide, index, seed, from, stop);
    if (scale > 1 && scale < 256 && !scan.getBackward() &&
        wide.elementBytes == 1 &&
        !(scan.isRaw() && scan.getBuffers().size() > 1) &&
        getNarrow(scan.getTerms()[index]).getType().isInteger(8))
      return emitNumber(wide, index, seed, from, stop);
  }
  return emitScalarAccumulator(wide, index, seed, from, stop);
}

// Whatever overlaps is loaded before anything is stored, as `memmove` does it.
void mlir::joinir::emitStores(WideScan &wide, Value from, Value stop) {
  VectorEmitter &emit = wide.emit;
  ScanOp scan = wide.scan;
  Span run(wide, from, stop);
  Value length = emit.sub(run.last, run.first);
  auto compute = [&](Value position, unsigned lanes, Value active = {}) {
    return lanes == 1 ? emitScanBody(emit, scan, position).back()
                      : wide.widen(scan.getStoredValue(),
                                   wide.load(position, lanes, active));
  };
  auto store = [&](Value value, Value position, Value active = {}) {
    Value at = emit.add(position, scan.getDestinationOffset());
    if (isa<VectorType>(value.getType()))
      emit.storeLanes(value, scan.getDestination(), at, active);
    else
      emit.store(value, scan.getDestination(), at);
  };
  auto copy = [&](ArrayRef<Value> positions, unsigned lanes) {
    auto values = llvm::map_to_vector(
        positions, [&](Value position) { return compute(position, lanes); });
    for (auto [value, position] : llvm::zip(values, positions))
      store(value, position);
  };
  unsigned widest =
      std::min(emit.registerBytes / wide.elementBytes, wide.plan.getLanes());
  // Copies whole blocks while more than one is left, and returns where it is.
  auto copyBlocks = [&] {
    return emit.loop(
        emit.getIndexType(), run.first, [&](Value label, ValueRange position) {
          emit.leaveIf(
              emit.likely(emit.ule(emit.sub(run.last, position[0]), widest)),
              label, position);
          copy(position[0], widest);
          emit.repeat(label, emit.add(position[0], widest));
        })[0];
  };

  if (emit.hasLaneMasks()) {
    Value rest = copyBlocks(),
          active =
              emit.laneRange(emit.index(0), emit.sub(run.last, rest), widest);
    return store(compute(rest, widest, active), rest, active);
  }
  // Nothing past the run may be written, so the last block overlaps instead.
  emit.join({}, [&](Value done) {
    emit.when(emit.ult(length, 4), [&] {
      emit.leaveIf(emit.eq(length, 0), done);
      copy({run.first, emit.add(run.first, emit.shr(length, 1)),
            emit.sub(run.last, 1)},
           1);
      emit.leave(done);
    });
    for (unsigned lanes = 4; lanes < widest; lanes *= 2)
      emit.when(emit.ult(length, 2 * lanes), [&] {
        copy({run.first, emit.sub(run.last, lanes)}, lanes);
        emit.leave(done);
      });
    Value last = emit.sub(run.last, widest), tail = compute(last, widest);
    copyBlocks();
    store(tail, last);
    emit.leave(done);
  });
}
