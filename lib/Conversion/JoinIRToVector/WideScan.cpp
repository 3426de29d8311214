//===- WideScan.cpp - A scan's body on many elements at once --------------===//

#include "WideScan.h"

#include "SetTests.h"
#include "Tables.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::joinir;

Value WideScan::emitOrigin() {
  Type element = scan.getBody()->getArgumentTypes()[0];
  return emit.shr(emit.getAddress(scan.getBuffers()[0]),
                  llvm::Log2_32(element.getIntOrFloatBitWidth() / 8));
}

std::pair<Value, Value> WideScan::emitWindow() {
  auto getSize = [&](Value buffer) {
    return emit.createOrFold<memref::DimOp>(emit.loc, buffer, 0);
  };
  Value zero = emit.index(0), first = zero,
        last = getSize(scan.getBuffers()[0]);
  for (auto [buffer, offset] :
       llvm::zip(scan.getBuffers().drop_front(), scan.getOffsets())) {
    first = emit.binary(Opcode::MaxS, first, emit.sub(zero, offset));
    last = emit.binary(Opcode::MinS, last, emit.sub(getSize(buffer), offset));
  }
  return {first, last};
}

SmallVector<Value> WideScan::load(Value position, unsigned lanes,
                                  Value active) {
  SmallVector<Value> elements;
  for (auto [index, type] :
       llvm::enumerate(scan.getBody()->getArgumentTypes())) {
    Value at =
        index ? emit.add(position, scan.getOffsets()[index - 1]) : position;
    // Elements past the run may never have been written.
    elements.push_back(emit.freeze(emit.loadLanes(
        scan.getBuffers()[index], VectorType::get(lanes, type), at, active)));
  }
  return elements;
}

Value WideScan::emitPointer(unsigned index, Value position) {
  return emit.elementPointer(
      scan.getBuffers()[index], scan.getBody()->getArgumentTypes()[index],
      index ? emit.add(position, scan.getOffsets()[index - 1])
            : emit.mul(position, scan.getStride()));
}

SmallVector<Value> WideScan::loadAhead(Value position, unsigned lanes) {
  SmallVector<Value> elements;
  for (auto [index, type] : llvm::enumerate(scan.getBody()->getArgumentTypes()))
    elements.push_back(emit.thin(
        emit.loadAhead(emitPointer(index, position),
                       VectorType::get(lanes * scan.getStride(), type)),
        scan.getStride()));
  return elements;
}

Value WideScan::emitStaysInPage(Value position, unsigned lanes) {
  unsigned page = emit.getProtectionBytes();
  Value fits = emit.boolean(true);
  for (auto [index, type] : llvm::enumerate(scan.getBody()->getArgumentTypes()))
    fits = emit.bitAnd(
        fits,
        emit.ule(emit.bitAnd(emit.getAddress(emitPointer(index, position)),
                             page - 1),
                 page - lanes * scan.getStride() *
                            type.getIntOrFloatBitWidth() / 8));
  return fits;
}

Value WideScan::widen(Value value, ValueRange elements) {
  unsigned lanes = cast<VectorType>(elements[0].getType()).getNumElements();
  DenseMap<Value, Value> wide;
  for (auto [element, vector] :
       llvm::zip(scan.getBody()->getArguments(), elements))
    wide[element] = vector;
  auto remember = [&](Value scalar, Value vector) {
    return wide[scalar] = vector;
  };
  auto get = [&](auto &self, Value scalar) -> Value {
    if (Value found = wide.lookup(scalar))
      return found;
    if (scalar.getParentBlock() != scan.getBody())
      return remember(scalar, emit.splat(scalar, lanes));
    Operation *op = scalar.getDefiningOp();
    unsigned number = cast<OpResult>(scalar).getResultNumber();
    if (op->getNumOperands() == 0)
      return remember(scalar,
                      emit.splat(emit.clone(*op)->getResult(number), lanes));
    if (auto lookup = dyn_cast<LookupOp>(op))
      return remember(scalar,
                      emitLookup(emit, lookup, self(self, lookup.getValue())));
    auto operands = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return self(self, operand); });
    if (auto test = dyn_cast<InSetOp>(op))
      return remember(scalar, emitSetTest(emit, operands[0], test.getSet()));
    if (auto map = dyn_cast<MapByteOp>(op))
      return remember(scalar, emitMap(emit, map, operands[0]));
    Operation *copy = emit.clone(*op);
    copy->setOperands(operands);
    for (Value result : copy->getResults())
      result.setType(VectorType::get(lanes, result.getType()));
    return remember(scalar, copy->getResult(number));
  };
  return get(get, value);
}
