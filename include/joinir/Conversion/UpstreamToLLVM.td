//===- UpstreamToLLVM.td - What is left once joinir is gone ---------------===//

#ifndef JOINIR_CONVERSION_UPSTREAMTOLLVM_TD
#define JOINIR_CONVERSION_UPSTREAMTOLLVM_TD

include "mlir/Pass/PassBase.td"

def ConvertUpstreamToLLVMPass
    : Pass<"joinir-finalize-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower upstream's dialects, and check that only llvm is left";
  let description = [{
    The last step of `--joinir-to-llvm`. It lowers `affine`, `scf`, `memref`
    views and `vector` with upstream's passes, running only those that the
    module needs, and then every dialect that implements
    `ConvertToLLVMPatternInterface`. An op that is still not in the `llvm`
    dialect is an error.
  }];
}

#endif // JOINIR_CONVERSION_UPSTREAMTOLLVM_TD
