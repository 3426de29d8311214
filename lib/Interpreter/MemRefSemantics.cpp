//===- MemRefSemantics.cpp - Allocate, view and access memory -------------===//
#include "BuiltinSemantics.h"
#include "Views.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::joinir;

static FailureOr<MemRef> allocateMemRef(Operation *op, Buffer::Kind kind,
                                        MemRefType type,
                                        ArrayRef<int64_t> sizes) {
  if (!type.getLayout().isIdentity())
    return op->emitOpError("has a layout, which the interpreter cannot "
                           "allocate");
  return allocate(op, kind, type.getElementType(), sizes);
}

FailureOr<MemRef> Interpreter::getGlobal(Operation *op) {
  if (auto found = globals.find(op); found != globals.end())
    return found->second;

  auto global = cast<memref::GlobalOp>(op);
  if (global.isExternal())
    return global.emitOpError("is defined outside the program");
  MemRefType type = global.getType();
  FailureOr<MemRef> memory = allocateMemRef(
      op, global.getConstant() ? Buffer::Kind::Constant : Buffer::Kind::Global,
      type, type.getShape());
  if (failed(memory))
    return failure();

  if (!global.isUninitialized() &&
      failed(initialize(op, *memory,
                        cast<ElementsAttr>(global.getInitialValueAttr()))))
    return failure();
  return globals[op] = *memory;
}

template <typename AllocOp, Buffer::Kind Kind>
static Outcome runAlloc(AllocOp op, Frame &frame) {
  MemRefType type = op.getType();
  FailureOr<MemRef> memRef = allocateMemRef(
      op, Kind, type, resolve(type.getShape(), op.getDynamicSizes(), frame));
  if (succeeded(memRef) && Kind == Buffer::Kind::Stack)
    frame.addStackBuffer(memRef->buffer);
  frame.getInterpreter().numHeapBuffers += Kind == Buffer::Kind::Heap;
  return setView(op, std::move(memRef), frame);
}

static LogicalResult deallocate(Operation *op, Buffer &buffer) {
  if (buffer.isReleased())
    return op->emitOpError("frees memory whose life has ended");
  if (buffer.getKind() != Buffer::Kind::Heap)
    return op->emitOpError("frees memory that 'memref.alloc' did not give");
  buffer.release();
  return success();
}

static Outcome runRealloc(memref::ReallocOp op, Frame &frame) {
  MemRef source = frame.get(op.getSource()).getMemRef();
  MemRefType type = op.getType();
  FailureOr<MemRef> target = allocateMemRef(
      op, Buffer::Kind::Heap, type,
      resolve(type.getShape(), op->getOperands().drop_front(), frame));
  if (failed(target) ||
      failed(copy(op, type.getElementType(), source, *target,
                  std::min(source.sizes[0], target->sizes[0]))) ||
      failed(deallocate(op, *source.buffer)))
    return failure();
  return setView(op, std::move(target), frame);
}

static void addAllocation(Semantics &semantics) {
  semantics.add(runAlloc<memref::AllocOp, Buffer::Kind::Heap>);
  semantics.add(runAlloc<memref::AllocaOp, Buffer::Kind::Stack>);
  semantics.add(runRealloc);
  semantics.add([](memref::DeallocOp op, Frame &frame) {
    --frame.getInterpreter().numHeapBuffers;
    return deallocate(op, *frame.get(op.getMemref()).getMemRef().buffer);
  });
  semantics.add([](memref::AllocaScopeOp op, Frame &frame) {
    size_t stackSize = frame.getStackSize();
    Outcome outcome =
        frame.runForResults<memref::AllocaScopeReturnOp>(op.getBodyRegion());
    frame.releaseStack(stackSize);
    return outcome;
  });
  semantics.add([](memref::GetGlobalOp op, Frame &frame) {
    Interpreter &interpreter = frame.getInterpreter();
    Operation *global = interpreter.getSymbolTables().lookupNearestSymbolFrom(
        op, op.getNameAttr());
    return setView(op, interpreter.getGlobal(global), frame);
  });
}

static Outcome runLoad(memref::LoadOp op, Frame &frame) {
  return loadElement(op, op.getMemRef(), op.getIndices(), frame);
}

/// The value may be poison; the address may not.
static Outcome runStore(memref::StoreOp op, Frame &frame) {
  for (Value address : op->getOperands().drop_front())
    if (failed(frame.getDefined(address, op, "writes through")))
      return failure();
  Value value = op.getValueToStore();
  return frame.get(op.getMemRef())
      .getMemRef()
      .store(op, value.getType(), getIndices(op.getIndices(), frame),
             frame.get(value));
}

static Outcome runCopy(memref::CopyOp op, Frame &frame) {
  const MemRef &source = frame.get(op.getSource()).getMemRef();
  const MemRef &target = frame.get(op.getTarget()).getMemRef();
  if (source.sizes != target.sizes)
    return op.emitOpError("copies between memrefs of different shapes");
  return copy(op, op.getSource().getType().getElementType(), source, target,
              source.sizes);
}

