//===- Origins.cpp - Which instruction an op stands for -------------------===//

#include "Origins.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace mlir;
using namespace mlir::joinir;

Location plugin::getLocationOf(llvm::Instruction &instruction,
                               MLIRContext *context) {
  const llvm::DILocation *source = instruction.getDebugLoc();
  // Passes skip a location without a line, and must not do so only under -g.
  Location position = source
                          ? FileLineColLoc::get(context, source->getFilename(),
                                                std::max(source->getLine(), 1U),
                                                source->getColumn())
                          : FileLineColLoc::get(context, "unknown", 1, 0);
  return OpaqueLoc::get(&instruction, position);
}

llvm::Instruction *plugin::findOrigin(Location loc) {
  llvm::Instruction *origin = nullptr;
  loc->walk([&](Location part) {
    origin = OpaqueLoc::getUnderlyingLocationOrNull<llvm::Instruction *>(part);
    return origin ? WalkResult::interrupt() : WalkResult::advance();
  });
  return origin;
}

llvm::BasicBlock *plugin::findHeader(Attribute annotation) {
  auto loop = dyn_cast_or_null<LLVM::LoopAnnotationAttr>(annotation);
  llvm::Instruction *origin =
      loop && loop.getStartLoc() ? findOrigin(loop.getStartLoc()) : nullptr;
  return origin ? origin->getParent() : nullptr;
}
