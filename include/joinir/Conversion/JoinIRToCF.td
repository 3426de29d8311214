//===- JoinIRToCF.td - Lowering joinir to branches ------------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOCF_TD
#define JOINIR_CONVERSION_JOINIRTOCF_TD

include "mlir/Pass/PassBase.td"

def ConvertJoinIRToCFPass : Pass<"convert-joinir-to-cf"> {
  let summary = "Lower joinir control flow to branches";
  let description = [{
    Turns loops, joins, ifs, switches and exits into blocks and `cf` branches.
    Variables become block arguments, and scans become scalar loops. In a
    region that may hold only one block, the blocks go into an
    `scf.execute_region`. Takes every valid input.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"];
}

#endif // JOINIR_CONVERSION_JOINIRTOCF_TD
