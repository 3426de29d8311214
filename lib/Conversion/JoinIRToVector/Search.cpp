//===- Search.cpp - Finding where a scan stops ----------------------------===//
// From the cheapest way to the most general, each taken if the last finds no
// stop: a scalar test, the carried mask, blocks of elements, groups of blocks
// once the run is long, and the end of the buffer.
//
// A memref is read up to its extent, not just up to `to`, so that the mask is
// of use to later scans; the result is cut back to `to`. A raw pointer is read
// in aligned blocks, each holding an element that the scalar loop would read.
// There a position is an address divided by the element's size.
//
// A mask has the nearest element in its lowest bit, or going backward in its
// highest, so that one piece of code serves both directions.
//===----------------------------------------------------------------------===//

#include "Search.h"

#include "joinir/Dialect/JoinIR/Transforms/ExpandScans.h"

using namespace mlir;
using namespace mlir::joinir;

/// After this many blocks a run is taken to be long.
static constexpr unsigned longRunBlocks = 4;
/// Near the end of a buffer, blocks are this small.
static constexpr unsigned tailLanes = 16;
static int knob(const char *name, int otherwise) {
  return getenv(name) ? atoi(getenv(name)) : otherwise;
}

namespace {
class Search {
public:
  Search(WideScan &wide, const MaskUse &use)
      : wide(wide), emit(wide.emit), scan(wide.scan), use(use),
        mask(use.variables), lanes(getMaskLanes(wide)),
        backward(scan.getBackward()) {}

  Value emitAll();

private:
  Value advance(Value position, Emitter::Operand count) {
    return backward ? emit.sub(position, count) : emit.add(position, count);
  }
  Value distance(Value earlier, Value later) {
    return backward ? emit.sub(earlier, later) : emit.sub(later, earlier);
  }
  Value blockStart(Value edge, unsigned count) {
    return backward ? emit.sub(edge, count) : edge;
  }
  /// `bits` without its `count` nearest.
  Value drop(Value bits, Value count) {
    return emit.binary(backward ? Opcode::Shl : Opcode::ShrU, bits,
                       emit.resize(count, emit.getI64Type()));
  }
  Value toMask(Value stops, unsigned count) {
    return emit.shl(emit.toBits(stops), backward ? 64 - count : 0);
  }
  /// Between this scan's stops and those of the first scan of its group.
  Value flip(Value bits) { return use.isComplement ? emit.bitNot(bits) : bits; }
  Value get(Value variable) { return GetOp::create(emit, emit.loc, variable); }
  void set(Value variable, Value value) {
    SetOp::create(emit, emit.loc, variable, value);
  }

  Value testBlock(Value edge, unsigned count, Value active = {});
  void leaveAtStop(Value edge, Value bits, Value skipped, bool isLikely);
  void leaveAtLimit(Value position);
  unsigned countScalarTests();
  Value tryCarriedMask(Value start);
  Value skipGroups(Value position);
  Value searchBlocks(Value start);
  void searchTail(Value start);

  WideScan &wide;
  VectorEmitter &emit;
  ScanOp scan;
  const MaskUse &use;
  const MaskVariables *mask;
  const unsigned lanes;
  const bool backward;
  /// What is added to the scan's own positions: an address, for a raw pointer.
  Value origin;
  Value from, limit;
  /// The ends of the memrefs' window, in the order in which a scan meets them.
  Value nearEnd, farEnd;
  /// Labels: `found` takes a stop that may lie past `to`, and `done` the
  /// result.
  Value found, done;
};
} // namespace

/// The lanes at which the scan would stop, of the block entered at `edge`.
Value Search::testBlock(Value edge, unsigned count, Value active) {
  Value start = emit.sub(blockStart(edge, count), origin);
  SmallVector<Value> elements;
  if (wide.isRaw()) {
    Type element = scan.getBody()->getArgumentTypes()[0];
    elements.push_back(emit.loadAlignedBlock(
        emit.elementPointer(scan.getBuffers()[0], element, start),
        VectorType::get(count, element)));
  } else {
    elements = wide.load(start, count, active);
  }
  Value passes = wide.widen(scan.getTest(), elements);
  return emit.bitNot(wide.getByteSet() ? passes : emit.freeze(passes));
}

