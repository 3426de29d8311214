//===- UpstreamToLLVM.td - What is left once joinir is gone ---------------===//

#ifndef JOINIR_CONVERSION_UPSTREAMTOLLVM_TD
#define JOINIR_CONVERSION_UPSTREAMTOLLVM_TD

include "mlir/Pass/PassBase.td"

def ConvertUpstreamToLLVMPass
    : Pass<"joinir-finalize-llvm", "::mlir::ModuleOp"> {
  let summary = "Lower upstream's dialects, and check that nothing is left";
  let description = [{
    The last step of `--joinir-to-llvm`. It lowers `affine`, `scf`, `memref`
    views and `vector` with upstream's passes, running only those that the
    module needs, and then every dialect that implements
    `ConvertToLLVMPatternInterface`. An `index` gets the target's width.

    Ops that have a translation to LLVM IR, such as those of `omp` and `nvvm`,
    stay. So do `gpu` ops, for one of upstream's GPU pipelines: a `gpu.launch`
    is outlined, and the code in a `gpu.module` is lowered only to branches. Any
    other op that is left is an error.

    The pass steers around these faults of MLIR and LLVM 22:

    - Stack memory that one iteration of a loop takes is freed for the next,
      unless it may still be in use.
    - A `memref.alloca_scope` may hold control flow.
    - In a module from C, a function that may loop gets `no-builtin-wcslen`.
      LLVM would call `wcslen` on memory that is not aligned.
    - A loop that writes memory, and loads, stores or carries a type such as
      `i24`, is marked not to be vectorized. LLVM's vectorizer can hang on it.
  }];
}

#endif // JOINIR_CONVERSION_UPSTREAMTOLLVM_TD
