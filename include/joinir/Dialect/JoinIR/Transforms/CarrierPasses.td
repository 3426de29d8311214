//===- CarrierPasses.td - Turning variables into carriers -----------------===//

#ifndef JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD
#define JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD

include "mlir/Pass/PassBase.td"

def RemoveScopesPass : Pass<"joinir-remove-scopes"> {
  let summary = "Turn scopes and their cleanups into joins";
  let description = [{
    Puts each cleanup after a `joinir.join` around its scope's body. The ways
    out of the body jump there with their values, and with a selector from which
    a test after the cleanup sends them on. No cleanup is copied, and size and
    time are linear in the number of scopes and exits. A scope with one way out
    leaves only its own ops behind.

    Where there are scopes, this also turns each `joinir.var` into values.
    `--joinir-infer-carriers`, the lowerings and the passes on loops all begin
    with this step, so it need not be run by name.
  }];
  let dependentDialects = ["::mlir::joinir::JoinIRDialect"];
}

def InferCarriersPass : Pass<"joinir-infer-carriers"> {
  let summary = "Turn variables and scalar allocas into carriers and results";
  let description = [{
    Builds SSA form for every `joinir.var`, and for each `memref.alloca` and
    `llvm.alloca` of one value that is only loaded and stored whole. Values pass
    through any exits, through branches between blocks, and through the loops
    and conditionals of `scf` and `affine`. Only what is live is carried, and a
    carrier keeps its variable's name. Scopes are removed first.
  }];
  let options = [Option<"allocas", "allocas", "bool", "true",
                        "Promote allocas as well as joinir.var">];
  let dependentDialects = ["::mlir::joinir::JoinIRDialect"];
}

#endif // JOINIR_DIALECT_JOINIR_TRANSFORMS_CARRIERPASSES_TD
