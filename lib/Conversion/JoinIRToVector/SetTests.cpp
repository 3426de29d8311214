//===- SetTests.cpp - Testing bytes against a set -------------------------===//

#include "SetTests.h"

#include "joinir/Dialect/JoinIR/Utils/ExpandScans.h"
#include "joinir/Scan/Plan/SetMethod.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::joinir;

/// Indices for a shuffle by the low nibble. x86 masks them itself, but gives 0
/// from 128 up, which does no harm if no member is there.
static Value getColumns(VectorEmitter &emit, Value bytes, const ByteSet &set) {
  return emit.isa >= VectorISA::SSSE3 && set.isAscii() ? bytes
                                                       : emit.bitAnd(bytes, 15);
}

static Value emitOneShuffle(VectorEmitter &emit, Value bytes,
                            const ByteSet &set) {
  std::array<uint8_t, 16> table;
  // No byte equals an entry whose low nibble differs from its index.
  for (unsigned column = 0; column < 16; ++column)
    table[column] = column ^ 1;
  for (uint8_t byte : set.members())
    table[byte & 15] = byte;
  return emit.eq(emit.shuffle(table, getColumns(emit, bytes, set)), bytes);
}

static Value emitTwoShuffles(VectorEmitter &emit, Value bytes,
                             const ByteSet &set) {
  SmallVector<uint16_t> rows = SetMethod::getRows(set);
  SetVector<uint32_t> distinct = SetMethod::getDistinctRows(set);
  Value low = getColumns(emit, bytes, set), high = emit.shr(bytes, 4);
  Value hits = emit.constant(bytes.getType(), 0);
  for (ArrayRef<uint32_t> rest = distinct.getArrayRef(); !rest.empty();
       rest = rest.drop_front(std::min<size_t>(8, rest.size()))) {
    std::array<uint8_t, 16> byColumn = {}, byRow = {};
    for (auto [bit, row] : llvm::enumerate(rest.take_front(8))) {
      for (unsigned nibble = 0; nibble < 16; ++nibble) {
        byColumn[nibble] |= (row >> nibble & 1) << bit;
        byRow[nibble] |= (rows[nibble] == row) << bit;
      }
    }
    hits = emit.bitOr(hits, emit.bitAnd(emit.shuffle(byColumn, low),
                                        emit.shuffle(byRow, high)));
  }
  return emit.ne(hits, 0);
}

static Value emitRanges(Emitter &emit, Value value, const SetMethod &method) {
  Value test = emit.inSet(emit.bitOr(value, method.ignoredBit), method.set);
  return method.negated ? emit.bitNot(test) : test;
}

Value mlir::joinir::emitSetTest(VectorEmitter &emit, Value bytes,
                                const ByteSet &set) {
  auto type = cast<VectorType>(bytes.getType());
  if (type.getElementTypeBitWidth() != 8) {
    Value test =
        emitSetTest(emit, emit.resizeLanes(bytes, emit.getI8Type()), set);
    return type.getElementTypeBitWidth() < 8
               ? test
               : emit.bitAnd(test, emit.ule(bytes, 255));
  }
  SetMethod method =
      SetMethod::choose(set, emit.hasShuffle() && type.getNumElements() >= 16);
  if (method.kind == SetMethod::Ranges)
    return emitRanges(emit, bytes, method);
  Value test = (method.kind == SetMethod::OneShuffle
                    ? emitOneShuffle
                    : emitTwoShuffles)(emit, bytes, method.set);
  return method.negated ? emit.bitNot(test) : test;
}

Value ScalarTables::lookUp(Emitter &emit, Value byte, StringRef contents) {
  StringAttr &name = tables[emit.getStringAttr(contents)];
  if (!name) {
    OpBuilder detached(emit.getContext());
    auto table = LLVM::GlobalOp::create(
        detached, emit.loc, LLVM::LLVMArrayType::get(emit.getI8Type(), 256),
        /*isConstant=*/true, LLVM::Linkage::Private, "joinir.bytes",
        emit.getStringAttr(contents));
    // The plugin makes one for each nest, and LLVM may then merge them.
    table.setUnnamedAddr(LLVM::UnnamedAddr::Global);
    if (!symbols)
      symbols.emplace(module);
    name = symbols->insert(table);
  }
  Value table = LLVM::AddressOfOp::create(
      emit, emit.loc, emit.getType<LLVM::LLVMPointerType>(), name);
  return emit.load(table, emit.getI8Type(),
                   emit.resize(byte, emit.getI64Type()));
}

Value ScalarTables::test(Emitter &emit, InSetOp op) {
  Value value = op.getValue(), byte = emit.resize(value, emit.getI8Type());
  SetMethod method = SetMethod::choose(op.getSet(), /*hasShuffle=*/false);
  std::string contents;
  for (unsigned member = 0; member < 256; ++member)
    contents += char(op.getSet().contains(member));
  Value test = method.beatsScalarTable()
                   ? emitRanges(emit, byte, method)
                   : emit.ne(lookUp(emit, byte, contents), 0);
  return value.getType().getIntOrFloatBitWidth() > 8
             ? emit.bitAnd(test, emit.ule(value, 255))
             : test;
}

void ScalarTables::lower(Operation *op) {
  Emitter emit(op);
  Value result;
  if (auto member = dyn_cast<InSetOp>(op))
    result = test(emit, member);
  else if (auto map = dyn_cast<MapByteOp>(op))
    result = lookUp(emit, map.getValue(),
                    std::string(map.getTable().begin(), map.getTable().end()));
  else if (auto lookup = dyn_cast<LookupOp>(op))
    result = emitScalarLookup(emit, lookup);
  else
    return;
  op->getResult(0).replaceAllUsesWith(result);
  op->erase();
}
