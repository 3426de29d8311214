//===- ReadingAhead.cpp - What vector code may read -----------------------===//

#include "joinir/Analysis/ReadingAhead.h"

#include "joinir/Dialect/JoinIR/IR/JoinIROps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::joinir;

bool mlir::joinir::isScanElement(Type type) {
  return type.isF32() || type.isF64() ||
         (type.isSignlessInteger() &&
          llvm::is_contained({8u, 16u, 32u, 64u},
                             type.getIntOrFloatBitWidth()));
}

std::optional<Missing> mlir::joinir::checkReadingAhead(Type buffer,
                                                       Operation *user) {
  if (auto memref = dyn_cast<MemRefType>(buffer)) {
    if (!memref.isStrided() || !memref.isLastDimUnitStride() ||
        memref.getMemorySpace())
      return Missing{"buffer-layout",
                     "vector code needs a buffer with stride 1 in the default "
                     "memory space",
                     user->getLoc()};
    return std::nullopt;
  }
  auto pointer = dyn_cast<LLVM::LLVMPointerType>(buffer);
  if (pointer && pointer.getAddressSpace() != 0)
    return Missing{"buffer-layout",
                   "vector code needs a pointer in the default address space",
                   user->getLoc()};
  auto function = user->getParentOfType<FunctionOpInterface>();
  auto attributes = pointer && function
                        ? function->getAttrOfType<ArrayAttr>("passthrough")
                        : nullptr;
  for (Attribute attribute :
       attributes ? attributes.getValue() : ArrayRef<Attribute>())
    if (auto name = dyn_cast<StringAttr>(attribute);
        name && name.getValue().starts_with("sanitize_"))
      return Missing{
          "sanitizer",
          "under a sanitizer, nothing is read ahead through a raw pointer",
          user->getLoc()};
  return std::nullopt;
}
