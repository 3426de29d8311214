//===- CharacterClasses.cpp - What <ctype.h> says in every locale ---------===//
// glibc expands `isspace(c)` to `(*__ctype_b_loc())[c] & bit`, a table that is
// known only at run time. POSIX fixes each class for some bytes, though. A scan
// can step over those, and leave the others to the loop.
//===----------------------------------------------------------------------===//

#include "CharacterClasses.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Triple.h"

using namespace mlir;
using namespace mlir::joinir;

namespace {
/// The bits of an entry on little-endian targets.
enum Class : uint16_t {
  Blank = 0x1,
  Alnum = 0x8,
  Upper = 0x100,
  Lower = 0x200,
  Alpha = 0x400,
  Digit = 0x800,
  HexDigit = 0x1000,
  Space = 0x2000,
  Print = 0x4000,
};

/// The classes that a byte is in, and is not in, whatever the locale.
struct Entry {
  unsigned inside, outside;
};
} // namespace

static Entry getEntry(char byte) {
  unsigned word = Alnum | Print | (llvm::isHexDigit(byte) ? HexDigit : 0);
  if (llvm::isDigit(byte))
    return {word | Digit, Upper | Lower | Alpha | Space | Blank};
  if (llvm::isAlpha(byte))
    return {word | Alpha | (llvm::isUpper(byte) ? Upper : Lower),
            Digit | Space | Blank};
  if (llvm::isSpace(byte))
    return {Space | (byte == ' ' ? unsigned{Blank} : 0),
            Upper | Lower | Alpha | Digit | HexDigit | Alnum};
  return {0, Digit};
}

static bool isClassTable(Terms &terms, TermRef pointer) {
  auto load = pointer->value && pointer->kind != Term::Unknown
                  ? pointer->value.getDefiningOp<LLVM::LoadOp>()
                  : nullptr;
  auto call = load ? load.getAddr().getDefiningOp<LLVM::CallOp>() : nullptr;
  if (!call || call.getCallee() != "__ctype_b_loc")
    return false;
  auto callee = terms.symbols.lookupNearestSymbolFrom<LLVM::LLVMFuncOp>(
      call, call.getCalleeAttr());
  auto triple = call->getParentOfType<ModuleOp>()->getAttrOfType<StringAttr>(
      LLVM::LLVMDialect::getTargetTripleAttrName());
  return callee && callee.isExternal() && triple &&
         llvm::Triple(triple.getValue()).isLittleEndian();
}

TermRef mlir::joinir::foldCharacterClass(Terms &terms, TermRef term) {
  if (!term->is(Opcode::Compare) ||
      term->integer.predicate != arith::CmpIPredicate::eq ||
      !term->operands[1]->isConstant(0) || !term->operands[0]->is(Opcode::And))
    return nullptr;
  TermRef entry = term->operands[0]->operands[0],
          classes = term->operands[0]->operands[1];
  if (classes->kind != Term::Constant || entry->kind != Term::Read ||
      entry->getWidth() != 16 || !entry->operands[0]->is(Opcode::Add))
    return nullptr;
  TermRef offset = entry->operands[0]->operands[1], byte = offset->getByte();
  if (!byte || !isClassTable(terms, entry->operands[0]->operands[0]))
    return nullptr;

  auto isKnown = [&](bool inside) {
    return terms.tabulate(byte, term->type, [&](unsigned at) {
      if (offset->at(at) % 2 || offset->at(at) / 2 > 127)
        return false;
      Entry known = getEntry(char(offset->at(at) / 2));
      return inside ? (classes->number & known.inside) != 0
                    : (classes->number & ~uint64_t(known.outside)) == 0;
    });
  };
  return terms.select(terms.either(isKnown(true), isKnown(false)),
                      isKnown(false), term);
}