static Outcome runSubView(memref::SubViewOp op, Frame &frame) {
  return setView(op,
                 slice(op, frame.get(op.getSource()).getMemRef(),
                       op.getDroppedDims(), frame),
                 frame);
}

static Outcome runReinterpretCast(memref::ReinterpretCastOp op, Frame &frame) {
  MemRef view = frame.get(op.getSource()).getMemRef();
  view.offset = resolve(op.getStaticOffsets(), op.getOffsets(), frame)[0];
  view.sizes = resolve(op.getStaticSizes(), op.getSizes(), frame);
  view.strides = resolve(op.getStaticStrides(), op.getStrides(), frame);
  return setView(op, std::move(view), frame);
}

static Outcome runView(memref::ViewOp op, Frame &frame) {
  const MemRef &source = frame.get(op.getSource()).getMemRef();
  MemRef view = MemRef::contiguous(
      source.buffer, resolve(op.getType().getShape(), op.getSizes(), frame));
  view.origin = source.origin + frame.get(op.getByteShift()).getIndex();
  return setView(op, std::move(view), frame);
}

static Outcome runTranspose(memref::TransposeOp op, Frame &frame) {
  MemRef view = frame.get(op.getIn()).getMemRef();
  view.sizes = applyPermutationMap<int64_t>(op.getPermutation(), view.sizes);
  view.strides =
      applyPermutationMap<int64_t>(op.getPermutation(), view.strides);
  return setView(op, std::move(view), frame);
}

static Outcome runExpandShape(memref::ExpandShapeOp op, Frame &frame) {
  const MemRef &source = frame.get(op.getSrc()).getMemRef();
  MemRef view = source;
  view.sizes = resolve(op.getStaticOutputShape(), op.getOutputShape(), frame);
  view.strides.assign(view.sizes.size(), 1);
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
    int64_t stride = source.strides[dim];
    for (int64_t part : llvm::reverse(group)) {
      view.strides[part] = stride;
      stride *= view.sizes[part];
    }
  }
  return setView(op, std::move(view), frame);
}

static Outcome runCollapseShape(memref::CollapseShapeOp op, Frame &frame) {
  const MemRef &source = frame.get(op.getSrc()).getMemRef();
  MemRef view{source.buffer, source.origin, source.offset, {}, {}};
  for (const ReassociationIndices &group : op.getReassociationIndices()) {
    view.sizes.push_back(1);
    view.strides.push_back(1);
    for (int64_t part : group) {
      view.sizes.back() *= source.sizes[part];
      if (source.sizes[part] != 1)
        view.strides.back() = source.strides[part];
    }
  }
  return setView(op, std::move(view), frame);
}

template <typename Op>
static Outcome runSameView(Op op, Frame &frame) {
  return setView(op, frame.get(op->getOperand(0)).getMemRef(), frame);
}

static Outcome runExtractMetadata(memref::ExtractStridedMetadataOp op,
                                  Frame &frame) {
  const MemRef &source = frame.get(op.getSource()).getMemRef();
  RuntimeValues results = {MemRef{source.buffer, source.origin, 0, {}, {}},
                           RuntimeValue::index(source.offset)};
  for (int64_t entry :
       llvm::concat<const int64_t>(source.sizes, source.strides))
    results.push_back(RuntimeValue::index(entry));
  frame.setAll(op.getResults(), results);
  return Outcome::next();
}

static void addQueries(Semantics &semantics) {
  semantics.add(memref::DimOp::getOperationName(), runDim);
  semantics.add(runExtractMetadata);
  semantics.add([](memref::RankOp op, Frame &frame) {
    size_t rank = frame.get(op.getMemref()).getMemRef().sizes.size();
    return frame.give(op, APInt(64, rank));
  });
  semantics.add([](memref::ExtractAlignedPointerAsIndexOp op, Frame &frame) {
    const MemRef &source = frame.get(op.getSource()).getMemRef();
    auto start = reinterpret_cast<intptr_t>(source.buffer->getBytes().data());
    return frame.give(op, RuntimeValue::index(start + source.origin));
  });
}

void mlir::joinir::populateMemRefSemantics(Semantics &semantics) {
  addAllocation(semantics);
  addQueries(semantics);

  semantics.add(runLoad);
  semantics.addPoisonAware(runStore);
  semantics.add(runCopy);
  semantics.add([](memref::PrefetchOp, Frame &) { return Outcome::next(); });

  semantics.add(runSubView);
  semantics.add(runReinterpretCast);
  semantics.add(runView);
  semantics.add(runTranspose);
  semantics.add(runExpandShape);
  semantics.add(runCollapseShape);
  semantics.add(runSameView<memref::CastOp>);
  semantics.add(runSameView<memref::MemorySpaceCastOp>);
  semantics.add(runSameView<memref::AssumeAlignmentOp>);
}
