//===- Memory.cpp - The accesses of one trip ------------------------------===//

#include "Memory.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/SetOperations.h"

using namespace mlir;
using namespace mlir::joinir;

TermRef joinir::getAddress(Terms &terms, Operation *op,
                           function_ref<TermRef(Value)> get) {
  auto gep = dyn_cast_or_null<LLVM::GEPOp>(op);
  if (!gep)
    return nullptr;
  Type i64 = IntegerType::get(gep.getContext(), 64),
       element = gep.getElemType();
  if (!isa<LLVM::LLVMPointerType>(gep.getType()) ||
      cast<LLVM::LLVMPointerType>(gep.getType()).getAddressSpace() != 0)
    return nullptr;
  TermRef offset = terms.constant(i64, 0);
  for (auto [depth, index] : llvm::enumerate(gep.getIndices())) {
    if (depth > 0) {
      auto array = dyn_cast<LLVM::LLVMArrayType>(element);
      if (!array)
        return nullptr;
      element = array.getElementType();
    }
    uint64_t count = 1;
    Type scalar = element;
    while (auto array = dyn_cast<LLVM::LLVMArrayType>(scalar)) {
      count *= array.getNumElements();
      scalar = array.getElementType();
    }
    unsigned bits = scalar.isIntOrFloat() ? scalar.getIntOrFloatBitWidth() : 0;
    auto dynamic = dyn_cast<Value>(index);
    if (bits < 8 || !llvm::isPowerOf2_32(bits) ||
        (dynamic && getIntegerWidth(dynamic.getType()) > Terms::maxWidth))
      return nullptr;
    TermRef steps =
        dynamic ? terms.cast(get(dynamic), i64, /*isSigned=*/true)
                : terms.constant(i64, cast<IntegerAttr>(index).getInt());
    offset = terms.binary(Opcode::Add, offset,
                          terms.binary(Opcode::Mul, steps,
                                       terms.constant(i64, count * bits / 8)));
  }
  return terms.binary(Opcode::Add, get(gep.getBase()), offset);
}

/// Whether each choice of `value`, which becomes `old`, is `old` or comes from
/// outside the trip.
static bool onlyResets(TermRef value, TermRef old) {
  bool resets = true;
  SmallVector<TermRef> choices = {value};
  SmallPtrSet<TermRef, 8> seen;
  while (!choices.empty() && resets) {
    TermRef choice = choices.pop_back_val();
    if (choice == old || !seen.insert(choice).second)
      continue;
    if (choice->is(Opcode::Select))
      llvm::append_range(choices, choice->operands.drop_front());
    else
      resets = choice->kind == Term::Constant || choice->kind == Term::Outer;
  }
  return resets;
}

// This is only a guess at which addresses stay put. Whether one does on a given
// path is checked later, and a wrong guess costs a scan, never a result.
DenseSet<Operation *> joinir::findCellAccesses(const Trip &trip) {
  DenseSet<TermRef> changing;
  for (auto [carrier, next] : llvm::zip(trip.carriers, trip.next))
    if (!onlyResets(next, carrier))
      changing.insert(carrier);
  for (const Trip::Access &access : trip.accesses)
    if (access.stored && !onlyResets(access.stored, access.location))
      changing.insert(access.location);

  DenseSet<Operation *> cells, others;
  for (const Trip::Access &access : trip.accesses) {
    bool moves =
        isa<ElementReadOpInterface>(access.op) ||
        anyTerm(access.location->operands, [&](TermRef term) {
          return changing.contains(term) || term->kind == Term::Unknown;
        });
    (moves ? others : cells).insert(access.op);
  }
  llvm::set_subtract(cells, others);
  return cells;
}
