//===- CarrierPasses.td - Turning variables into carriers -----------------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD

include "mlir/Pass/PassBase.td"

def InferCarriersPass : Pass<"joinir-infer-carriers"> {
  let summary = "Turn variables and scalar allocas into carriers and results";
  let description = [{
    Builds SSA form for every `joinir.var`, and for each `memref.alloca` and
    `llvm.alloca` of one value that is only loaded and stored whole. Values pass
    through any exits, through branches between blocks, and through the loops
    and conditionals of `scf` and `affine`. Only what is live is carried, and a
    carrier keeps its variable's name.
  }];
  let options = [Option<"allocas", "allocas", "bool", "true",
                        "Promote allocas as well as joinir.var">];
  let dependentDialects = ["::mlir::joinir::JoinIRDialect"];
}

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD
