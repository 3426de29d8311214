//===- TermEmitter.cpp - Ops that compute terms ---------------------------===//

#include "joinir/Dialect/JoinIR/Utils/TermEmitter.h"

#include "joinir/Analysis/Symbolic/TablePieces.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

Value TermEmitter::operator()(TermRef term) {
  if (Value found = values.lookup(term))
    return found;
  Value value = create(term);
  return values[term] = value;
}

Value TermEmitter::getBuffer(TermRef read) {
  Value buffer = (*this)(read->operands[0]);
  auto foreign = read->value.getDefiningOp<ElementReadOpInterface>();
  if (!foreign)
    return buffer;
  Value &view = views[read->operands[0]];
  if (!view)
    view = foreign.createView(emit, buffer);
  return view;
}

std::pair<Value, Value> TermEmitter::getPlace(Terms &terms, TermRef read,
                                              unsigned stride) {
  if (read->operands.size() == 2)
    return {getBuffer(read), getIndex(read->operands[1])};
  TermRef base = read->operands[0],
          offset = terms.constant(emit.getI64Type(), 0);
  for (; base->is(Opcode::Add); base = base->operands[0])
    offset = terms.binary(Opcode::Add, offset, base->operands[1]);
  unsigned size = read->type.getIntOrFloatBitWidth() / 8 * stride;
  if (!base->carriers && size == 1)
    return {(*this)(base), getIndex(offset)};
  if (!base->carriers && offset->is(Opcode::Mul) &&
      offset->operands[1]->isConstant(size))
    return {(*this)(base), getIndex(offset->operands[0])};
  return {(*this)(read->operands[0]), emit.index(0)};
}

Value TermEmitter::createTable(TermRef table) {
  Value byte = (*this)(table->getByte());
  if (table->isBoolean())
    return InSetOp::create(emit, emit.loc, byte, table->getSet());

  ByteSet bytes =
      table->getByte() == restricted.first ? restricted.second : ~ByteSet();
  if (llvm::all_of(bytes.members(),
                   [&](uint8_t member) { return table->at(member) <= 1; }))
    return emit.resize(
        InSetOp::create(emit, emit.loc, byte, table->getSet() & bytes),
        table->type);

  // Fewer bytes nearly always need fewer pieces, but the search is greedy.
  std::optional<TablePieces> fit = TablePieces::fit(table, bytes);
  if (!fit)
    fit = TablePieces::fit(table, ~ByteSet());
  if (!fit) {
    SmallVector<int8_t> entries(table->table.begin(), table->table.end());
    return emit.resize(
        MapByteOp::create(emit, emit.loc, emit.getI8Type(), byte, entries),
        table->type);
  }
  Value wide = emit.resize(byte, emit.getIntegerType(fit->width)), result;
  for (const TablePieces::Piece &piece : fit->pieces) {
    Value operand = emit.constant(wide.getType(), piece.operand);
    Value value =
        piece.opcode ? emit.binary(*piece.opcode, wide, operand) : operand;
    result =
        result ? emit.select(InSetOp::create(emit, emit.loc, byte, piece.bytes),
                             value, result)
               : value;
  }
  return emit.resize(result, table->type);
}

Value TermEmitter::create(TermRef term) {
  auto getOperands = [&] {
    return llvm::map_to_vector(
        term->operands, [&](TermRef operand) { return (*this)(operand); });
  };
  switch (term->kind) {
  case Term::Constant:
    return emit.constant(term->type, term->number);
  case Term::Outer:
    return term->value;
  case Term::Table:
    return createTable(term);
  case Term::Integer: {
    ArrayRef<TermRef> of = term->operands;
    if (term->is(Opcode::Select) && of[1]->isConstant(1) &&
        of[2]->isConstant(0))
      return emit.resize((*this)(of[0]), term->type);
    SmallVector<Value> operands = getOperands();
    if (term->is(Opcode::Add) && isa<LLVM::LLVMPointerType>(term->type))
      return emit.elementPointer(operands[0], emit.getI8Type(), operands[1]);
    return createIntegerOp(emit, emit.loc, term->integer, term->type, operands);
  }
  case Term::Pure: {
    SmallVector<Value> operands = getOperands();
    Operation *op = emit.clone(*term->value.getDefiningOp());
    op->setOperands(operands);
    return op->getResult(term->number);
  }
  case Term::Read: {
    Value position =
        term->operands.size() == 1 ? Value() : getIndex(term->operands[1]);
    return emit.load(getBuffer(term), term->type, position);
  }
  default:
    llvm_unreachable("the term has no value outside its trip");
  }
}
