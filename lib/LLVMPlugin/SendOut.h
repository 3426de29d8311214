//===- SendOut.h - Write a nest in the llvm dialect -------------*- C++ -*-===//

#ifndef JOINIR_LIB_LLVMPLUGIN_SENDOUT_H
#define JOINIR_LIB_LLVMPLUGIN_SENDOUT_H

#include "Nest.h"
#include "Origins.h"

namespace mlir::joinir::plugin {

/// Writes `nest` as the one `llvm.func` of a new module that has a body. The
/// helpers that it calls are `func.func`s. The LLVM function does not change.
/// The loops in `declined` are annotated as not to be vectorized.
SentNest sendOut(const Nest &nest, const llvm::LoopInfo &loops, Roles &roles,
                 const DenseSet<const llvm::Loop *> &declined,
                 MLIRContext *context);

} // namespace mlir::joinir::plugin

#endif // JOINIR_LIB_LLVMPLUGIN_SENDOUT_H
