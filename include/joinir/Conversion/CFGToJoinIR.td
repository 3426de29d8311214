//===- CFGToJoinIR.td - Raising branches to joinir ------------------------===//

#ifndef JOINIR_CONVERSION_CFGTOJOINIR_TD
#define JOINIR_CONVERSION_CFGTOJOINIR_TD

include "mlir/Pass/PassBase.td"

def RaisePass : Pass<"joinir-raise"> {
  let summary = "Raise branches and scf.while to joinir";
  let description = [{
    Turns the `cf` and `llvm` branches of each function, and its `scf.while`
    loops, into `joinir` loops, joins, ifs and switches. No code is duplicated.
    No flag is added, except one selector for each cycle that has several
    entries. Flags that only imitate a `break` become one.

    A function with control flow that `joinir` cannot express, such as
    exceptions or a computed goto, is left exactly as it was, with a remark.
  }];
  let dependentDialects = ["::mlir::cf::ControlFlowDialect",
                           "::mlir::joinir::JoinIRDialect"];
}

#endif // JOINIR_CONVERSION_CFGTOJOINIR_TD
