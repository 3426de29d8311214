//===- Search.cpp - Finding where a scan stops ----------------------------===//
// From the cheapest way to the most general, each taken if the last finds no
// stop: the carried masks or a leading block, blocks of elements, groups of
// blocks once the run is long, and the end of the buffer.
//
// A memref is read up to its extent, not just up to `to`, so that the mask is
// of use to later scans; the result is cut back to `to`. A raw pointer is read
// in blocks that start with an element which the scalar loop would read, and
// that stay in its page: they are aligned, or their address is tested.
//
// A mask has the nearest element in its lowest bit, or going backward in its
// highest, so that one piece of code serves both directions.
//===----------------------------------------------------------------------===//

#include "Search.h"

#include "SetTests.h"
#include "joinir/Dialect/JoinIR/IR/ScanFacts.h"
#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"

using namespace mlir;
using namespace mlir::joinir;

/// After this many blocks a run is taken to be long.
static constexpr unsigned longRunBlocks = 4;
/// Near the end of a buffer, blocks are this small.
static constexpr unsigned tailLanes = 16;

namespace {
class Search {
public:
  Search(WideScan &wide, const MaskUse &use)
      : wide(wide), emit(wide.emit), scan(wide.scan), use(use), mask(use.mask),
        lanes(wide.plan.getLanes()), backward(scan.getBackward()) {}

