//===- Print.cpp - Printing terms and trips -------------------------------===//

#include "joinir/Analysis/Symbolic/Trip.h"

using namespace mlir;
using namespace mlir::joinir;

static StringRef getName(const Term &term) {
  static constexpr std::array names = {
      "add",  "sub",  "mul",  "divs", "divu", "rems", "remu",
      "and",  "or",   "xor",  "shl",  "shrs", "shru", "mins",
      "minu", "maxs", "maxu", "sext", "cast", "",     "select"};
  if (term.kind == Term::Read)
    return "read";
  if (term.kind != Term::Integer)
    return term.value.getDefiningOp()->getName().getStringRef();
  return term.is(Opcode::Compare) ? stringifyEnum(term.integer.predicate)
                                  : names[unsigned(term.integer.opcode)];
}

void Term::print(raw_ostream &os, unsigned depth) const {
  if (kind == Constant) {
    os << (isBoolean() || !getWidth() ? int64_t(number) : getSigned());
  } else if (kind == Carrier) {
    os << 'c' << number;
  } else if (kind == Outer || kind == Unknown) {
    value.printAsOperand(os << (kind == Unknown ? "?" : ""), OpPrintingFlags());
  } else if (depth == 0) {
    // Terms share their parts, so the whole could be exponentially long.
    os << "...";
  } else {
    os << (kind != Table ? getName(*this)
           : isBoolean() ? "in"
                         : "table")
       << '(';
    llvm::interleaveComma(operands, os,
                          [&](TermRef part) { part->print(os, depth - 1); });
    if (kind == Table && isBoolean())
      getSet().print(os << ", ");
    os << ')';
  }
}

void Trip::print(raw_ostream &os) const {
  os << "trip repeats if " << *repeats << "\n  opaque if " << *opaque << "\n";
  for (auto [carrier, value] : llvm::zip(carriers, next))
    os << "  next " << *carrier << " = " << *value << "\n";
  for (const Access &access : accesses) {
    os << "  " << *access.location;
    if (access.cell)
      os << ", which is " << *access.cell << ",";
    if (access.stored)
      os << " becomes " << *access.stored;
    os << " if " << *access.condition << "\n";
  }
  for (const Exit &exit : exits)
    os << "  " << exit.op->getName() << " if " << *exit.condition << "\n";
}
