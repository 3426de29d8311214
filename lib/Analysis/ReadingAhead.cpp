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

unsigned joinir::getStorageBytes(Type type) {
  if (isa<IndexType, LLVM::LLVMPointerType>(type))
    return 8;
  return type.isIntOrFloat()
             ? llvm::bit_ceil(llvm::divideCeil(type.getIntOrFloatBitWidth(), 8))
             : 0;
}

std::optional<StringRef> joinir::getPassthrough(Operation *function,
                                                StringRef name) {
  auto entries = function->getAttrOfType<ArrayAttr>("passthrough");
  for (Attribute entry : entries ? entries.getValue() : ArrayRef<Attribute>()) {
    auto pair = dyn_cast<ArrayAttr>(entry);
    ArrayRef<Attribute> parts = pair ? pair.getValue() : entry;
    if (parts.empty() || !llvm::all_of(parts, llvm::IsaPred<StringAttr>) ||
        cast<StringAttr>(parts[0]) != name)
      continue;
    return parts.size() == 1 ? "" : cast<StringAttr>(parts[1]).getValue();
  }
  return std::nullopt;
}

std::optional<Missing> joinir::checkRequests(Operation *op) {
  auto optOut = [&](const Twine &who) {
    return Missing{"opted-out", (who + ", so it gets no vector code").str(),
                   op->getLoc()};
  };
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    auto annotation = dyn_cast<LLVM::LoopAnnotationAttr>(attribute.getValue());
    LLVM::LoopVectorizeAttr hint =
        annotation ? annotation.getVectorize() : nullptr;
    if (hint && ((hint.getDisable() && hint.getDisable().getValue()) ||
                 (hint.getWidth() && hint.getWidth().getValue().isOne())))
      return optOut("the loop's annotation turns vectorisation off");
  }
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (!function)
    return std::nullopt;
  for (StringRef name : {"optimize_none", "optnone", "minsize", "optsize",
                         "noimplicitfloat", "use-soft-float", "arm_streaming",
                         "arm_locally_streaming", "arm_streaming_compatible"})
    if (function->hasAttr(name) ||
        getPassthrough(function, name).value_or("false") != "false")
      return optOut("the function is marked '" + name + "'");
  return std::nullopt;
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
  if (pointer && function)
    for (StringRef kind : {"address", "hwaddress", "memory", "memtag", "thread",
                           "type", "numerical_stability"})
      if (getPassthrough(function, ("sanitize_" + kind).str()))
        return Missing{
            "sanitizer",
            "under a sanitizer, nothing is read ahead through a raw pointer",
            user->getLoc()};
  return std::nullopt;
}