  Value emitAll(Value position);

private:
  Value advance(Value position, Emitter::Operand count) {
    return backward ? emit.sub(position, count) : emit.add(position, count);
  }
  Value retreat(Value position, Value count) {
    return backward ? emit.add(position, count) : emit.sub(position, count);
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
  Value flip(Value bits) {
    uint64_t all = backward ? llvm::maskLeadingOnes<uint64_t>(lanes)
                            : llvm::maskTrailingOnes<uint64_t>(lanes);
    return use.isComplement ? emit.bitXor(bits, all) : bits;
  }
  Value get(Value variable) { return GetOp::create(emit, emit.loc, variable); }
  void set(Value variable, Value value) {
    SetOp::create(emit, emit.loc, variable, value);
  }

  SmallVector<Value> loadBlock(Value edge, unsigned count, Value active = {});
  Value test(ValueRange elements);
  Value testBlock(Value edge, unsigned count, Value active = {}) {
    return test(loadBlock(edge, count, active));
  }
  Value makeMask(Value bytes, const Mask &which);
  void carryBlock(Value edge, function_ref<Value(const Mask &)> getStops);
  Value getMisalignment(Value position, unsigned count);
  std::pair<Value, Value> skip(Value edge, Value bits, Value count);
  void stopAt(Value edge, Value bits);
  void leaveAtStop(Value edge, Value bits, bool isLikely);
  void leaveAtLimit(Value position);
  void cutAtLimit(Value stop);
  Value tryCarriedMask(Value start);
  Value tryMaskAhead(Value start);
  void leaveAtNearStop(Value edge, Value bits, unsigned count);
  Value tryLeadingBlock(Value start);
  void searchAligned(Value start);
  void searchUnaligned(Value start);
  Value skipGroups(Value position);
  Value searchBlocks(Value start);
  void searchTail(Value start);
  void searchFixed(unsigned length);

  WideScan &wide;
  VectorEmitter &emit;
  ScanOp scan;
  const MaskUse &use;
  const Mask *mask;
  const unsigned lanes;
  const bool backward;
  /// The first buffer's address, in elements.
  Value origin;
  /// What the carried block's positions have added to the scan's own.
  Value bias;
  Value from, limit;
  /// The ends of the memrefs' window, in the order in which a scan meets them.
  Value nearEnd, farEnd;
  /// Labels: `found` takes a stop that may lie past `to`, and `done` the
  /// result.
  Value found, done;
};
} // namespace

/// The elements of the block that is entered at `edge`.
SmallVector<Value> Search::loadBlock(Value edge, unsigned count, Value active) {
  Value start = blockStart(edge, count);
  return scan.isRaw() ? wide.loadAhead(start, count)
                      : wide.load(start, count, active);
}

/// The lanes at which the scan would stop.
Value Search::test(ValueRange elements) {
  Value passes = wide.widen(scan.getTest(), elements);
  return emit.bitNot(scan.getByteSet() ? passes : emit.freeze(passes));
}

/// How far a scan at `position` is into an aligned block of `count` elements.
Value Search::getMisalignment(Value position, unsigned count) {
  Value address = emit.add(origin, position);
  return emit.bitAnd(backward ? emit.sub(emit.index(0), address) : address,
                     count - 1);
}

/// An edge and stops for a block without its `count` nearest elements. A mask
/// that is walked keeps its bits in place.
std::pair<Value, Value> Search::skip(Value edge, Value bits, Value count) {
  if (!mask || !mask->passed)
    return {advance(edge, count), drop(bits, count)};
  return {edge,
          emit.bitAnd(bits, emit.shl(emit.constant(bits.getType(), -1),
                                     emit.resize(count, bits.getType())))};
}

/// Leaves with the nearest of `bits`, the stops in the block at `edge`.
void Search::stopAt(Value edge, Value bits) {
  Value stop = advance(edge, emit.countZeros(bits, backward));
  if (mask && mask->passed) {
    set(mask->lastStop, emit.add(stop, bias));
    Value below = emit.sub(bits, 1);
    set(mask->passed, *mask->stride ? emit.bitXor(bits, below)
                                    : emit.bitAnd(emit.bitNot(bits), below));
  }
  emit.leave(found, stop);
}

void Search::leaveAtStop(Value edge, Value bits, bool isLikely) {
  Value any = emit.ne(bits, 0);
  emit.when(isLikely ? emit.likely(any) : any, [&] { stopAt(edge, bits); });
}

Value Search::makeMask(Value bytes, const Mask &which) {
  return toMask(emitSetTest(emit, bytes, ~*which.bytes), lanes);
}

/// Carries the block at `edge` from now on, with the masks that `getStops`
/// gives.
void Search::carryBlock(Value edge,
                        function_ref<Value(const Mask &)> getStops) {
  set(use.block->edge, emit.add(edge, bias));
  for (const Mask &each : use.block->masks) {
    set(each.stops, getStops(each));
    if (each.passed)
      set(each.passed, emit.constant(emit.getI64Type(), -1));
  }
  if (!use.block->edgeAhead)
    return;
  Value next = advance(edge, lanes);
  emit.when(emit.likely(emit.ule(emit.index(lanes), distance(next, farEnd))),
            [&] {
              Value bytes = loadBlock(next, lanes)[0];
              set(use.block->edgeAhead, next);
              for (const Mask &each : use.block->masks)
                set(each.stopsAhead, makeMask(bytes, each));
            });
}

void Search::leaveAtLimit(Value position) {
  emit.leaveIf(emit.unlikely(emit.ule(limit, distance(from, position))), done,
               scan.getTo());
}

/// As `leaveAtLimit`, but one comparison rules out nearly all cuts, and it
/// stays a branch, which unlike a select adds nothing to the cursor's latency.
void Search::cutAtLimit(Value stop) {
  std::optional<APInt> constant = getConstantInteger(limit);
  if (constant && constant->isNegative())
    return;
  Value to = scan.getTo();
  // In a memref, positions do not wrap around.
  Value mayBeCut = scan.isRaw() ? emit.compare(Emitter::Predicate::sge,
                                               distance(to, stop), 0)
                   : backward   ? emit.ule(stop, to)
                                : emit.ule(to, stop);
  emit.when(emit.unlikely(mayBeCut), [&] {
    emit.leaveIf(emit.ule(limit, distance(from, stop)), done, emit.pin(to));
  });
}

/// Returns where the search must go on.
Value Search::tryCarriedMask(Value start) {
  Value edge = emit.sub(get(use.block->edge), bias),
        bits = flip(get(mask->stops));
  if (mask->passed) {
    unsigned walk = *wide.plan.getWalk(), more = walk - *mask->stride;
    Value isNext =
        emit.eq(emit.add(from, bias), emit.add(get(mask->lastStop), walk));
    emit.when(emit.likely(isNext), [&] {
      Value passed = emit.bitOr(emit.shl(get(mask->passed), more), more);
      leaveAtStop(edge, emit.bitAnd(bits, emit.bitNot(passed)),
                  /*isLikely=*/true);
    });
  }
  return emit.join(emit.getIndexType(), [&](Value next) {
    Value skipped = distance(edge, start);
    emit.leaveIf(emit.unlikely(emit.ule(emit.index(lanes), skipped)), next,
                 start);
    auto [base, rest] = skip(edge, bits, skipped);
    leaveAtStop(base, rest, /*isLikely=*/true);
    Value after = advance(edge, lanes);
    // A memref may be read past the limit, but a pointer may not.
    if (scan.isRaw())
      leaveAtLimit(after);
    emit.leave(next, after);
  })[0];
}

/// Likewise.
Value Search::tryMaskAhead(Value start) {
  return emit.join(emit.getIndexType(), [&](Value next) {
    Value edge = get(use.block->edgeAhead), skipped = distance(edge, start);
    emit.leaveIf(emit.unlikely(emit.ule(emit.index(lanes), skipped)), next,
                 start);
    auto [base, bits] = skip(edge, flip(get(mask->stopsAhead)), skipped);
    emit.when(emit.likely(emit.ne(bits, 0)), [&, base = base, bits = bits] {
      carryBlock(edge, [&](const Mask &each) { return get(each.stopsAhead); });
      stopAt(base, bits);
    });
    emit.leave(next, advance(edge, lanes));
  })[0];
}

/// As `leaveAtStop`, for a block of `count` elements that is not carried.
void Search::leaveAtNearStop(Value edge, Value bits, unsigned count) {
  if (!wide.plan.getJump() || count != wide.plan.getLead())
    return leaveAtStop(edge, bits, /*isLikely=*/true);
  emit.when(emit.likely(emit.ne(bits, 0)), [&] {
    // A branch for each bit of the length takes far less code than a table of
    // jumps, and is predicted better.
    Value length = emit.countZeros(bits, backward), stop = edge;
    for (unsigned bit = count / 2; bit != 0; bit /= 2)
      stop = emit.join(emit.getIndexType(), [&](Value label) {
        emit.leaveIf(emit.eq(emit.bitAnd(length, bit), 0), label, stop);
        emit.leave(label, emit.pinHere(advance(stop, bit)));
      })[0];
    emit.leave(found, stop);
  });
}

/// Returns where the search must go on.
Value Search::tryLeadingBlock(Value start) {
  unsigned count = wide.plan.getLead();
  return emit.join(emit.getIndexType(), [&](Value next) {
    Value fits = scan.isRaw()
                     ? wide.emitStaysInPage(blockStart(start, count), count)
                     : emit.ule(emit.index(count), distance(start, farEnd));
    emit.leaveIf(emit.unlikely(emit.bitNot(fits)), next, start);
    Value bits = toMask(testBlock(start, count), count);
    leaveAtNearStop(start, bits, count);
    Value after = advance(start, count);
    leaveAtLimit(after);
    emit.leave(next, after);
  })[0];
}

/// For one raw pointer whose mask is not carried.
void Search::searchAligned(Value start) {
  Value skipped = getMisalignment(start, lanes);
  emit.loop({}, {retreat(start, skipped), skipped},
            [&](Value label, ValueRange now) {
              leaveAtStop(advance(now[0], now[1]),
                          drop(toMask(testBlock(now[0], lanes), lanes), now[1]),
                          /*isLikely=*/false);
              Value next = advance(now[0], lanes);
              leaveAtLimit(next);
              emit.repeat(label, {next, emit.index(0)});
            });
}

/// Near the end of a page this takes single elements, or leaves them to the
/// loop. It is the least code, and also serves several pointers, which have no
/// aligned blocks in common.
void Search::searchUnaligned(Value start) {
  emit.loop({}, start, [&](Value label, ValueRange now) {
    auto goOn = [&](unsigned count) {
      Value next = advance(now[0], count);
      leaveAtLimit(next);
      emit.repeat(label, next);
    };
    emit.when(
        emit.likely(wide.emitStaysInPage(blockStart(now[0], lanes), lanes)),
        [&] {
          leaveAtNearStop(now[0], toMask(testBlock(now[0], lanes), lanes),
                          lanes);
          goOn(lanes);
        });
    if (ScanFacts::of(scan).isOptional)
      return emit.leave(done, now);
    emit.leaveIf(
        emit.bitNot(emitScanBody(emit, scan, blockStart(now[0], 1))[0]), done,
        now);
    goOn(1);
  });
}

/// Steps over aligned groups of blocks that have no stop. `position` must be at
/// least a group past `from`, since the first group may start before it.
Value Search::skipGroups(Value position) {
  unsigned blocks = wide.plan.getGroup(), size = blocks * lanes;
  Value start =
      retreat(position, getMisalignment(position, scan.isRaw() ? size : lanes));
  Value room = scan.isRaw() ? limit : emit.min(limit, distance(from, farEnd));
  // Else LLVM would take this sum apart, and redo it in each trip.
  Value end = emit.pin(advance(from, room));
  return emit.loop(
      emit.getIndexType(), start, [&](Value label, ValueRange edge) {
        emit.leaveIf(emit.unlikely(emit.ult(distance(edge[0], end), size)),
                     label, edge);
        Value stops = testBlock(edge[0], lanes);
        for (unsigned block = 1; block < blocks; ++block)
          stops = emit.bitOr(stops,
                             testBlock(advance(edge[0], block * lanes), lanes));
        emit.leaveIf(emit.ne(emit.toBits(emit.foldLanes(
                                 stops, lanes * wide.elementBytes)),
                             0),
                     label, edge);
        emit.repeat(label, advance(edge[0], size));
      })[0];
}

/// Returns where less than a block of a memref is left.
Value Search::searchBlocks(Value start) {
  return emit.join(emit.getIndexType(), [&](Value tail) {
    auto searchBlock = [&](Value edge, Value skipped) {
      if (!scan.isRaw())
        emit.leaveIf(emit.unlikely(emit.ult(distance(edge, farEnd), lanes)),
                     tail, edge);
      SmallVector<Value> elements = loadBlock(edge, lanes);
      Value bits = toMask(test(elements), lanes);
      auto [base, ahead] =
          skipped ? skip(edge, bits, skipped) : std::pair(edge, bits);
      Value any = emit.ne(ahead, 0);
      emit.when(emit.likely(any), [&, base = base, ahead = ahead] {
        if (mask)
          carryBlock(edge, [&](const Mask &each) {
            return &each == mask ? flip(bits) : makeMask(elements[0], each);
          });
        stopAt(base, ahead);
      });
      Value next = advance(edge, lanes);
      leaveAtLimit(next);
      return next;
    };

    Value skipped = scan.isRaw() ? getMisalignment(start, lanes) : Value();
    Value second =
        searchBlock(skipped ? retreat(start, skipped) : start, skipped);
    if (wide.plan.getGroup() == 1) {
      emit.loop({}, second, [&](Value label, ValueRange now) {
        emit.repeat(label, searchBlock(now[0], {}));
      });
      return emit.unreachable();
    }
    Value blocks = emit.index(std::max(longRunBlocks, wide.plan.getGroup()));
    emit.loop({}, {second, blocks}, [&](Value label, ValueRange now) {
      Value next = searchBlock(now[0], {}), left = emit.sub(now[1], 1);
      emit.when(emit.likely(emit.ne(left, 0)),
                [&] { emit.repeat(label, {next, left}); });
      next = skipGroups(next);
      leaveAtLimit(next);
      emit.repeat(label, {next, emit.add(blocks, 1)});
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
        toMask(emit.bitAnd(testBlock(start, lanes, active), active), lanes),
        /*isLikely=*/false);
    return emit.leave(done, scan.getTo());
  }
  unsigned count = std::min(lanes, std::max(4u, tailLanes / wide.elementBytes));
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
    Value edge = retreat(position[0], skipped);
    leaveAtStop(position[0],
                drop(toMask(testBlock(edge, count), count), skipped),
                /*isLikely=*/false);
    emit.repeat(label, advance(edge, count));
  });
  emit.unreachable();
}

/// One block of just the right size, or two that overlap. LLVM turns a test for
/// equality on such a block into a comparison of words.
void Search::searchFixed(unsigned length) {
  // What is found here is in no carried block.
  mask = nullptr;
  Value to = scan.getTo();
  emit.when(emit.unlikely(
                emit.bitOr(emit.ne(limit, length),
                           emit.compare(Emitter::Predicate::sgt, to, farEnd))),
            [&] { emit.leave(done, emitScalarScan(emit, scan)[0]); });
  found = done;
  unsigned count = llvm::bit_floor(length);
  leaveAtStop(from, toMask(testBlock(from, count), count), /*isLikely=*/false);
  if (count != length) {
    Value edge = emit.sub(to, count);
    leaveAtStop(edge, toMask(testBlock(edge, count), count),
                /*isLikely=*/false);
  }
  emit.leave(done, to);
}

Value Search::emitAll(Value position) {
  if (std::optional<APInt> always = getConstantInteger(scan.getTest()))
    return always->isOne() ? scan.getTo() : scan.getFrom();

  origin = wide.emitOrigin();
  bias = mask && use.block->isAbsolute ? origin : emit.index(0);
  if (!scan.isRaw()) {
    std::tie(nearEnd, farEnd) = wide.emitWindow();
    if (backward)
      std::swap(nearEnd, farEnd);
  }
  from = scan.getFrom();
  limit = distance(scan.getFrom(), scan.getTo());

  return emit.join(emit.getIndexType(), [&](Value label) {
    done = label;
    if (unsigned length = wide.plan.getLength())
      return searchFixed(length);
    Value stop = emit.join(emit.getIndexType(), [&](Value label) {
      found = label;
      if (mask)
        position = tryCarriedMask(position);
      if (mask && mask->stopsAhead)
        position = tryMaskAhead(position);
      bool isUniform = scan.isRaw() && !mask && wide.plan.getLead() == lanes;
      if (!mask && wide.plan.getLead() && !isUniform)
        position = tryLeadingBlock(position);
      if (!scan.isRaw())
        return searchTail(searchBlocks(position));
      if (isUniform || scan.getBuffers().size() > 1 || scan.getStride() > 1)
        searchUnaligned(position);
      else if (!mask && wide.plan.getGroup() == 1)
        searchAligned(position);
      else
        searchBlocks(position);
      emit.unreachable();
    })[0];
    cutAtLimit(stop);
    emit.leave(done, stop);
  })[0];
}

Value mlir::joinir::emitSearch(WideScan &wide, const MaskUse &mask,
                               Value start) {
  return Search(wide, mask).emitAll(start);
}