/// Leaves if the block at `edge` has a stop past its `skipped` nearest
/// elements.
void Search::leaveAtStop(Value edge, Value bits, Value skipped, bool isLikely) {
  bool isWalked = mask && mask->passed;
  if (skipped && isWalked) {
    bits = emit.bitAnd(bits, emit.shl(emit.constant(bits.getType(), -1),
                                      emit.resize(skipped, bits.getType())));
  } else if (skipped) {
    bits = drop(bits, skipped);
    edge = advance(edge, skipped);
  }
  Value any = emit.ne(bits, 0);
  emit.when(isLikely ? emit.likely(any) : any, [&] {
    Value stop = advance(edge, emit.countZeros(bits, backward));
    if (isWalked) {
      set(mask->lastStop, stop);
      set(mask->lastWasComplement, emit.boolean(use.isComplement));
      set(mask->passed, emit.bitXor(bits, emit.sub(bits, 1)));
    }
    emit.leave(found, stop);
  });
}

void Search::leaveAtLimit(Value position) {
  emit.leaveIf(emit.unlikely(emit.ule(limit, distance(from, position))), done,
               scan.getTo());
}

/// A run of a few rare bytes, such as blanks, is often empty or nearly so. A
/// branch that predicts this takes the search off the critical path.
unsigned Search::countScalarTests() {
  std::optional<ByteSet> set = wide.getByteSet();
  if (!set || set->size() > 8)
    return 0;
  return knob("PEEL", 2);
}

/// Returns where the search must go on.
Value Search::tryCarriedMask(Value start) {
  Value edge = get(mask->edge), bits = flip(get(mask->stops));
  if (use.walkDistance && start == from) {
    Value isNext =
        emit.eq(from, emit.add(get(mask->lastStop), *use.walkDistance));
    if (use.walkDistance == 0)
      isNext = emit.bitAnd(
          isNext, emit.ne(get(mask->lastWasComplement), use.isComplement));
    emit.when(emit.likely(isNext), [&] {
      leaveAtStop(edge, emit.bitAnd(bits, emit.bitNot(get(mask->passed))), {},
                  /*isLikely=*/true);
    });
  }
  return emit.join(emit.getIndexType(), [&](Value next) {
    Value skipped = distance(edge, start);
    emit.leaveIf(emit.unlikely(emit.ule(emit.index(lanes), skipped)), next,
                 start);
    leaveAtStop(edge, bits, skipped, /*isLikely=*/true);
    emit.leave(next, advance(edge, lanes));
  })[0];
}

/// Steps over aligned groups of blocks that have no stop. `position` must be at
/// least a group past `from`, since the first group may start before it.
Value Search::skipGroups(Value position) {
  unsigned blocks = emit.hasLaneMasks() ? 4 : 2, size = blocks * lanes;
  Value address = position;
  if (!wide.isRaw()) {
    unsigned bytes =
        scan.getBody()->getArgumentTypes()[0].getIntOrFloatBitWidth() / 8;
    address = emit.add(
        emit.shr(emit.getAddress(scan.getBuffers()[0]), llvm::Log2_32(bytes)),
        position);
  }
  Value excess =
      emit.bitAnd(backward ? emit.sub(emit.index(0), address) : address,
                  (wide.isRaw() ? size : lanes) - 1);
  Value start =
      backward ? emit.add(position, excess) : emit.sub(position, excess);
  Value room = wide.isRaw() ? limit : emit.min(limit, distance(from, farEnd));
  return emit.loop(
      emit.getIndexType(), start, [&](Value label, ValueRange edge) {
        Value next = advance(edge[0], size);
        emit.leaveIf(emit.ult(room, distance(from, next)), label, edge);
        Value stops = testBlock(edge[0], lanes);
        for (unsigned block = 1; block < blocks; ++block)
          stops = emit.bitOr(stops,
                             testBlock(advance(edge[0], block * lanes), lanes));
        emit.leaveIf(emit.ne(emit.toBits(emit.foldLanes(
                                 stops, lanes * wide.elementBytes)),
                             0),
                     label, edge);
        emit.repeat(label, next);
      })[0];
}

