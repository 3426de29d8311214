//===- ExpandScans.cpp - Scans as scalar loops ----------------------------===//

#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::joinir;

SmallVector<Value> mlir::joinir::emitScanBody(Emitter &emit, ScanOp scan,
                                              Value position) {
  IRMapping mapping;
  for (auto [index, element] :
       llvm::enumerate(scan.getBody()->getArguments())) {
    Value at = index ? emit.add(position, scan.getOffsets()[index - 1])
                     : emit.mul(position, scan.getStride());
    mapping.map(element,
                emit.load(scan.getBuffers()[index], element.getType(), at));
  }
  for (Operation &op : scan.getBody()->without_terminator())
    emit.clone(op, mapping);
  return llvm::map_to_vector(
      scan.getBody()->back().getOperands(),
      [&](Value value) { return mapping.lookupOrDefault(value); });
}

SmallVector<Value> mlir::joinir::getInitialState(ScanOp scan) {
  SmallVector<Value> state = {scan.getFrom()};
  llvm::append_range(state, scan.getSeeds());
  return state;
}

SmallVector<Value> mlir::joinir::emitScalarStep(Emitter &emit, ScanOp scan,
                                                ValueRange state, Value label) {
  SmallVector<Value> next = {emit.add(state[0], scan.getBackward() ? -1 : 1)};
  Value position = scan.getBackward() ? next[0] : state[0];
  SmallVector<Value> yielded = emitScanBody(emit, scan, position);
  emit.leaveIf(emit.bitNot(yielded[0]), label, state);
  for (auto [index, scale] : llvm::enumerate(scan.getScales()))
    next.push_back(
        emit.add(emit.mul(state[index + 1], scale), yielded[index + 1]));
  if (scan.getDestination())
    emit.store(yielded.back(), scan.getDestination(),
               emit.add(position, scan.getDestinationOffset()));
  return next;
}

SmallVector<Value> mlir::joinir::emitScalarScan(Emitter &emit, ScanOp scan,
                                                ValueRange state) {
  return emit.loop(scan.getResultTypes(),
                   state.empty() ? getInitialState(scan)
                                 : llvm::to_vector(state),
                   [&](Value label, ValueRange now) {
                     emit.leaveIf(emit.eq(now[0], scan.getTo()), label, now);
                     emit.repeat(label, emitScalarStep(emit, scan, now, label));
                   });
}

Value mlir::joinir::emitScalarLookup(Emitter &emit, LookupOp lookup) {
  Value byte = lookup.getValue();
  return emit.join(byte.getType(), [&](Value label) {
    if (lookup.getSet() != ~ByteSet())
      emit.leaveIf(emit.bitNot(emit.inSet(byte, lookup.getSet())), label, byte);
    Value position =
        emit.add(lookup.getOffset(), emit.resize(byte, emit.getIndexType()));
    emit.leave(label, emit.load(lookup.getTable(), byte.getType(), position));
  })[0];
}

/// A pass on one function cannot add a global, so this selects between words
/// that each hold eight entries.
static Value emitChoices(Emitter &emit, MapByteOp map) {
  Value byte = emit.resize(map.getValue(), emit.getI64Type()), word;
  for (unsigned first = 0; first < 256; first += 8) {
    Value entries =
        emit.constant(byte.getType(),
                      llvm::support::endian::read64le(&map.getTable()[first]));
    word = word ? emit.select(emit.ult(byte, first), word, entries) : entries;
  }
  return emit.resize(emit.shr(word, emit.mul(emit.bitAnd(byte, 7), 8)),
                     map.getType());
}

void mlir::joinir::expandScanOps(Operation *root) {
  // In post-order, so that a scan's body is expanded before it is copied.
  root->walk([](Operation *op) {
    if (!isa<InSetOp, MapByteOp, LookupOp, ScanOp>(op))
      return;
    Emitter emit(op);
    if (auto test = dyn_cast<InSetOp>(op)) {
      test.replaceAllUsesWith(emit.inSet(test.getValue(), test.getSet()));
    } else if (auto map = dyn_cast<MapByteOp>(op)) {
      map.replaceAllUsesWith(emitChoices(emit, map));
    } else if (auto lookup = dyn_cast<LookupOp>(op)) {
      lookup.replaceAllUsesWith(emitScalarLookup(emit, lookup));
    } else {
      op->replaceAllUsesWith(emitScalarScan(emit, cast<ScanOp>(op)));
    }
    op->erase();
  });
}
