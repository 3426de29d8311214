//===- JoinIRToVector.td - Lowering scans to vector code ------------------===//

#ifndef JOINIR_CONVERSION_JOINIRTOVECTOR_TD
#define JOINIR_CONVERSION_JOINIRTOVECTOR_TD

include "mlir/Pass/PassBase.td"

def ConvertJoinIRToVectorPass : Pass<"convert-joinir-to-vector", "::mlir::ModuleOp"> {
  let summary = "Lower scans to vector code for a target";
  let description = [{
    Rewrites each `joinir.scan` into `joinir` loops over vectors, and has the
    loop around it carry the mask of the last block that it tested. A scan
    that the target or its buffers do not allow to be widened becomes a scalar
    loop.

    With `cpu`, every function is marked with that CPU and its features, so
    that LLVM generates code for it. Features that a function turns on or off
    for itself come first.
  }];
  let options = [
    Option<"cpu", "cpu", "std::string", "",
           "'native' or a CPU's name; by default, any CPU of the target">,
    Option<"triple", "triple", "std::string", "",
           "The target; by default the module's, or else the host's">,
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::LLVM::LLVMDialect",
    "::mlir::memref::MemRefDialect", "::mlir::vector::VectorDialect"];
  let statistics = [
    Statistic<"numVectorized", "vectorized", "Number of scans made vector code">,
    Statistic<"numCarried", "carried", "Number of those that use a carried mask">,
  ];
}

#endif // JOINIR_CONVERSION_JOINIRTOVECTOR_TD
