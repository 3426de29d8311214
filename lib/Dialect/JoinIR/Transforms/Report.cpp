//===- Report.cpp - What the passes did to each loop ----------------------===//

#include "joinir/Dialect/JoinIR/Transforms/Report.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace mlir::joinir;

static remark::RemarkOpts describe(StringRef action) {
  return remark::RemarkOpts::name(action).category("joinir");
}

void mlir::joinir::reportDone(LoopOp loop, StringRef action, StringRef detail) {
  remark::passed(loop.getLoc(), describe(action)) << detail;
}

void mlir::joinir::reportMissing(LoopOp loop, StringRef action,
                                 const Missing &missing) {
  remark::missed(loop.getLoc(), describe(action))
      << remark::metric("Tag", missing.tag) << StringRef(missing.message);
}
