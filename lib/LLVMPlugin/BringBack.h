//===- BringBack.h - Put a lowered nest in the old one's place --*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_BRINGBACK_H
#define JOINIR_LIB_LLVMPLUGIN_BRINGBACK_H

#include "Nest.h"
#include "Optimizer.h"

namespace llvm::nests {

/// Replaces `nest` with what the passes made of it, and erases the old blocks
/// that do not remain. Other loops keep their blocks. On failure nothing has
/// changed.
LogicalResult bringBack(const Nest &nest, const LoopInfo &loops,
                        mlir::joinir::plugin::SentNest &sent,
                        const mlir::joinir::plugin::Outcome &outcome);

} // namespace llvm::nests

#endif // JOINIR_LIB_LLVMPLUGIN_BRINGBACK_H