/// Returns where less than a block of a memref is left.
Value Search::searchBlocks(Value start) {
  auto searchBlock = [&](Value position, Value label, bool isFirst) {
    leaveAtLimit(position);
    Value edge = position, skipped;
    if (!wide.isRaw()) {
      emit.leaveIf(emit.unlikely(emit.ult(distance(position, farEnd), lanes)),
                   label, position);
    } else if (isFirst) {
      edge = emit.bitAnd(emit.add(position, backward ? lanes - 1 : 0),
                         -int64_t(lanes));
      skipped = distance(edge, position);
    }
    Value bits = toMask(testBlock(edge, lanes), lanes);
    if (mask) {
      set(mask->edge, edge);
      set(mask->stops, flip(bits));
      if (mask->passed)
        set(mask->passed, emit.constant(bits.getType(), -1));
    }
    leaveAtStop(edge, bits, skipped, /*isLikely=*/isFirst);
    return advance(edge, lanes);
  };

  return emit.join(emit.getIndexType(), [&](Value tail) {
    Value second = searchBlock(start, tail, /*isFirst=*/true);
    Value blocks = emit.index(longRunBlocks);
    emit.loop({}, {second, blocks}, [&](Value label, ValueRange now) {
      Value next = searchBlock(now[0], tail, /*isFirst=*/false);
      Value left = emit.sub(now[1], 1);
      emit.when(emit.likely(emit.ne(left, 0)),
                [&] { emit.repeat(label, {next, left}); });
      emit.repeat(label, {skipGroups(next), emit.add(blocks, 1)});
    });
    emit.unreachable();
  })[0];
}

void Search::searchTail(Value start) {
  // What is found here is in no carried block.
  mask = nullptr;
  if (emit.hasLaneMasks()) {
    Value left = distance(start, farEnd), all = emit.index(lanes);
    Value active = backward ? emit.laneRange(emit.sub(all, left), all, lanes)
                            : emit.laneRange(emit.index(0), left, lanes);
    leaveAtStop(
        start,
        toMask(emit.bitAnd(testBlock(start, lanes, active), active), lanes), {},
        /*isLikely=*/false);
    return emit.leave(done, scan.getTo());
  }
  unsigned count = std::max(4u, tailLanes / wide.elementBytes);
  emit.loop({}, start, [&](Value label, ValueRange position) {
    leaveAtLimit(position[0]);
    Value left = distance(position[0], farEnd);
    emit.leaveIf(emit.eq(left, 0), done, scan.getTo());
    emit.when(emit.ult(distance(nearEnd, farEnd), count), [&] {
      emit.leaveIf(
          emit.bitNot(emitScanBody(emit, scan, blockStart(position[0], 1))[0]),
          done, position);
      emit.repeat(label, advance(position[0], 1));
    });
    // The last block overlaps the one before it.
    Value skipped = emit.sub(emit.index(count), emit.min(left, count));
    Value edge = backward ? emit.add(position[0], skipped)
                          : emit.sub(position[0], skipped);
    leaveAtStop(edge, toMask(testBlock(edge, count), count), skipped,
                /*isLikely=*/false);
    emit.repeat(label, advance(edge, count));
  });
  emit.unreachable();
}

Value Search::emitAll() {
  if (std::optional<APInt> always = getConstantInteger(scan.getTest()))
    return always->isOne() ? scan.getTo() : scan.getFrom();

  origin = emit.index(0);
  if (wide.isRaw()) {
    origin = emit.shr(emit.getAddress(scan.getBuffers()[0]),
                      llvm::Log2_32(wide.elementBytes));
  } else {
    std::tie(nearEnd, farEnd) = wide.emitWindow();
    if (backward)
      std::swap(nearEnd, farEnd);
  }
  from = emit.add(scan.getFrom(), origin);
  limit = distance(scan.getFrom(), scan.getTo());

  return emit.join(emit.getIndexType(), [&](Value label) {
    done = label;
    Value position = scan.getFrom();
    emit.leaveIf(emit.unlikely(emit.eq(position, scan.getTo())), done,
                 position);
    for (unsigned count = countScalarTests(); count > 0; --count) {
      emit.leaveIf(
          emit.bitNot(emitScanBody(emit, scan, blockStart(position, 1))[0]),
          done, position);
      position = advance(position, 1);
      emit.leaveIf(emit.unlikely(emit.eq(position, scan.getTo())), done,
                   position);
    }

    Value stop = emit.join(emit.getIndexType(), [&](Value label) {
      found = label;
      Value start =
          position == scan.getFrom() ? from : emit.add(position, origin);
      Value rest = searchBlocks(mask ? tryCarriedMask(start) : start);
      if (wide.isRaw())
        emit.unreachable();
      else
        searchTail(rest);
    })[0];
    stop = emit.sub(stop, origin);
    // A branch here, unlike a select, adds nothing to the cursor's latency.
    emit.when(emit.unlikely(emit.ult(limit, distance(scan.getFrom(), stop))),
              [&] {
                emit.leave(done, knob("PIN", 1) ? emit.pin(scan.getTo())
                                                : scan.getTo());
              });
    emit.leave(done, stop);
  })[0];
}

Value mlir::joinir::emitSearch(WideScan &wide, const MaskUse &mask) {
  return Search(wide, mask).emitAll();
}
