//===- JoinIRToVector.td - Lowering scans to vector code ------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_TD
#define JOINIR_CONVERSION_JOINIRTOVECTOR_TD

include "joinir/Scan/Plan/TargetOptions.td"

def ConvertJoinIRToVectorPass : Pass<"convert-joinir-to-vector", "::mlir::ModuleOp"> {
  let summary = "Lower scans to vector code for a target";
  let description = [{
    Rewrites each `joinir.scan` into `joinir` loops over vectors or scalars, as
    its plan says. Scans that have no plan are first given one, as by
    `--joinir-plan-scans` with these options.
  }];
  let options = JoinIR_TargetOptions.options;
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::memref::MemRefDialect", "::mlir::vector::VectorDialect"];
  let statistics = [
    Statistic<"numVectorized", "vectorized", "Number of scans made vector code">,
    Statistic<"numCarried", "carried", "Number of those that use a carried mask">,
  ];
}

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_TD
