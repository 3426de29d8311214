//===- ConstantTables.cpp - Evaluating reads and foreign ops --------------===//

#include "ConstantTables.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/OwningOpRef.h"

using namespace mlir;
using namespace mlir::joinir;

std::optional<TermRef> mlir::joinir::getCommonByte(ArrayRef<TermRef> terms) {
  TermRef byte = nullptr;
  for (TermRef term : terms) {
    if (term->kind == Term::Constant)
      continue;
    if (!term->getByte() || (byte && byte != term->getByte()))
      return std::nullopt;
    byte = term->getByte();
  }
  return byte;
}

/// The contents of the global that `buffer` is, if no one can change them.
static Attribute getConstantContents(Value buffer,
                                     SymbolTableCollection &symbols) {
  while (auto cast = buffer.getDefiningOp<memref::CastOp>())
    buffer = cast.getSource();
  if (auto get = buffer.getDefiningOp<memref::GetGlobalOp>()) {
    auto global = symbols.lookupNearestSymbolFrom<memref::GlobalOp>(
        get, get.getNameAttr());
    return global ? global.getConstantInitValue() : nullptr;
  }
  auto address = buffer.getDefiningOp<LLVM::AddressOfOp>();
  LLVM::GlobalOp global = address ? address.getGlobal(symbols) : nullptr;
  using LLVM::Linkage;
  if (!global || !global.getConstant() || global.getExternallyInitialized())
    return nullptr;
  // Another shared object may replace a definition that is not local to this
  // one, and only the one-definition rule would then keep its contents.
  bool isLocal = global.getDsoLocal() ||
                 global.getVisibility_() != LLVM::Visibility::Default;
  if (!(global.getLinkage() == Linkage::External && isLocal) &&
      !llvm::is_contained({Linkage::Private, Linkage::Internal,
                           Linkage::LinkonceODR, Linkage::WeakODR},
                          global.getLinkage()))
    return nullptr;
  return global.getValueOrNull();
}

TermRef mlir::joinir::readConstantTable(Terms &terms, TermRef read) {
  ArrayRef<TermRef> place = read->operands;
  unsigned stride = 1;
  if (place.size() == 1) {
    if (!place[0]->is(Opcode::Add) || read->getWidth() < 8 ||
        !llvm::isPowerOf2_32(read->getWidth()))
      return nullptr;
    place = place[0]->operands;
    stride = read->getWidth() / 8;
  }
  TermRef buffer = place[0], position = place[1];
  std::optional<TermRef> byte = getCommonByte(position);
  if (!byte || (buffer->kind != Term::Outer && buffer->kind != Term::Pure) ||
      llvm::any_of(llvm::seq(256),
                   [&](int at) { return position->at(at) % stride; }))
    return nullptr;

  // Reading outside the table is undefined, so there any value is right.
  Attribute contents = getConstantContents(buffer->value, terms.symbols);
  if (auto text = dyn_cast_or_null<StringAttr>(contents);
      text && read->getWidth() == 8)
    return terms.tabulate(*byte, read->type, [&](unsigned at) {
      return position->at(at) < text.size() ? text.getValue()[position->at(at)]
                                            : 0;
    });
  auto dense = dyn_cast_or_null<DenseIntElementsAttr>(contents);
  if (!dense || dense.getElementType() != read->type)
    return nullptr;
  return terms.tabulate(*byte, read->type, [&](unsigned at) {
    uint64_t index = position->at(at) / stride;
    return index < uint64_t(dense.size())
               ? dense.getValues<APInt>()[index].getZExtValue()
               : 0;
  });
}

TermRef mlir::joinir::searchConstantString(Terms &terms, Operation *op,
                                           ArrayRef<TermRef> arguments) {
  auto call = dyn_cast<LLVM::CallOp>(op);
  bool hasLength = call && call.getCallee() == "memchr";
  if (!call || !(hasLength || call.getCallee() == "strchr") ||
      arguments.size() != 2u + hasLength || call.getNumResults() != 1 ||
      !arguments[1]->getByte() ||
      (hasLength && arguments[2]->kind != Term::Constant))
    return nullptr;
  auto callee = terms.symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
      call, call.getCalleeAttr());
  TermRef string = arguments[0];
  if (!callee || !callee.isExternal() || !string->value ||
      (string->kind != Term::Outer && string->kind != Term::Pure))
    return nullptr;

  Attribute contents = getConstantContents(string->value, terms.symbols);
  StringRef text;
  if (auto literal = dyn_cast_or_null<StringAttr>(contents))
    text = literal.getValue();
  else if (auto dense = dyn_cast_or_null<DenseIntElementsAttr>(contents);
           dense && dense.getElementType().isInteger(8) && !dense.isSplat())
    text = StringRef(dense.getRawData().data(), dense.size());
  // `strchr` finds the terminator too.
  size_t length = hasLength ? arguments[2]->number : text.find('\0') + 1;
  if (length == 0 || length > text.size())
    return nullptr;
  return terms.tabulate(
      arguments[1]->getByte(), terms.boolean(true)->type, [&](unsigned byte) {
        return text.take_front(length).contains(char(arguments[1]->at(byte)));
      });
}

TermRef mlir::joinir::evaluateByFolding(Terms &terms, TermRef pure) {
  Operation *original = pure->value.getDefiningOp();
  // Whatever a byte is frozen to, a scan sees the same.
  if (isa<LLVM::FreezeOp>(original) && pure->operands[0]->getByte())
    return pure->operands[0];

  SmallVector<Attribute> constants(pure->operands.size());
  SmallVector<TermRef> integers;
  for (auto [operand, constant] : llvm::zip(pure->operands, constants))
    if (operand->getWidth() || !operand->value ||
        !matchPattern(operand->value, m_Constant(&constant)))
      integers.push_back(operand);
  std::optional<TermRef> byte = getCommonByte(integers);
  if (!byte)
    return nullptr;

  // A folder may change its op, and an analysis may not.
  OwningOpRef<Operation *> op = original->clone();
  bool known = true;
  TermRef table =
      terms.tabulate(*byte, pure->type, [&](unsigned at) -> uint64_t {
        for (auto [operand, constant] : llvm::zip(pure->operands, constants))
          if (operand->getWidth())
            constant = IntegerAttr::get(
                operand->type, APInt(operand->getWidth(), operand->at(at)));
        SmallVector<OpFoldResult> results;
        known = known && succeeded(op->fold(constants, results)) &&
                !results.empty();
        auto result = known ? dyn_cast_or_null<IntegerAttr>(
                                  dyn_cast<Attribute>(results[pure->number]))
                            : nullptr;
        known = result != nullptr;
        return known ? result.getValue().getZExtValue() : 0;
      });
  return known ? table : nullptr;
}
