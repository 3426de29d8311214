//===- Overlap.cpp - Whether a write may change what a scan reads ---------===//
// Few buffers can be told apart at compile time, so these compare addresses at
// run time. For memrefs the answer is invariant, and LLVM hoists it.
//===----------------------------------------------------------------------===//

#include "Overlap.h"

#include "joinir/Analysis/Effects.h"
#include "joinir/Analysis/ReadingAhead.h"
#include "mlir/Analysis/AliasAnalysis/LocalAliasAnalysis.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

static bool mayWriteMemory(Operation *root) {
  return !root->hasTrait<OpTrait::IsTerminator>() &&
         root->walk([](Operation *op) {
               return mayChangeMemory(op) ? WalkResult::interrupt()
                                          : WalkResult::advance();
             })
             .wasInterrupted();
}

SmallVector<Operation *> mlir::joinir::findWrites(LoopOp loop) {
  SmallVector<Operation *> writes;
  loop.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isControlFlow(op))
      return WalkResult::advance();
    if (mayWriteMemory(op))
      writes.push_back(op);
    return WalkResult::skip();
  });
  return writes;
}

/// The address and the size in bytes of a buffer that lies in one piece.
static std::optional<std::pair<Value, Value>> emitExtent(VectorEmitter &emit,
                                                         Value buffer) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  if (!type || (type.getRank() != 1 && !type.getLayout().isIdentity()) ||
      checkReadingAhead(type, buffer.getParentRegion()->getParentOp()) ||
      !(isScanElement(type.getElementType()) ||
        type.getElementType().isIndex()))
    return std::nullopt;
  Value first = emit.getAddress(buffer),
        bytes = emit.index(getStorageBytes(type.getElementType()));
  for (int64_t dimension = 0; dimension < type.getRank(); ++dimension)
    bytes = emit.mul(
        bytes, emit.createOrFold<memref::DimOp>(emit.loc, buffer, dimension));
  return std::pair(first, bytes);
}

/// Whether the memref `written` may share memory with any of `buffers`.
static Value emitOverlap(VectorEmitter &emit, Value written,
                         ValueRange buffers) {
  Value overlaps = emit.boolean(false);
  for (Value buffer : buffers) {
    if (LocalAliasAnalysis().alias(written, buffer).isNo())
      continue;
    auto a = emitExtent(emit, written), b = emitExtent(emit, buffer);
    if (!a || !b)
      return emit.boolean(true);
    Value ahead = emit.getDistance(a->first, b->first),
          behind = emit.sub(emit.index(0), ahead);
    overlaps = emit.bitOr(overlaps, emit.bitOr(emit.ult(ahead, a->second),
                                               emit.ult(behind, b->second)));
  }
  return overlaps;
}

Value mlir::joinir::emitStoresOverlap(VectorEmitter &emit, ScanOp scan) {
  if (isa<MemRefType>(scan.getDestination().getType()))
    return emitOverlap(emit, scan.getDestination(), scan.getBuffers());
  unsigned size = scan.getStoredValue().getType().getIntOrFloatBitWidth() / 8;
  Value source = emit.getAddress(scan.getBuffers()[0]),
        target = emit.getAddress(scan.getDestination());
  Value ahead = emit.getDistance(
      source, emit.add(target, emit.mul(scan.getDestinationOffset(), size)));
  Value apart = emit.min(ahead, emit.sub(emit.index(0), ahead));
  Value length = scan.getBackward() ? emit.sub(scan.getFrom(), scan.getTo())
                                    : emit.sub(scan.getTo(), scan.getFrom());
  return emit.ult(emit.binary(Opcode::DivU, apart, size), length);
}

Value mlir::joinir::emitWritesTo(VectorEmitter &emit, Operation *write,
                                 ValueRange buffers) {
  if (auto store = dyn_cast<memref::StoreOp>(write))
    return emitOverlap(emit, store.getMemRef(), buffers);
  if (auto scan = dyn_cast<ScanOp>(write))
    return emitOverlap(emit, scan.getDestination(), buffers);
  return emit.boolean(true);
}

Value mlir::joinir::emitWritesNear(VectorEmitter &emit, Operation *write,
                                   Value address, int64_t reach) {
  auto store = dyn_cast<LLVM::StoreOp>(write);
  if (!store || store.getOrdering() != LLVM::AtomicOrdering::not_atomic ||
      store.getVolatile_() ||
      store.getAddr().getType().getAddressSpace() != 0 ||
      !(isScanElement(store.getValue().getType()) ||
        isa<LLVM::LLVMPointerType>(store.getValue().getType())))
    return emit.boolean(true);
  // Such a store is at most 8 bytes long.
  reach += 8;
  return emit.ult(
      emit.add(emit.getDistance(address, emit.getAddress(store.getAddr())),
               reach),
      2 * reach);
}
